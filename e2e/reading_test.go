package e2e

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// listen gives a test the page's run, the commands that it sends from now on, and what it announces.
func (b tab) listen() {
	b.t.Helper()
	b.until(`$("[data-narration][data-ready]")`)
	eval[bool](b, `(async () => {
		const scripts = performance.getEntriesByType("resource").map((e) => e.name);
		window.run = (await import(scripts.find((name) => name.endsWith("/js/main.js")))).run;
		await import(scripts.find((name) => name.endsWith("/js/main.js")).replace("main.js", "access/tables.js"));
		[window.sent, window.heard] = [[], []];
		run.on("command", (command) => sent.push(command));
		new MutationObserver((changes) => heard.push(...changes.map((change) => change.addedNodes[0].data)))
			.observe($("[data-narration]"), {childList: true});
		return true;
	})()`)
}

// readPictures turns to a part, and lists what is wrong with its descriptions and tables over a few steps.
const readPictures = `(async (part, steps) => {
	const faults = [];
	const until = async (holds) => { while (!holds()) await new Promise((done) => setTimeout(done)); };
	const command = (command) => (run.send(command), until(() => run.settled && step() === run.pinned.status.step));
	await command({op: "part", value: String(part)});
	const panels = $$(".panel:not([hidden], .formula, .tally)");
	const picture = (panel) => panel.querySelector("[role=img], .picture[role]");
	await until(() => panels.every(picture));
	const read = (panel) => {
		const menu = panel.querySelector(".numbers select"), tables = [];
		// The first few and the last are one of each kind.
		for (const option of [...menu.options].filter((_, i) => i < 5 || i === menu.length - 1)) {
			menu.selectedIndex = option.index;
			menu.dispatchEvent(new Event("change"));
			const rows = [...panel.querySelector(".numbers table").rows].map((row) => [...row.cells]);
			const headed = rows[0].every((cell) => cell.scope === "col" && cell.textContent) &&
				rows.slice(1).every((row) => row.length === rows[0].length && row[0].scope === "row" && row[0].textContent);
			if (!headed || rows.length < 2) faults.push(panel.dataset.panel + ": a malformed table, " + option.text);
			tables.push(rows.flat().map((cell) => cell.textContent).join(" "));
		}
		const [numbers, words] = [tables.join("\n"), picture(panel).ariaLabel];
		if (!words || /undefined|NaN|null|Infinity/.test(words + numbers)) faults.push(panel.dataset.panel + ": " + words + numbers);
		return {numbers, words};
	};
	for (const panel of panels) if (!panel.matches(".tabled")) await panel.querySelector(".to-numbers").onclick();
	const before = panels.map(read);
	for (let i = 0; i < steps; i++) await command({op: "step"});
	panels.map(read).forEach(({numbers, words}, i) => {
		const name = panels[i].dataset.panel;
		if (!numbers && !panels[i].matches(".chart")) faults.push(name + " has no table");
		if (numbers !== before[i].numbers && words === before[i].words) faults.push(name + " changed, but is still: " + words);
	});
	return faults;
})(%d, %d)`

func TestEveryPictureHasALiveDescriptionAndATable(t *testing.T) {
	b := newTab(t, desktop)
	for _, lesson := range lessons(t) {
		b.open(site + "/lessons/" + lesson.Slug)
		b.listen()
		steps := 0
		if lesson.Stage.Pace > 0 {
			steps = 3
		}
		for i := range lesson.Parts {
			for _, fault := range eval[[]string](b, fmt.Sprintf(readPictures, i+1, steps)) {
				t.Errorf("%s, part %d: %s", lesson.Slug, i+1, fault)
			}
		}
	}
}

// table shows one of a panel's tables, and returns its cells.
func (b tab) table(panel, title string) [][]string {
	b.t.Helper()
	within := fmt.Sprintf("[data-panel=%s] ", panel)
	if !eval[bool](b, fmt.Sprintf("!!$(%q)", within+".numbers")) {
		b.click(within + ".to-numbers")
	}
	b.until("$(%q)", within+".numbers")
	b.choose(within+".numbers select", title)
	b.expect("$(%q).textContent === %q", within+"caption", title)
	return eval[[][]string](b, fmt.Sprintf("[...$(%q).rows].map((row) => [...row.cells].map((cell) => cell.textContent))", within+"table"))
}

func TestATableIsTrueLiveAndPagedAndSendsNothing(t *testing.T) {
	b := visit(t, desktop, "/lessons/perceptron?data=and&edit=0:w:0,1&edit=0:move:0,2,-1&edit=0:relabel:0,1")
	b.listen()
	if got := b.table("plane", "Points"); len(got) != 5 || !slices.Equal(got[1][:3], []string{"1", "2", "−1"}) {
		t.Errorf("the points are %q", got)
	}
	b.expect(`sent.length === 0 && !$("[data-panel=plane] canvas").checkVisibility()`)
	before := fmt.Sprint(b.table("plane", "Boundaries, where w · x + b = 0"))
	eval[bool](b, `window.cell = $(".numbers td"), true`)
	b.click("[data-op=skip]")
	b.until("step() > 0")
	if after := fmt.Sprint(b.table("plane", "Boundaries, where w · x + b = 0")); after == before {
		t.Errorf("after an epoch the boundary is still %s", after)
	}
	b.expect("cell.isConnected") // a screen reader keeps its place
	b.click("[data-panel=plane] .to-numbers")
	b.until(`$("[data-panel=plane] canvas").checkVisibility() && !$(".numbers")`)

	b.open(site + "/lessons/perceptron?data=iris")
	b.table("plane", "Points")
	for range 5 {
		b.press("Later rows")
	}
	if got := b.table("plane", "Points"); got[1][0] != "1" {
		t.Errorf("a table that is chosen opens at row %s", got[1][0])
	}
	b.press("Later rows")
	b.expect(`text(".pager span") === "26–50 of 100" && $(".numbers tbody th").textContent === "26"`)
}

func TestAMapsTableIsAsExactAsItSays(t *testing.T) {
	b := visit(t, desktop, "/lessons/neuron?flat=on&activation=sigmoid&w1=2&w2=-1&b=0.5")
	rows := b.table("plane", "Map of a")
	number := func(text string) float64 {
		v, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
		b.check(err)
		return v
	}
	tolerance := number(regexp.MustCompile(`±([\d.]*\d)`).FindStringSubmatch(eval[string](b, `text(".numbers p")`))[1])
	if len(rows) != 13 || tolerance > 0.01 {
		t.Fatalf("%d rows, good to %v", len(rows), tolerance)
	}
	for _, row := range rows[1:] {
		for i := 1; i < len(row); i++ {
			x1, x2 := number(rows[0][i]), number(row[0])
			if want := 1 / (1 + math.Exp(-(2*x1 - x2 + 0.5))); math.Abs(number(row[i])-want) > tolerance {
				t.Fatalf("at (%v, %v) the table has %s, not %v", x1, x2, row[i], want)
			}
		}
	}
}

// stopClock holds back the page's long timers until the test calls elapse.
const stopClock = `(() => {
	const [set, clear] = [setTimeout, clearTimeout];
	let id = 0;
	window.timers = new Map();
	window.setTimeout = (action, delay) => {
		if (!(delay >= 500 && new Error().stack.includes("narrator"))) return set(action, delay);
		timers.set(--id, {action, delay});
		return id;
	};
	window.clearTimeout = (id) => timers.delete(id) || clear(id);
	window.elapse = () => [...timers].every(([id, {action}]) => (timers.delete(id), action(), true));
	return true;
})()`

func TestNarrationKeepsAPaceThatCanBeFollowed(t *testing.T) {
	b := visit(t, desktop, "/lessons/perceptron?data=overlap")
	b.listen()
	eval[bool](b, stopClock)
	b.expect(`$("[data-narration]").textContent === "" && !$(".panel [role=status], .panel [aria-live]")`)

	// A step is told at once, and those that follow hard on it only when they end.
	b.keys(kb.ArrowRight)
	b.until("step() === 1 && heard.length === 1")
	b.expect(`heard[0].startsWith(text("[data-position]")) && heard[0].includes($(".sentence span").textContent.trim()) && !heard[0].includes("\\")`)
	b.keys(strings.Repeat(kb.ArrowRight, 10))
	b.until("step() === 11 && run.settled")
	b.expect("heard.length === 1 && elapse()")
	b.expect(`heard.length === 2 && heard[1].startsWith(text("[data-position]")) && elapse()`)

	b.click("[data-handle^=Weight]")
	b.keys(strings.Repeat(kb.ArrowUp, 5))
	b.until("run.settled && heard.length === 3")
	b.expect("elapse() && elapse()")

	// In play nothing more is said, and what has the focus keeps its name, until there has been time to hear it.
	eval[bool](b, `run.set("speed", $("[data-speed]").lastElementChild.value), run.send({op: "play"}), true`)
	b.until(`heard.at(-1).startsWith("Playing")`)
	eval[bool](b, `frames2().then(() => ([window.from, window.named, heard.length] = [step(), document.activeElement.ariaLabel, 0], true))`)
	b.until("step() > from + 200")
	b.expect("heard.length === 0 && document.activeElement.ariaLabel === named")
	b.expect("timers.size === 1 && [...timers.values()][0].delay >= 4000 && elapse()")
	b.expect("heard.length === 1")
	b.press("Pause")
	b.until(`heard.length === 2 && heard[1].startsWith("Paused")`)
}
