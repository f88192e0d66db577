package e2e

import "testing"

func TestTheGuideSaysThatItLeftATableAndLeadsBack(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp")
	b.useOwnTable()
	b.press("Step")
	b.until("step() === 1")
	want := b.numbers()

	for _, part := range []string{"part=2", "part=3"} {
		b.press("Next")
		b.until(`location.search.includes(%q) && alerted().includes("in place of your table")`, part)
	}
	b.screenshot("table-left")
	b.click("[data-offer]")
	if b.until(`step() === 1 && location.search.includes("file=") && !alerted()`); b.numbers() != want {
		t.Error("the way back gave other numbers")
	}

	// A run on built-in data is left without a word.
	b.open(site + "/lessons/mlp?data=xor")
	b.loaded()
	b.press("Next")
	b.until(`location.search.includes("part=2")`)
	b.expect(`!alerted()`)
}
