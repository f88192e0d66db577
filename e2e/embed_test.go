package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// hostScript is a host's side of the API. It also answers the requests for height of Canvas and of WordPress,
// for the frames that are marked as theirs.
const hostScript = `<script>
	var heard = [[], []];
	var post = (i, ...messages) => messages.forEach((m) => frames[i].postMessage(m, "*")) ?? true;
	var events = (i, name) => heard[i].filter((m) => m.hyperplane === name);
	var last = (i) => heard[i].findLast((m) => m.hyperplane) ?? {};
	var inside = (i, expression) => new Promise((done) => {
		const {port1, port2} = new MessageChannel();
		port1.onmessage = (e) => done(e.data);
		frames[i].postMessage({probe: expression}, "*", [port2]);
		setTimeout(done, 1000); // a frame that is still loading misses the question
	});
	addEventListener("message", ({source, data}) => {
		const i = $$("iframe").findIndex((f) => f.contentWindow === source), frame = $$("iframe")[i];
		heard[i].push(data);
		if (frame.id === "canvas" && data.subject === "lti.frameResize") frame.height = data.height;
		if (data.message === "height" && data.secret === frame.dataset.secret) frame.height = Math.min(1000, Math.max(200, data.value));
	});
</script>`

// probes let a test ask about a frame of another origin, whose policy forbids eval.
var probes = `if (window !== top) addEventListener("message", ({data, ports}) => data?.probe && ports[0].postMessage({
	fits: () => document.documentElement.scrollHeight <= innerHeight,
	theme: () => document.documentElement.dataset.theme,
	text: () => text("[role=alert], .legend"),
	shows: () => step() >= 0 && $$(".panel, .guide, .controls .control").filter((e) => e.checkVisibility())
		.map((e) => e.dataset.panel ?? e.dataset.control ?? e.className).join(),
	nudge: () => parent.frames[0].postMessage({hyperplane: "seek", step: 9}, "*") ?? true,
	paste: () => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + fmt.Sprintf("%q", ownTable()) + `);
		return $("dialog[open]") || document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})), !!$("dialog[open]");
	},
	use: () => !$("[data-use]").disabled && ($("[data-use]").click(), true),
	close: () => ($("dialog[open] [aria-label=Close]").click(), !$("dialog[open]")),
}[data.probe]()));`

const sandboxed = `sandbox="allow-scripts"`

func embedOf(path, attributes string) string {
	return fmt.Sprintf(`<iframe %s width=640 height=480 style="border:0;flex:none" src="%s/embed/%s"></iframe>`, attributes, site, path)
}

// hosted opens a page of another origin around some frames.
func hosted(t *testing.T, frames ...string) tab {
	t.Helper()
	b := newTab(t, desktop)
	b.inject(probes)
	b.do(chromedp.Navigate(host(t, hostScript+strings.Join(frames, ""))))
	return b
}

func (b tab) run(script string) {
	b.t.Helper()
	eval[bool](b, "("+script+"), true")
}

func TestAHostWorksASandboxedEmbedAndHearsOfIt(t *testing.T) {
	b := hosted(t, embedOf("perceptron", sandboxed), embedOf("mlp", ""))
	b.until(`last(0).hyperplane === "ready" && last(1).lesson === "mlp"`)

	// A step that was never played, after a setting that restarts the run.
	b.run(`post(1, {hyperplane: "set", name: "data", value: "xor"}, {hyperplane: "seek", step: 25})`)
	b.until("last(1).step === 25")
	b.run(`post(1, {hyperplane: "seek", step: 4}, {hyperplane: "set", name: "theme", value: "dark"})`)
	b.until(`last(1).step === 4 && await inside(1, "theme") === "dark"`)
	b.run(`post(1, {hyperplane: "play"})`)
	b.until("last(1).playing && last(1).step > 6")
	b.run(`post(1, {hyperplane: "pause"}, {hyperplane: "set", name: "part", value: 2})`)
	b.until("!last(1).playing && last(1).part === 2")

	// Only the parent is obeyed, and the other frame has been left alone.
	b.until(`await inside(1, "nudge")`)
	b.run(`post(0, {hyperplane: "save"}, {hyperplane: "seek", step: 1.5}, {hyperplane: "set", name: "rate", value: "x"},
		{hyperplane: "seek", step: -1}, {hyperplane: "set", name: "file", value: ""}, null, "text", {hyperplane: "state"})`)
	b.until(`last(0).hyperplane === "state"`)
	b.expect(`heard[0].filter((m) => m.hyperplane).map((m) => m.command ?? m.hyperplane).join() === "ready,save,seek,set,seek,set,state"`)
	b.expect("last(0).step === 0")

	b.run(`post(0, {hyperplane: "set", name: "w", value: "1,1.2"})`)
	b.until(`events(0, "goal").length === 1 && events(0, "goal")[0].part === 1`)
}

func TestAHostHearsNothingOfALearnersFile(t *testing.T) {
	b := hosted(t, embedOf("mlp", sandboxed))
	b.until(`last(0).hyperplane === "ready" && await inside(0, "paste")`)
	b.until(`await inside(0, "close") && await inside(0, "paste")`)
	b.until(`await inside(0, "use")`)
	b.until(`(await inside(0, "text"))?.includes("=1+1")`)
	b.run(`post(0, {hyperplane: "seek", step: 3}, {hyperplane: "set", name: "target", value: 90}, {hyperplane: "state"})`)
	b.until(`last(0).hyperplane === "state" && events(0, "refused").length === 1`)
	words := eval[[]string](b, `[...new Set(heard[0].flatMap(Object.values).filter((v) => !["number", "boolean"].includes(typeof v)))].sort()`)
	if want := []string{"lti.frameResize", "mlp", "ready", "refused", "set", "state", "step"}; !slices.Equal(words, want) {
		t.Errorf("the host heard %q", words)
	}
}

func TestCanvasAndWordPressAreAskedForTheRightHeight(t *testing.T) {
	// Of two attributes with one name, the first counts.
	for name, embed := range map[string]string{
		"Canvas":    embedOf("perceptron?controls=rate", `id=canvas width=360 height=150`),
		"WordPress": embedOf("perceptron?controls=rate#?secret=aB3", sandboxed+` data-secret=aB3 width=360 height=150`),
	} {
		t.Run(name, func(t *testing.T) {
			b := hosted(t, strings.Replace(embed, "flex:none", "flex:none;align-self:start", 1))
			b.until(`last(0).hyperplane && $("iframe").height > 900 && await inside(0, "fits")`)
			b.run(`post(0, {hyperplane: "set", name: "panels", value: "plane"})`)
			b.until(`$("iframe").height < 700 && await inside(0, "fits")`)
			b.run(`post(0, {hyperplane: "set", name: "panels", value: ""}), $("iframe").width = 640`)
			b.until(`$("iframe").height === "480" && await inside(0, "fits")`)
		})
	}
	// WordPress may make up its secret once the frame has loaded.
	b := hosted(t, embedOf("perceptron?guide=on", sandboxed+" data-secret=late"))
	b.until("last(0).hyperplane")
	b.run(`post(0, {message: "ready", secret: "late"})`)
	b.until(`$("iframe").height === "780"`)
}

func TestAnEmbedOutOfViewWaits(t *testing.T) {
	b := hosted(t, embedOf("mlp?autoplay=on", ""), "<div style='margin-top:4000px'>"+embedOf("mlp?autoplay=on", sandboxed)+"</div>")
	// The frame in view is the clock: these steps take several seconds.
	steps := int(5 * lessonPace(t, "mlp"))
	b.until("last(1).hyperplane")
	began := eval[int](b, "last(0).step ?? 0")
	b.until("last(0).step > %d", began+steps)
	seen := eval[int](b, "last(1).step")
	b.run(`$$("iframe")[1].scrollIntoView()`)
	b.until("last(1).step > %d", seen)
	b.expect(`events(1, "step").find((m) => m.step > %d).step < %d`, seen, steps/2)
}

func lessonPace(t *testing.T, slug string) float64 {
	t.Helper()
	for _, lesson := range lessons(t) {
		if lesson.Slug == slug {
			return lesson.Stage.Pace
		}
	}
	t.Fatalf("there is no lesson %s", slug)
	return 0
}

func TestOnlyListedSitesMayFrameThePages(t *testing.T) {
	listed := host(t, "")
	address, kill, err := startServer("127.0.0.1:0", "-frame-ancestors", listed)
	if err != nil {
		t.Fatal(err)
	}
	defer kill()
	frameIt := fmt.Sprintf(`addEventListener("message", (e) => window.ready ||= e.data.hyperplane === "ready"),
		document.body.append(Object.assign(document.createElement("iframe"), {src: %q}))`, address+"/embed/perceptron")
	b := newTab(t, desktop)
	b.do(chromedp.Navigate(listed))
	b.run(frameIt)
	b.until("window.ready")

	// The dialog's preview is a frame too.
	b.open(address + "/lessons/perceptron")
	b.run(`addEventListener("message", (e) => window.ready ||= e.data.hyperplane === "ready")`)
	b.press("Share")
	b.until("window.ready")
	want := "; frame-ancestors 'self' " + listed
	b.until(`(await fetch(location.href)).headers.get("Content-Security-Policy").endsWith(%q)`, want)
}

func TestEveryPanelFillsAFrameAlone(t *testing.T) {
	for _, lesson := range lessons(t) {
		t.Run(lesson.Slug, func(t *testing.T) {
			b := newTab(t, frame)
			b.open(site + "/embed/" + lesson.Slug)
			for _, panel := range eval[[]string](b, `$$(".panel:not([hidden])").map((e) => e.dataset.panel)`) {
				b.open(site + "/embed/" + lesson.Slug + "?panels=" + panel)
				b.loaded()
				b.screenshot(lesson.Slug + "-alone-" + panel)
				if found := eval[[]string](b, fmt.Sprintf(faults, true)); len(found) > 0 {
					t.Errorf("%s: %q", panel, found)
				}
				b.expect(`$(".panel:not([hidden])").offsetWidth > 600 && $(".panel:not([hidden])").offsetHeight > 390 && document.documentElement.scrollHeight <= innerHeight`)
			}
		})
	}
}
