package lessons

import (
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// What the pictures of all the shapes share. Steps are counted from 0, and shown from 1.

// drawScores draws the chart and gives every measure. Those of the other tasks stay 0.
func (sim *shapesSim) drawScores(f *view.Frame) {
	for _, name := range []string{"training", "negated", "bidirectional", "one_way", "held_out", "right", "unseen", "loop_moved", "output", "holds_good", "length", "carry_match"} {
		f.Measure(name, 0)
	}
	caption := view.Caption{Title: sim.task.scored, Note: sim.task.about, Alt: sim.task.scored + ": the share that is right, against the update."}
	for i, curve := range sim.task.curves {
		series := shapesChart.Series[curve.series]
		caption.Keys = append(caption.Keys, series.Key(view.Percent(sim.scores[i].Last)))
		f.Measure(strings.NewReplacer(" ", "_", "-", "_").Replace(series.Name), sim.scores[i].Last)
	}
	f.Caption("score", caption)
	f.Chart("score", func() view.Chart {
		chart := view.Chart{Top: 100, Series: slices.Repeat([]view.Coords{{}}, len(shapesChart.Series))}
		for i, curve := range sim.task.curves {
			points := stretched(&sim.scores[i], sim.task.stride)
			for point := range slices.Chunk(points, 2) {
				point[1] *= 100
			}
			chart.Series[curve.series] = points
		}
		return chart
	})
}

// shapesTrial is a network's pass over the learner's input.
type shapesTrial struct {
	rnn.Pass
	net   *rnn.Network
	steps int
}

func shapesTry(net *rnn.Network, sample rnn.Sequence) *shapesTrial {
	trial := &shapesTrial{net: net, steps: net.Steps(sample)}
	trial.Forward(net, []rnn.Sequence{sample})
	return trial
}

// outputs returns the first output at each step.
func (trial *shapesTrial) outputs() []float64 {
	outputs := make([]float64, trial.steps)
	for t := range outputs {
		outputs[t] = trial.Output(0, t)[0]
	}
	return outputs
}

// stateRow returns one cell's states. Arrows rise from all but the steps in silent, past some rows.
func (trial *shapesTrial) stateRow(name string, d rnn.Direction, over int, silent []int) view.StripRow {
	heading := view.Later
	if d == rnn.Backwards {
		heading = view.Earlier
	}
	row := view.StripRow{
		Kind: view.StateRow, Name: name, Scale: &view.StripScale{Name: "state h", Low: -1, High: 1},
		Arrows: []view.StripArrows{{Heading: heading, Color: view.Weight}, {Heading: view.Upward, Color: view.Weight, Over: over, Omit: silent}},
	}
	for t := range trial.steps {
		row.Values = append(row.Values, trial.At(d, 0, t).H...)
	}
	return row
}

// strip lays rows out over the trial's steps.
func (trial *shapesTrial) strip(lit int, rows ...view.StripRow) view.Strip {
	return view.Strip{Steps: trial.steps, First: 1, Axis: "step t", Select: "t", Lit: &lit, Rows: rows}
}

// inspected returns the step that the learner chose, or else the usual one.
func (trial *shapesTrial) inspected(s player.Settings, usual int) int {
	if chosen := s.Int("t"); chosen >= 1 && chosen <= trial.steps {
		return chosen - 1
	}
	return usual
}

// sigmoidLine is the read-out of one step, for a network with one sigmoid output.
func (trial *shapesTrial) sigmoidLine(label string, t int) view.Row {
	state, steps := `\mathbf{h}_{@}`, []any{t + 1, t + 1}
	if trial.net.Bidirectional {
		state, steps = `[\mathbf{h}_{@};\mathbf{g}_{@}]`, append(steps, t+1)
	}
	return view.Line(label, `o_{@} = \sigma(\weight{\mathbf{W}_y}`+state+` + \weight{b_y}) = \sigma(@) = @`,
		append(steps, trial.OutputZ(0, t), trial.Output(0, t))...)
}

// softmaxLine is the read-out of one class at one step.
func (trial *shapesTrial) softmaxLine(label string, t, class int) view.Row {
	z, sum := trial.OutputZ(0, t), 0.0
	for _, each := range z {
		sum += math.Exp(each)
	}
	return view.Line(label, `o = e^{z} / \sum\nolimits_j e^{z_j} = e^{@} / @ = @`, z[class], view.Precise(sum, 2), trial.Output(0, t)[class])
}

func shapesTokens(name string, color view.Color, texts []string) view.StripRow {
	return view.StripRow{Kind: view.TokenRow, Name: name, Color: color, Texts: texts, Marks: make([]view.Color, len(texts))}
}

// shapesInputRow is a row of inputs, each with an arrow into the row above.
func shapesInputRow(name string, texts []string) view.StripRow {
	row := shapesTokens(name, view.Input, texts)
	row.Arrows = []view.StripArrows{{Heading: view.Upward, Color: view.Weight}}
	return row
}

// shapesRefuse says why the learner's input cannot be tried, in place of the picture. Training goes on.
func shapesRefuse(f *view.Frame, reason string) {
	f.Strip("strip", view.Strip{Rows: []view.StripRow{}})
	f.Caption("strip", view.Caption{Warning: reason, Alt: reason})
}

var (
	shapesWrongKey   = view.Key{Label: "wrong", Color: view.Error, Dot: true}
	shapesUnknownKey = view.Key{Label: "unknown", Color: view.Gold, Dot: true, Hollow: true}
)

// say starts a sentence with a reminder while the network is untrained.
func (sim *shapesSim) say(format string, args ...any) view.Sentence {
	if sim.updates() == 0 {
		format = "Untrained. " + format
	}
	return view.Say(format, args...)
}
