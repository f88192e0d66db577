package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	classStatus = `text("[data-class-bar] [role=status]")`
	cardText    = `text(".class-card")`
)

// present starts a class, and returns its address.
func (b tab) present() string {
	b.t.Helper()
	b.press("Present to a class")
	b.until(`$("dialog.invitation[open]")`)
	return eval[string](b, `text(".invitation .address")`)
}

// choice clicks the visible button that starts with some text.
func (b tab) choice(label string) {
	b.t.Helper()
	b.until(`(window.chosen = $$("button").find((e) => e.checkVisibility() && !e.disabled && e.textContent.includes(%q)))`, label)
	eval[bool](b, `$("#chosen")?.removeAttribute("id"), chosen.id = "chosen", true`)
	b.click("#chosen")
}

// arrives waits for a condition in a page that may be replaced meanwhile.
func (b tab) arrives(condition string) {
	b.t.Helper()
	for again, end := time.Tick(20*time.Millisecond), time.Now().Add(patience); time.Now().Before(end); <-again {
		if held, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("!!("+condition+")")); err == nil && held {
			return
		}
	}
	b.t.Fatalf("never true: %s", condition)
}

func (b tab) shows(slug string) {
	b.t.Helper()
	b.arrives(fmt.Sprintf(`$("[data-lesson=%s][data-step]")`, slug))
}

func TestAClassFollowsBranchesAndPredicts(t *testing.T) {
	// Under this name, plain HTTP is not a secure context.
	laptop := strings.Replace(site, "127.0.0.1", laptopHost, 1)
	teacher := newTab(t, desktop)
	teacher.open(laptop + "/lessons/perceptron?theme=projector")
	address := teacher.present()
	teacher.expect(`!isSecureContext && text(".invitation").includes("hyperplane -lan") && !$(".invitation img")`)
	teacher.screenshot("class-invitation")
	secret := eval[string](teacher, `JSON.parse(sessionStorage["hyperplane.class"]).secret`)

	student := newTab(t, phone)
	student.do(chromedp.Navigate(laptop + "/join"))
	student.fill("#code", strings.ToLower(address[len(address)-6:]))
	student.shows("perceptron")
	teacher.until(`text(".invitation").includes("1 student here")`)
	teacher.keys(kb.PageDown + kb.PageDown + kb.PageDown + kb.PageDown + kb.PageUp)
	student.until("step() === 2")
	teacher.until("step() === 2")
	late := newTab(t, frame)
	late.open(address)
	if want := strings.TrimSuffix(teacher.numbers(), " Epoch 1 · point 2 of 24"); student.numbers() != want || late.numbers() != want {
		t.Errorf("the teacher has\n%s\nand the student\n%s", want, student.numbers())
	}
	teacher.expect(`!(location.href + document.documentElement.outerHTML).includes(%q)`, secret)

	// The teacher points at w, and selects a point.
	teacher.mouse(chromedp.MouseMoved, teacher.middle(`[data-handle="Weight vector w"]`))
	student.until(`(() => {
		const [dot, w] = [$(".class-pointer"), $('[data-handle="Weight vector w"]')].map((e) => e?.style.translate.split(" ").map(parseFloat));
		return dot && Math.hypot(dot[0] - w[0], dot[1] - w[1]) < 3;
	})()`)
	teacher.click(`[data-handle="point 3"]`)
	student.until(`$(".editor strong").textContent === "Point 4"`)
	student.screenshot("class-following")

	student.click("[data-branch]")
	student.press("Step")
	student.until("step() === 3")
	teacher.until(`step() === 2 && text(".class-tools").includes("2 here, 1 on their own")`)
	student.do(chromedp.Reload())
	student.until(`step() === 3 && %s === "Your own copy"`, classStatus)
	student.click("[data-rejoin]")
	student.until("step() === 2")

	teacher.choice("Release")
	student.until(`step() === 0 && %s.includes("try the goal")`, classStatus)
	student.until(`$('[data-handle="Weight vector w"]').ariaLabel.endsWith("1.8, -1.6")`)
	eval[bool](student, `$('[data-handle="Weight vector w"]').focus(), true`)
	student.keys(strings.Repeat(kb.ArrowUp, 38))
	teacher.until(`%s.includes("1 of 2 have met it")`, cardText)
	teacher.choice("Call everyone back")
	student.until(`step() === 2 && %s === "Following"`, classStatus)

	late.click("[data-branch]")
	late.press("Step")
	late.until("step() === 3")
	teacher.choice("Ask")
	teacher.choice("Draw the boundary")
	for _, b := range []tab{student, late} {
		b.until(`step() === 5 && %s.includes("Draw a line") && !$("[data-branch]").checkVisibility()`, cardText)
	}
	plane := student.middle(".plane canvas")
	student.drag(point{plane.X - 70, plane.Y - 75}, 160, 120)
	eval[bool](late, `$('[data-handle^="Your line"]').focus(), true`)
	late.keys(kb.ArrowDown)
	student.until(`%s.includes("Sent")`, cardText)
	teacher.until(`%s.includes("2 of 2 answered")`, cardText)
	teacher.screenshot("class-lines")
	teacher.keys(kb.PageDown)
	teacher.until(`step() === 6 && %s.includes("1 of 2 within 10°")`, cardText)

	teacher.choose("[data-speed]", "0.1")
	teacher.choice("Ask")
	teacher.choice("How many mistakes")
	student.fill(".class-card input", "many")
	student.until(`%s.includes("Type one number")`, cardText)
	student.fill(".class-card input", "2,5")
	teacher.until(`text(".bars") === "2.51"`)
	teacher.choice("Reveal")
	student.until(`%s.includes("Watch")`, cardText)
	teacher.until(`%s.includes("Skip to the answer")`, cardText)
	teacher.keys(kb.PageDown)
	student.until(`%s.includes("You said 2.5. The answer is")`, cardText)
	teacher.until(`%s.includes("The answer is")`, cardText)
	totals, err := os.ReadFile(teacher.download(".class-card .actions button:last-child"))
	if teacher.check(err); strings.Count(string(totals), "question,answer") != 1 || !strings.Contains(string(totals), "0° to 10° off,1,yes") || !strings.Contains(string(totals), ",2.5,1,") {
		t.Errorf("the totals are\n%s", totals)
	}

	teacher.open(laptop + "/lessons/mlp?step=7&theme=projector")
	student.shows("mlp")
	student.until("step() === 7")
	teacher.click(".class-tools .join")
	teacher.choice("End the class")
	student.until(`%s === "The class has ended."`, classStatus)
	student.click("[data-carry-on]")
	student.arrives(`location.pathname === "/lessons/mlp" && step() === 7 && !location.search.includes("theme")`)
	late.shows("mlp")
	late.until(`%s === "The class has ended."`, classStatus)
	late.click("[data-resume]")
	late.shows("perceptron")
	late.until("step() === 3")
	teacher.press("Step")
	teacher.until(`step() === 8 && $("[data-present]").checkVisibility()`)
}

func TestAClassResumesAfterAReloadAndARestart(t *testing.T) {
	server, kill, err := startServer("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { kill() }()
	teacher, student := newTab(t, desktop), newTab(t, phone)
	teacher.open(server + "/lessons/perceptron")
	address := teacher.present()
	student.open(address)
	teacher.choice("Show the lesson")
	teacher.choice("Ask")
	teacher.choice("Which way")
	student.choice("Away from")
	teacher.until(`%s.includes("1 of 1 answered") && location.search.includes("part=2")`, cardText)
	teacher.do(chromedp.Reload())
	teacher.until(`%s.includes("1 of 1 answered")`, cardText)

	kill()
	student.until(`alerted().includes("Reconnecting")`)
	student.choice("Toward the")
	if _, kill, err = startServer(strings.TrimPrefix(server, "http://")); err != nil {
		t.Fatal(err)
	}
	teacher.until(`text(".bars li b") === "1 0 0"`)
	teacher.press("Step")
	student.until(`step() === 6 && %s.includes("Not this time")`, cardText)
	newTab(t, phone).open(address)
}

func TestNobodyLosesWorkWhenTheTeacherMovesAbout(t *testing.T) {
	teacher, student := visit(t, desktop, "/lessons/perceptron"), newTab(t, frame)
	student.open(teacher.present())
	teacher.choice("Show the lesson")
	student.click("[data-branch]")
	student.press("Step")
	student.until("step() === 1")
	teacher.choice("Release")
	student.until(`step() === 0 && $("[data-class-goal]").checkVisibility() && text("[data-class-goal]").includes("Drag the tip")`)
	student.choice("Go back to mine")
	student.until("step() === 1")

	// The browser may have kept the page that released the class.
	teacher.open(site + "/lessons/mlp")
	student.shows("mlp")
	eval[bool](teacher, `history.back(), true`)
	teacher.shows("perceptron")
	student.shows("perceptron")
	teacher.arrives(`$(".class-tools")?.textContent.includes("1 here") && $(".class-card").hidden`)
	student.click("[data-resume]")
	student.until("step() === 1")

	duplicate := newTab(t, desktop)
	duplicate.inject(fmt.Sprintf(`sessionStorage["hyperplane.class"] = %q;`, eval[string](teacher, `sessionStorage["hyperplane.class"]`)))
	duplicate.open(site + "/lessons/perceptron?step=3")
	teacher.choice("Take it back")
	duplicate.until(`alerted().includes("Another tab")`)
	teacher.until(`$(".class-tools")?.textContent.includes("1 here")`)
}

func TestAFollowerCanReadAndPoint(t *testing.T) {
	teacher, student := visit(t, desktop, "/lessons/mlp"), newTab(t, size{844, 390})
	student.open(teacher.present())
	teacher.choice("Show the lesson")
	student.until(`$("[data-narration][data-ready]")`)
	teacher.press("Step")
	student.until(`text("[data-narration]").includes("Epoch 1")`)
	student.expect(`$$(".panel:not([hidden])").every((e) => e.getBoundingClientRect().bottom <= innerHeight)`)

	teacher.choice("Ask")
	teacher.choice("What boundary")
	for _, b := range []tab{teacher, student} {
		b.until(`step() === 0 && $(".class-card").checkVisibility()`)
		at := b.middle(".nodes button")
		b.expect(`!document.elementFromPoint(%v, %v).matches(".nodes button")`, at.X, at.Y)
	}
	student.click(".plane .to-numbers")
	student.until(`$(".plane table")?.checkVisibility()`)
}

func TestAClassIsToldBeforeItSeesAFile(t *testing.T) {
	teacher, student := visit(t, desktop, "/lessons/mlp"), newTab(t, phone)
	teacher.useOwnTable()
	address := teacher.present()
	teacher.until(`text(".invitation").includes("students will see its rows")`)
	student.do(chromedp.Navigate(address))
	student.until(`%s.includes("getting something ready") && !(step() >= 0)`, classStatus)
	teacher.click(".invitation .consent button")
	student.click("[data-branch]")
	student.press("Step")
	student.until("step() === 1")
	student.do(chromedp.Reload())
	student.until(`step() === 1 && alerted() === ""`)
}

func TestAClassWorksWhereWebsocketsAreBlocked(t *testing.T) {
	blocked := newSchool(t).url
	teacher, student := newTab(t, desktop), newTab(t, phone)
	teacher.open(blocked + "/lessons/mlp")
	student.open(teacher.present())
	teacher.choice("Show the lesson")
	teacher.press("Play")
	student.until("step() > 40")
	teacher.until(`text(".class-tools").includes("1 here")`)
}

// A phone that changes network is not told that its socket has died.
func TestAStudentNoticesADeadConnection(t *testing.T) {
	teacher, student := visit(t, desktop, "/lessons/perceptron"), newTab(t, phone)
	student.inject(`WebSocket = class extends WebSocket { constructor(address) { super(address); window.socket = this; } };`)
	student.open(teacher.present())
	eval[bool](student, `socket.onmessage = null, true`)
	teacher.keys(kb.PageDown + kb.PageDown)
	teacher.until("step() === 1")
	eval[bool](student, `dispatchEvent(new Event("online"))`)
	student.until("step() === 1")
}
