//go:build axe

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var (
	narrow = size{360, 740}
	zoomed = size{640, 360} // a desktop at 200%
	themes = []string{"light", "dark", "projector"}
)

// barriers lists what axe-core finds against WCAG 2.2 AA, and whatever makes a reader scroll sideways.
const barriers = `(async () => {
	const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
	const {violations} = await axe.run({runOnly, resultTypes: ["violations"], iframes: false, preload: false});
	const wide = [document.documentElement, ...$$("dialog[open], :popover-open, .sheet-body, .part .text")]
		.filter((e) => e.scrollWidth > e.clientWidth || (e.clientWidth && e.getBoundingClientRect().right > innerWidth));
	return [
		...violations.flatMap(({id, nodes}) => nodes.map((node) => [id, node.target, node.failureSummary].join(": "))),
		...wide.map((e) => "scrolls sideways: " + e.localName + "." + e.className),
	];
})()`

// accessible checks the page as it is now, with any dialog that is open.
func (b tab) accessible() {
	b.t.Helper()
	b.loaded()
	if !eval[bool](b, `"axe" in window`) {
		source, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
		b.check(err)
		eval[bool](b, string(source)+";true")
	}
	if found := eval[[]string](b, barriers); len(found) > 0 {
		b.t.Errorf("%s\n%s", eval[string](b, "[location.href, innerWidth, document.documentElement.dataset.theme].join(' | ')"), strings.Join(found, "\n"))
	}
}

// Each lesson is seen whole on a narrow phone, and another part of it as an embed with its settings open.
func TestAccessibleLessons(t *testing.T) {
	for i, lesson := range lessons(t) {
		t.Run(lesson.Slug, func(t *testing.T) {
			t.Parallel()
			b := visit(t, narrow, fmt.Sprintf("/lessons/%s?theme=%s", lesson.Slug, themes[i%3]))
			b.accessible()

			s := []size{desktop, frame}[i%2]
			b.do(chromedp.EmulateViewport(s.width, s.height))
			b.open(fmt.Sprintf("%s/embed/%s?part=%d&theme=%s", site, lesson.Slug, 2+i%(len(lesson.Parts)-1), themes[(i+1)%3]))
			b.accessible()
			b.do(chromedp.EmulateViewport(narrow.width, narrow.height))
			b.loaded()
			b.click("[data-settings][aria-expanded]")
			b.accessible()
		})
	}
}

func TestAccessibleClass(t *testing.T) {
	teacher, student := visit(t, desktop, "/lessons/perceptron?theme=projector&speed=max"), newTab(t, narrow)
	address := teacher.present()
	teacher.accessible()
	teacher.choice("Show the lesson")
	student.do(chromedp.Navigate(site + "/join/BBBBBB"))
	student.accessible()
	student.open(address)
	student.choose("#theme", "dark")
	student.accessible()
	for i, question := range []string{"Which way", "How many", "Draw the"} {
		teacher.choice("Ask")
		if i == 0 {
			teacher.accessible()
		}
		teacher.choice(question)
		student.until(`%s.includes(%q)`, cardText, question)
		student.accessible()
		if teacher.choice("Reveal"); i == 0 {
			student.until(`$(".class-card .right")`)
			student.accessible()
		}
		teacher.until(`%s.includes("Continue")`, cardText)
		teacher.accessible()
	}
	teacher.do(chromedp.EmulateViewport(narrow.width, narrow.height))
	teacher.choice("Release")
	student.until(`$("[data-rejoin]").checkVisibility()`)
	student.accessible()
	teacher.accessible()
}

func TestAccessiblePagesAroundTheLessons(t *testing.T) {
	static, b := staticSite(t, nil), newTab(t, narrow)
	for i, address := range []string{
		site + "/", site + "/glossary", site + "/nowhere", site + "/lessons/backprop/worksheet", site + "/lessons/backprop/worksheet?key=on",
		site + "/lessons/perceptron?rate=abc", static + "/", static + "/glossary/", static + "/lessons/vectors/", static + "/embed/perceptron/",
	} {
		b.do(chromedp.Navigate(address))
		b.until(`!$("[data-stage]") || step() >= 0`)
		if eval[bool](b, `!!$("#theme")`) {
			b.choose("#theme", themes[(i+2)%3])
		}
		b.accessible()
	}
}

func TestAccessibleDialogs(t *testing.T) {
	for i, s := range []size{narrow, zoomed, desktop} {
		b := visit(t, s, "/lessons/mlp?theme="+themes[(i+2)%3])
		b.run(`$("#derivation").remove()`) // it is long, and has been checked
		check := func(open string) {
			t.Helper()
			b.until("%s", open)
			b.run(`$("[data-stage]").scrollIntoView(false)`) // so that nothing has scrolled half under the transport
			b.accessible()
			b.keys(kb.Escape)
			b.until(`!$("dialog[open], :popover-open")`)
		}
		b.click("[popovertarget=course-menu]")
		check(`$("#course-menu:popover-open")`)
		b.keys("?")
		check(`$("#keys:popover-open")`)
		b.press("Share")
		check(`$(".qr img")?.complete`)
		b.click("[data-settings][aria-expanded]")
		b.accessible()
		b.run(`$("[name=data][value=file]").click()`)
		b.until(`$("dialog[open]")`)
		b.pick(ownTable())
		check(`text("[data-summary]")`)
	}
}
