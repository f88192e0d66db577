package classroom

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"

	"github.com/hyperplane/hyperplane/internal/spreadsheet"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	mostBars = 8
	// nearDegrees is how far a line may lean from the true boundary and count as right.
	nearDegrees = 10
)

func questionOf(ask *player.Ask) Question {
	q := Question{Kind: "choice", HTML: ask.HTML, ChoicesHTML: ask.ChoicesHTML, Panel: ask.Panel}
	if ask.Number != nil {
		q.Kind = "number"
	} else if ask.Panel != "" {
		q.Kind = "boundary"
	}
	return q
}

func truthOf(ask *player.Ask) *Truth {
	t := &Truth{Low: float64(ask.Answer), High: float64(ask.Answer), Near: ask.Within > 0, ExplainHTML: ask.ExplainHTML}
	if ask.Number != nil {
		// 0.1 + 0.2 must be right as 0.3.
		room := ask.Within + 1e-9*max(1e-9, math.Abs(*ask.Number))
		t.Low, t.High, t.Text = *ask.Number-room, *ask.Number+room, "The answer is "+view.Short(*ask.Number)+"."
	}
	return t
}

func (t *Truth) admits(v float64) bool { return v >= t.Low && v <= t.High }

// total is how many gave one answer, or answers in one range.
type total struct {
	answer string
	count  int
	right  bool
	wrong  int // of the count, in a range that is only partly right
}

// totalsOf counts the answers, which are sorted. It passes over any that do not fit the question.
func totalsOf(ask *player.Ask, answers [][]float64, disclosed bool) *Totals {
	t := new(Totals)
	var totals []total
	switch questionOf(ask).Kind {
	case "choice":
		totals = choiceTotals(ask, answers)
		t.Bars = barsOf(totals, disclosed)
		for i := range t.Bars {
			t.Bars[i].HTML = ask.ChoicesHTML[i]
		}
	case "number":
		var numbers []float64
		for _, answer := range answers {
			if len(answer) == 1 {
				numbers = append(numbers, answer[0]+0)
			}
		}
		totals = numberTotals(numbers, truthOf(ask))
		if t.Bars = barsOf(totals, disclosed); len(totals) > mostBars {
			t.Bars = barsOf(histogram(numbers, ask, disclosed), disclosed)
		}
	default:
		t.Lines = slices.DeleteFunc(answers, func(a []float64) bool { return len(a) != 4 || a[0] == a[2] && a[1] == a[3] })
		totals = []total{{answer: "a line", count: len(t.Lines)}}
		if disclosed {
			totals = angleTotals(t.Lines, ask.Boundary)
			t.Bars = barsOf(totals, true)
		}
	}
	right := 0
	for _, each := range totals {
		if t.Answered += each.count; each.right {
			right += each.count
		}
	}
	if disclosed && t.Answered > 0 {
		t.Summary = fmt.Sprintf("%d of %d %s", right, t.Answered, rightMeans(ask))
	}
	t.CSV = totalsCSV(ask, totals, disclosed)
	return t
}

func rightMeans(ask *player.Ask) string {
	switch {
	case ask.Panel != "":
		return fmt.Sprintf("within %d°", nearDegrees)
	case ask.Within > 0:
		return "within ±" + view.Short(ask.Within)
	default:
		return "right"
	}
}

func choiceTotals(ask *player.Ask, answers [][]float64) []total {
	totals := make([]total, len(ask.Choices))
	for i, choice := range ask.Choices {
		totals[i] = total{answer: choice, right: i == ask.Answer}
		for _, answer := range answers {
			if len(answer) == 1 && answer[0] == float64(i) {
				totals[i].count++
			}
		}
	}
	return totals
}

func numberTotals(sorted []float64, truth *Truth) (totals []total) {
	for i, v := range sorted {
		if i == 0 || v != sorted[i-1] {
			totals = append(totals, total{answer: player.Join(v), right: truth.admits(v)})
		}
		totals[len(totals)-1].count++
	}
	return totals
}

// histogram puts numbers in ranges of one round width. A few wild answers get a range at
// either end, and do not squeeze the rest. A range is right if it holds the truth or a right answer.
func histogram(sorted []float64, ask *player.Ask, disclosed bool) []total {
	low, high := sorted[len(sorted)/10], sorted[len(sorted)-1-len(sorted)/10]
	if low == high { // most agree, so the spread is in the rest
		low, high = sorted[1], sorted[len(sorted)-2]
	}
	// An edge is written with four digits, which must tell it from the next.
	width := roundUp(max((high-low)/(mostBars-3), 1e-3*max(-low, high), 1e-9))
	// The nudge keeps 0.3 out of the range that ends at 3 × 0.1.
	index := func(v float64) float64 { return math.Floor(v/width + 1e-9) }
	first, last := index(low), index(high)
	edge := func(i float64) string { return view.Short(i * width) }
	totals := []total{{answer: "under " + edge(first)}}
	for i := first; i <= last; i++ {
		totals = append(totals, total{answer: edge(i) + " to under " + edge(i+1)})
	}
	totals = append(totals, total{answer: edge(last+1) + " or more"})
	slot := func(v float64) *total { return &totals[int(max(first-1, min(index(v), last+1))-first+1)] }
	truth := truthOf(ask)
	for _, v := range sorted {
		t := slot(v)
		if t.count++; truth.admits(v) {
			t.right = true
		} else {
			t.wrong++
		}
	}
	slot(*ask.Number).right = true
	needless := func(t total) bool { return t.count == 0 && (!t.right || !disclosed) }
	if needless(totals[len(totals)-1]) {
		totals = totals[:len(totals)-1]
	}
	if needless(totals[0]) {
		totals = totals[1:]
	}
	return totals
}

// roundUp returns the least of 1, 2 and 5 times a power of ten that is not under v.
func roundUp(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v {
			return factor * power
		}
	}
	return 10 * power
}

// angleTotals counts lines by their angle to the boundary w·x + b = 0.
func angleTotals(lines [][]float64, boundary []float64) []total {
	limits := []float64{nearDegrees, 20, 45, 90}
	totals := []total{{answer: "0° to 10° off", right: true}}
	for i, limit := range limits[1:] {
		totals = append(totals, total{answer: fmt.Sprintf("%g° to %g° off", limits[i], limit)})
	}
	for _, line := range lines {
		off := math.Abs(90 - nn.Angle([]float64{line[2] - line[0], line[3] - line[1]}, boundary[:2])*180/math.Pi)
		i, _ := slices.BinarySearch(limits[:len(limits)-1], off)
		totals[i].count++
	}
	return totals
}

func barsOf(totals []total, disclosed bool) []Bar {
	bars := make([]Bar, len(totals))
	for i, t := range totals {
		bars[i] = Bar{HTML: html.EscapeString(t.answer), Count: t.count, Right: t.right && disclosed}
		if bars[i].Right {
			bars[i].Wrong = t.wrong
		}
	}
	return bars
}

func totalsCSV(ask *player.Ask, totals []total, disclosed bool) string {
	sheet := spreadsheet.New()
	sheet.Text("question", "answer", "students", "right")
	sheet.EndRow()
	for _, t := range totals {
		right := ""
		if disclosed {
			right = map[bool]string{true: "yes", false: "no"}[t.right]
		}
		sheet.Text(ask.Text, t.answer, strconv.Itoa(t.count), right)
		sheet.EndRow()
	}
	return sheet.String()
}
