package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

type size struct{ width, height int64 }

var (
	desktop = size{1280, 720}
	frame   = size{640, 480}
	phone   = size{390, 844}
)

// patience is how long a condition may take on a busy machine.
const patience = 60 * time.Second

// shorthand is available to every expression that a test evaluates.
const shorthand = `
	var $ = (selector) => document.querySelector(selector);
	var $$ = (selector) => [...document.querySelectorAll(selector)];
	var step = () => Number($("[data-stage]")?.dataset.step);
	var text = (selector) => $$(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent).join(" ");
	var alerted = () => text("[role=alert]");
	var frames2 = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))));`

// tab is one page, with storage and a cache of its own. An exception, or anything
// that the security policy blocks, fails its test.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func newTab(t testing.TB, s size) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(s.width, s.height))
	b.inject(shorthand)

	var mu sync.Mutex
	var faults []string
	b.check(chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
		case *cdplog.EventEntryAdded:
			if e.Entry.Source == "security" && e.Entry.Level == "error" {
				faults = append(faults, e.Entry.Text)
			}
		}
	}))
	t.Cleanup(func() {
		closeTab()
		mu.Lock()
		defer mu.Unlock()
		if len(faults) > 0 {
			t.Errorf("the page had faults:\n%s", strings.Join(faults, "\n"))
		}
	})
	return b
}

// visit opens a path of the shared server in a new tab, and waits for its first frame.
func visit(t testing.TB, s size, path string) tab {
	t.Helper()
	b := newTab(t, s)
	b.open(site + path)
	return b
}

// inject runs a script at the start of every page and frame.
func (b tab) inject(script string) {
	b.t.Helper()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (b tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, actions...))
}

func (b tab) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.until("step() >= 0")
}

func eval[T any](b tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}

// until waits for a condition in the page, which is made with fmt.Sprintf.
func (b tab) until(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	wait := fmt.Sprintf(`(async () => {
		for (const end = Date.now() + %d; !(%s); await new Promise(requestAnimationFrame)) if (Date.now() > end) return false;
		return true;
	})()`, patience.Milliseconds(), condition)
	if !eval[bool](b, wait) {
		b.t.Fatalf("never true: %s\n%s", condition, eval[string](b, "[location.href, step(), alerted()].join(' | ')"))
	}
}

func (b tab) expect(format string, args ...any) {
	b.t.Helper()
	if condition := fmt.Sprintf(format, args...); !eval[bool](b, "!!("+condition+")") {
		b.t.Errorf("false: %s\n%s", condition, eval[string](b, "[location.href, step(), alerted()].join(' | ')"))
	}
}

type point struct{ X, Y float64 }

// middle scrolls to the first visible element that matches, and returns where it is.
func (b tab) middle(selector string) point {
	b.t.Helper()
	find := fmt.Sprintf("$$(%q).find((e) => e.checkVisibility())", selector)
	b.until("%s", find)
	return eval[point](b, `(() => {
		const e = `+find+`;
		e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect();
		return {X: r.x + r.width / 2, Y: r.y + r.height / 2};
	})()`)
}

func (b tab) click(selector string) {
	b.t.Helper()
	at := b.middle(selector)
	b.do(chromedp.MouseClickXY(at.X, at.Y))
}

// press clicks the button with an accessible name.
func (b tab) press(name string) {
	b.t.Helper()
	b.click(fmt.Sprintf("button[aria-label=%q]", name))
}

func (b tab) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// fill types over the text of a box, and presses Enter.
func (b tab) fill(selector, text string) {
	b.t.Helper()
	b.click(selector)
	eval[bool](b, "document.activeElement.select(), true")
	b.keys(text + "\r")
}

// choose picks an option of a select, whose native menu no test can reach.
func (b tab) choose(selector, value string) {
	b.t.Helper()
	eval[bool](b, fmt.Sprintf(`$(%q).value = %q, $(%[1]q).dispatchEvent(new Event("change", {bubbles: true}))`, selector, value))
}

func (b tab) mouse(kind input.DispatchMouseEventType, at point) {
	b.t.Helper()
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1,
	})
}

func (b tab) drag(from point, dx, dy float64) {
	b.t.Helper()
	const moves = 6
	b.mouse(chromedp.MousePressed, from)
	for i := 1.0; i <= moves; i++ {
		b.mouse(chromedp.MouseMoved, point{from.X + dx*i/moves, from.Y + dy*i/moves})
	}
	b.mouse(chromedp.MouseReleased, point{from.X + dx, from.Y + dy})
}

func (b tab) swipe(from point, dx, dy float64) {
	b.t.Helper()
	const moves = 8
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch("touchStart", &input.TouchPoint{X: from.X, Y: from.Y})
	for i := 1.0; i <= moves; i++ {
		touch("touchMove", &input.TouchPoint{X: from.X + dx*i/moves, Y: from.Y + dy*i/moves})
	}
	touch("touchEnd")
}

// download clicks something, and returns the path of the file that it saves.
func (b tab) download(selector string) string {
	b.t.Helper()
	folder := b.t.TempDir()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllowAndName, DownloadPath: folder, EventsEnabled: new(true),
		BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
	})
	b.check(err)
	progress := chromedp.BrowserEvents(ctx, cdpbrowser.DownloadProgress)
	b.click(selector)
	for event, err := range progress {
		if b.check(err); event.State == cdpbrowser.DownloadProgressStateCompleted {
			return filepath.Join(folder, event.GUID)
		}
	}
	return ""
}

// loaded waits until the formulas are typeset, the charts are drawn and the layout is still.
func (b tab) loaded() {
	b.t.Helper()
	b.until(`!$(".tex:not(.typeset)") && $$(".echarts").every((e) => !e.checkVisibility() || e.querySelector("canvas"))`)
	eval[bool](b, "document.fonts.ready.then(frames2).then(frames2).then(frames2)")
}

// whole waits until the page has fetched all that it loads late, so that its server can be killed.
func (b tab) whole() {
	b.t.Helper()
	b.loaded()
	eval[bool](b, `Promise.all(["narrator", "tables"].map((name) => import(new URL("access/" + name + ".js", $("script[src$='js/main.js']").src)))).then(() => true)`)
}

// numbers returns all the text in the panels.
func (b tab) numbers() string {
	b.t.Helper()
	b.loaded()
	return eval[string](b, `text(".formula .picture, .legend .keys .key, [data-position]")`)
}

func (b tab) screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.check(err)
	b.check(os.MkdirAll(*screenshots, 0o750))
	b.check(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600))
}

// call sends one command of the DevTools protocol.
func call[P, R any](b tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.check(err)
}
