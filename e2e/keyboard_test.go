package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tabTo presses Tab until the focus is on something that matches.
func (b tab) tabTo(selector string) {
	b.t.Helper()
	b.until("$$(%q).some((e) => e.checkVisibility())", selector)
	for range 150 {
		if eval[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
		b.keys(kb.Tab)
	}
	b.t.Fatalf("the Tab key never reaches %s", selector)
}

// keysAt presses keys on something that Tab reaches. Tab selects the text of a box, so keys replace it.
func (b tab) keysAt(selector, keys string) {
	b.t.Helper()
	b.tabTo(selector)
	b.keys(keys)
}

func (b tab) shifted(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(kb.ModifierShift)))
}

// One goal for each kind of gesture. A test in lessons holds that every goal needs only these kinds.
func TestGoalsAreMetByKeysAlone(t *testing.T) {
	times := strings.Repeat
	for _, c := range []struct {
		gesture, page string
		solve         func(b tab)
	}{
		{"move a handle", "vectors?part=1", func(b tab) {
			b.keysAt(".handle", times(kb.ArrowLeft, 10)+times(kb.ArrowUp, 20))
		}},
		{"move a handle in space", "vectors?part=2", func(b tab) {
			b.keysAt(".handle", times(kb.ArrowUp, 4)+times(kb.PageDown, 2))
		}},
		{"move a weight", "perceptron?part=1", func(b tab) {
			b.keysAt("[data-handle^=Weight]", times(kb.ArrowLeft, 8)+times(kb.ArrowUp, 28))
		}},
		{"type a point's place", "convexity?part=5", func(b tab) {
			b.tabTo(firstPoint)
			b.keysAt(`[aria-label="Coordinate 1"]`, "-1\r")
			b.until(`location.search.includes("move:0,-1,")`)
			b.keysAt(`[aria-label="Coordinate 2"]`, "-1\r")
		}},
		{"relabel a point, and play", "perceptron?part=5", func(b tab) {
			b.keysAt(firstPoint, "...c")
			b.keysAt("[data-speed]", kb.End)
			b.keysAt(".play", "\r")
		}},
		{"add a point", "convergence?part=6", func(b tab) {
			b.tabTo(firstPoint)
			b.keysAt(`[aria-label="Done with this point"]`, "\r")
			b.expect(`document.activeElement.ariaLabel === "Add a point of class 0"`)
			b.keysAt(`[aria-label="Add a point of class 1"]`, "\r")
			b.until(`document.activeElement.dataset.handle === "point 4"`)
			b.keysAt(`[aria-label="Coordinate 1"]`, "0\r")
			b.until(`run.settled`)
			b.keysAt(`[aria-label="Coordinate 2"]`, "-0.5\r")
		}},
		{"pick an edge", "forward?part=2", func(b tab) {
			b.tabTo(".edges button")
			for i := 0; i < 8 && !eval[bool](b, "!!run.pinned.status.met"); i++ {
				b.keys(kb.ArrowDown)
				b.until("run.settled")
			}
		}},
		{"type in a matrix", "forward?part=4", func(b tab) {
			b.keysAt(`[aria-label="b₂"] input`, "2.5\r")
		}},
		{"work the settings", "gates?part=3", func(b tab) {
			b.keysAt("[name=update]", kb.ArrowRight)
			b.keysAt("[name=reset]", kb.ArrowRight+kb.ArrowRight)
		}},
		{"open the settings", "perceptron?part=1", func(b tab) {
			b.keysAt("[data-shown] [data-settings]", "\r")
			b.keysAt(`[aria-label="Weights w 2"]`, "1.9\r")
		}},
	} {
		t.Run(c.gesture, func(t *testing.T) {
			b := visit(t, desktop, "/lessons/"+c.page)
			b.listen()
			b.expect(`!$(".goal.met")`)
			c.solve(b)
			b.until(`text(".goal .verdict") === "✓ Done"`)
		})
	}
}

func TestACurveIsDrawnByKeys(t *testing.T) {
	b := visit(t, desktop, "/lessons/approximation?target=drawn")
	b.listen()
	const heights = `run.layers.get("curve/sketch").heights`
	before := eval[[]float64](b, heights)
	b.keysAt(".pen", kb.ArrowRight+kb.ArrowUp+kb.PageUp)
	b.shifted(kb.ArrowRight + kb.ArrowRight)
	b.until("run.settled")
	b.expect(`%s.every((h, i) => Math.abs(h - (i >= 1 && i <= 3 ? %v + 0.11 : %s[i])) < 0.006) && step() === 0`,
		heights, before[1], strings.ReplaceAll(fmt.Sprint(before), " ", ","))
	b.expect(`Number($(".pen").ariaValueNow) === %s[3]`, heights)
}

func TestANeuronAndATimeStepArePickedByKeys(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp")
	b.keysAt(".nodes button", kb.ArrowDown+"\r")
	b.until(`location.search === "?neuron=1,1"`)
	b.keysAt("[data-panel=network] .to-numbers", " ")
	b.keysAt(".numbers .rows", kb.ArrowRight+" ")
	b.tabTo(".play")
	b.expect(`step() === 0 && $(".play").ariaLabel === "Play"`)

	b.open(site + "/lessons/gates?t=3&step=7")
	b.keysAt(".strip canvas", kb.ArrowRight)
	b.until(`location.search.includes("t=4")`)
}
