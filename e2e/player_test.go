package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const rateBox = "#control-rate"

// pause returns the step at which the run stops, once the address has caught up.
func (b tab) pause() int {
	b.t.Helper()
	b.press("Pause")
	b.until(`$("[aria-label=Play]") && text("[data-position]").replaceAll(",", "").includes(String(step()))`)
	b.until(`location.search.includes("step=" + step()) || text("[data-partial]")`)
	return eval[int](b, "step()")
}

func TestButtonsKeysAndTimeline(t *testing.T) {
	b := visit(t, desktop, "/lessons/perceptron")
	start := b.numbers()
	b.press("Step")
	b.until(`step() === 1 && text(".sentence").includes("toward the point")`)
	b.keys(kb.ArrowRight)
	b.until(`step() === 2 && text(".sentence").includes("away from the point")`)
	b.press("Next mistake")
	b.until("step() === 5")
	b.press("Back")
	b.until("step() === 4")
	b.click("[data-timeline]")
	b.until("step() === 2 || step() === 3")
	b.keys("r")
	b.until("step() === 0")
	if b.numbers() != start {
		t.Error("Reset gave other numbers")
	}
	b.choose("[data-speed]", "max")
	b.keys(" ")
	b.until(`text(".sentence").includes("learning is over") && $("[aria-label=Play]")`)
}

func TestTheAddressReopensAnEditedRun(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp?speed=5")
	b.choose("#control-activation", "relu")
	b.press("Play")
	b.until("step() > 10")
	b.fill(rateBox, "0,01")
	b.until(`location.search.includes(":rate:0.01")`)
	b.until("step() > %d", eval[int](b, "step()")+5)
	step := b.pause()

	other := newTab(t, desktop)
	other.open(eval[string](b, "location.href"))
	if other.expect("step() === %d", step); other.numbers() != b.numbers() {
		t.Errorf("the link shows %s\nin place of %s", other.numbers(), b.numbers())
	}
}

func TestTheBrowsersBackButtonUndoesAWholeDrag(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp")
	entries := eval[int](b, "history.length")
	b.click(`[name=data][value=moons]`)
	b.until(`location.search === "?data=moons"`)
	b.drag(b.middle(`[data-control=rate] [type=range]`), 70, 0)
	b.until(`location.search.includes("rate=10")`)
	b.expect("history.length === %d", entries+2)

	eval[bool](b, "history.back(), true")
	b.until(`location.search === "?data=moons" && $(%q).value === "0.05"`, rateBox)
	eval[bool](b, "history.back(), true")
	b.until(`location.search === "" && $("[name=data]:checked").value === "circle"`)
}

func TestBadInputIsAnnouncedAndTheRunSurvives(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp?step=9&batch=0")
	b.until(`alerted().includes("batch must be a whole number from 1") && step() === 9`)
	before := b.numbers()
	b.fill(rateBox, "<img src=x>")
	b.until(`alerted().includes('rate must be a number from') && $(%q).value === "0.05"`, rateBox)
	if b.expect(`!$("img")`); b.numbers() != before {
		t.Error("the run changed")
	}
}

func TestDivergenceOffersASmallerRate(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp?data=slope&activation=linear&step=3")
	b.fill(rateBox, "10")
	b.press("Play")
	b.until(`alerted().includes("diverged")`)
	b.screenshot("diverged")
	b.click("[data-offer]")
	b.until(`step() === 0 && !alerted() && $(%q).value === "0.05"`, rateBox)
}

func TestTheRunGoesOnAfterTheServerIsKilled(t *testing.T) {
	address, kill, err := startServer("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { kill() }()
	b := newTab(t, desktop)
	b.open(address + "/lessons/mlp?edit=4:rate:0.1&autoplay=on")
	b.whole()
	b.until("step() > 8")
	kill()
	b.until(`alerted().includes("Reconnecting")`)
	stopped := eval[int](b, "step()")
	eval[bool](b, `window.least = Infinity, new MutationObserver(() => least = Math.min(least, step())).observe($("[data-stage]"), {attributes: true}), true`)

	if _, kill, err = startServer(strings.TrimPrefix(address, "http://")); err != nil {
		t.Fatal(err)
	}
	b.until("!alerted() && step() > %d", stopped+3)
	b.expect("least >= %d", stopped)
	b.pause()
	if fresh := visit(t, desktop, "/lessons/mlp"+strings.Replace(eval[string](b, "location.search"), "autoplay=on", "", 1)); fresh.numbers() != b.numbers() {
		t.Error("the run that was interrupted differs from one that was not")
	}
}

func TestARunTooLongForALinkIsKeptAndSaved(t *testing.T) {
	// This network is large enough for a link's budget to end after a few hundred epochs.
	b := visit(t, desktop, "/lessons/mlp?hidden=64,64,64,64,64,64,64,64&count=2000&split=0.9&speed=max&autoplay=on")
	b.until(`text("[data-partial]").includes("not the whole run")`)
	step := b.pause()
	b.until("history.state?.opening.query.endsWith('step=%d')", step)
	want := b.numbers()
	b.expect(`!location.search.includes("step")`)

	b.do(chromedp.Reload())
	if b.until("step() === %d", step); b.numbers() != want {
		t.Error("a reload lost the run")
	}

	file := b.download("[data-partial]")
	other := visit(t, desktop, "/lessons/mlp")
	other.do(chromedp.SetUploadFiles(chromedp.CSS("[data-file]"), []string{file}))
	if other.until("step() === %d", step); other.numbers() != want {
		t.Error("the run file opens other numbers")
	}
	if output, err := exec.Command(program, "train", file).Output(); err != nil || !strings.Contains(string(output), `"test_loss"`) {
		t.Errorf("train: %v", err)
	}
}

func TestAPageThatLostPartOfItselfOffersToReload(t *testing.T) {
	b := newTab(t, desktop)
	b.inject(`WebSocket = class extends WebSocket { constructor(address) { super(address); window.socket = this; } };`)
	b.open(site + "/lessons/perceptron?step=3")
	eval[bool](b, `dispatchEvent(new Event("unhandledrejection")), socket.close(), true`)
	b.until(`alerted().includes("did not load")`)
	b.click("[data-offer]")
	b.arrives(`step() === 3 && alerted() === ""`)
}
