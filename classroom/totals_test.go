package classroom

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/player"
)

func TestNumbersAreCountedOnceEach(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		scale, answers := []float64{1e-7, 0.1, 1, 1e6}[rng.IntN(4)], [][]float64{{1e100}, {-1e100}, {1, 2}, nil}
		for range rng.IntN(60) {
			answers = append(answers, []float64{scale * float64(rng.IntN(40)-10)})
		}
		slices.SortFunc(answers, slices.Compare)
		want := len(answers) - 2
		totals, counted, ticked := totalsOf(&player.Ask{Number: new(3 * scale), Within: 4 * scale}, answers, true), 0, 0
		for _, bar := range totals.Bars {
			if counted += bar.Count; bar.Right {
				ticked += bar.Count - bar.Wrong
			}
		}
		if !strings.HasPrefix(totals.Summary, fmt.Sprint(ticked, " of ")) || counted != want || totals.Answered != want || len(totals.Bars) > mostBars {
			t.Fatalf("%d answers gave %+v", want, totals)
		}
	}
}

func TestAWildAnswerDoesNotSqueezeTheHistogram(t *testing.T) {
	var answers [][]float64
	for _, v := range []float64{0, 0.1, 0.2, 0.3, 0.3, 0.35, 0.4, 0.45, 0.5, 9999} {
		answers = append(answers, []float64{v})
	}
	totals := totalsOf(&player.Ask{Number: new(0.1 + 0.2)}, answers, true)
	want := "[{under 0.1 1 false 0} {0.1 to under 0.2 1 false 0} {0.2 to under 0.3 1 false 0} {0.3 to under 0.4 3 true 1} " +
		"{0.4 to under 0.5 2 false 0} {0.5 to under 0.6 1 false 0} {0.6 or more 1 false 0}]"
	if got := fmt.Sprint(totals.Bars); got != want || totals.Summary != "2 of 10 right" {
		t.Errorf("got %s, %s", got, totals.Summary)
	}
}

func TestAHistogramFitsAClassThatMostlyAgrees(t *testing.T) {
	answers := slices.Repeat([][]float64{{7}}, 60)
	for v := range 10 {
		answers = append(answers, []float64{float64(v + 2)})
	}
	slices.SortFunc(answers, slices.Compare)
	// The truth is far above every answer, and has no bar until it is told.
	ask, want := &player.Ask{Number: new(50.0)}, "[{2 to under 4 2 false 0} {4 to under 6 2 false 0} {6 to under 8 62 false 0} {8 to under 10 2 false 0} {10 to under 12 2 false 0}"
	for disclosed, last := range map[bool]string{false: "]", true: " {12 or more 0 true 0}]"} {
		if got := fmt.Sprint(totalsOf(ask, answers, disclosed).Bars); got != want+last {
			t.Errorf("got %s", got)
		}
	}
}

func TestLinesAreCountedByTheirAngleToTheBoundary(t *testing.T) {
	// The boundary is the line y = x. The lines are 0°, 0°, 18°, 45° and 90° from it, and the last is no line.
	lines := [][]float64{{0, 0, 1, 1}, {2, 3, 1, 2}, {0, 0, 2, 1}, {0, 0, 1, 0.001}, {0, 0, 1, -1}, {1, 1, 1, 1}}
	ask := &player.Ask{Panel: "plane", Boundary: []float64{1, -1, 0}}
	if open := totalsOf(ask, slices.Clone(lines), false); len(open.Lines) != 5 || open.Bars != nil || strings.Contains(open.CSV, "°") {
		t.Errorf("before the reveal: %+v", open)
	}
	var counts []int
	for _, bar := range totalsOf(ask, lines, true).Bars {
		counts = append(counts, bar.Count)
	}
	if !slices.Equal(counts, []int{2, 1, 1, 1}) {
		t.Errorf("the counts are %v", counts)
	}
}

func TestAQuestionStaysTextInTheTotals(t *testing.T) {
	ask := &player.Ask{Text: "=1+1", Choices: []string{"@a", "-2"}, Question: player.Question{ChoicesHTML: []string{"", ""}}}
	if csv := totalsOf(ask, [][]float64{{1}}, true).CSV; csv != "\ufeffquestion,answer,students,right\n'=1+1,'@a,0,yes\n'=1+1,-2,1,no\n" {
		t.Errorf("got %q", csv)
	}
}
