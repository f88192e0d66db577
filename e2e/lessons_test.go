package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/player"
)

func lessons(t testing.TB) []*player.Lesson {
	t.Helper()
	course, err := guide.Load()
	if err != nil {
		t.Fatal(err)
	}
	var built []*player.Lesson
	for _, entry := range course.Entries {
		built = append(built, entry.Lesson)
	}
	return built
}

// faults lists what is visibly wrong with a page. With fits, the stage must also be wholly in the window.
const faults = `((fits) => {
	const faults = [];
	const seen = (selector) => $$(selector).filter((e) => e.checkVisibility());
	const name = (e) => e.closest("[data-panel]")?.dataset.panel ?? e.className;
	const blank = (canvas) => !canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
	if (alerted()) faults.push(alerted());
	if (!seen(".panel").length) faults.push("no panel");
	for (const e of $$(".temml-error, merror")) faults.push("bad TeX: " + e.textContent);
	for (const e of seen(".picture canvas")) if (e.height < 60 || blank(e)) faults.push("empty picture: " + name(e));
	for (const e of seen(".slot")) if (!e.textContent) faults.push("empty slot: " + name(e));
	for (const e of seen(".formula .picture")) {
		if (e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 2) faults.push("clipped: " + name(e));
	}
	if (document.documentElement.dataset.theme === "projector") {
		for (const e of seen(".formulas .tex")) if (parseFloat(getComputedStyle(e).fontSize) < 15) faults.push("small type: " + name(e));
		for (const e of seen(".picture canvas")) if (e.clientHeight < 110) faults.push("low picture: " + name(e));
	}
	if (seen(".crowded").length && !seen("[data-settings]").length) faults.push("no way to the settings");
	if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
	for (const e of fits ? seen(".panel, .controls, .transport") : []) {
		if (e.getBoundingClientRect().bottom > innerHeight + 1) faults.push("below the window: " + name(e));
	}
	return faults;
})(%v)`

var (
	oldProjector = size{1024, 768}
	slide        = size{880, 495}
)

func TestEveryPart(t *testing.T) {
	for _, lesson := range lessons(t) {
		t.Run(lesson.Slug, func(t *testing.T) {
			t.Parallel()
			b := newTab(t, desktop)
			for i, part := range lesson.Parts {
				// A few steps in, the formulas are at their fullest.
				query := fmt.Sprintf("%s?part=%d&step=%d", lesson.Slug, i+1, max(part.Run.Step, int(2*lesson.Stage.Pace+0.5)))
				// With no route the page stays, since resizing is far quicker than loading.
				for _, look := range []struct {
					size
					route, theme string
				}{
					{desktop, "/lessons/", "auto"}, {desktop, "", "projector"}, {oldProjector, "", "projector"},
					{frame, "/embed/", "auto"}, {slide, "", "auto"}, {phone, "/lessons/", "auto"},
				} {
					b.do(chromedp.EmulateViewport(look.width, look.height))
					if look.route != "" {
						b.open(site + look.route + query)
					} else {
						// The menu's choice would be remembered, and so reach other tests.
						b.run(fmt.Sprintf(`document.documentElement.dataset.theme = %q, dispatchEvent(new Event("resize"))`, look.theme))
					}
					b.loaded()
					b.screenshot(fmt.Sprintf("%s-%d-%dx%d-%s", lesson.Slug, i+1, look.width, look.height, look.theme))
					if found := eval[[]string](b, fmt.Sprintf(faults, look.size != phone)); len(found) > 0 {
						t.Errorf("%s as %v: %q", query, look, found)
					}
				}
			}
		})
	}
}

func TestControlsGiveWayToAFormulaAndComeBack(t *testing.T) {
	b := visit(t, desktop, "/lessons/perceptron?theme=projector&step=2")
	b.loaded()
	b.until(`!$(".controls").checkVisibility() && !$(".formula.squeezed")`)
	b.click(".transport [data-settings]")
	b.until(`$("[data-sheet] [data-control=rate]")?.checkVisibility()`)
	b.keys("\x1b")

	b.do(chromedp.EmulateViewport(1280, 1024))
	b.until(`$(".controls [data-control=rate]")?.checkVisibility()`)
	b.do(chromedp.EmulateViewport(1920, 1080))
	b.until(`parseFloat(getComputedStyle($(".formulas .tex")).fontSize) > 26 && parseFloat($(".plane canvas").getContext("2d").font.match(/\d+px/)) > 20`)
}

func TestTheHomePagesPerceptronLearnsByItself(t *testing.T) {
	for _, s := range []size{desktop, frame, phone} {
		b := visit(t, s, "/")
		b.middle("[data-stage]")
		b.until("step() >= 2")
		b.screenshot(fmt.Sprintf("home-%dx%d", s.width, s.height))
		b.expect(`$$(".course .entry").length === %d && document.documentElement.scrollWidth <= innerWidth`, len(lessons(t)))
	}
}

func TestAGoalAQuestionAndTheCourseMap(t *testing.T) {
	b := visit(t, desktop, "/lessons/perceptron")
	b.expect(`!$(".goal.met")`)
	b.click("[data-shown] [data-settings]")
	b.fill(`[aria-label="Weights w 2"]`, "1,9")
	b.until(`text(".goal .verdict") === "✓ Done"`)
	b.keys("\x1b") // the settings lie over the guide

	b.press("Next")
	b.until(`step() === 5 && text(".part h2") === "A mistake turns the boundary"`)
	b.click(".choices button")
	b.until(`step() === 6 && text(".question .verdict") === "Not this time" && text(".choices .right").includes("Away")`)

	b.open(site + "/")
	b.expect(`$$(".ticks .met").length === 1`)
	b.do(chromedp.Navigate(site + "/glossary"))
	b.expect(`$$("dt a").find((a) => a.textContent === "Saturation").href.endsWith("/lessons/activations?part=5")`)
	b.loaded()
	b.expect(`!$(".temml-error")`)
}
