package lessons

import (
	"fmt"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

const (
	gatesLagSamples = 8    // held-out sequences that the gradient by lag is averaged over
	gatesLearnt     = 0.95 // the accuracy at which a cell is said to remember
	gatesLagFloor   = -16  // the lowest power of ten in the plot of the gradient
)

// gatesRunner is one frame's view of a racing cell, with its gates held as the settings say.
type gatesRunner struct {
	net      *rnn.Network
	held     bool
	accuracy float64
	lags     []float64 // the size of the gradient at each lag, relative to lag 0
}

func (sim *gatesRace) runner(i int, s player.Settings) gatesRunner {
	r := gatesRunner{net: sim.trainers[i].Net.Clone(), accuracy: sim.accuracies[i].Last, lags: make([]float64, sim.lag+1)}
	if r.held = gatesHold(r.net, s); r.held {
		r.accuracy = (&rnn.Trainer{Net: r.net, Loss: nn.CrossEntropy}).Score(sim.heldOut).Accuracy
	}
	// With one output, the error only scales the gradient, so the ratios do not depend on it.
	var pass rnn.Pass
	gatesBackFromOutput(&pass, r.net, nn.CrossEntropy, sim.heldOut[:gatesLagSamples])
	for sample := range gatesLagSamples {
		if sizes := pass.GradientByLag(sample); sizes[0] > 0 {
			nn.AddScaled(r.lags, 1/(gatesLagSamples*sizes[0]), sizes)
		}
	}
	return r
}

func (sim *gatesRace) Draw(f *view.Frame, s player.Settings) {
	f.Label = "Update " + view.Whole(sim.updates())
	gatesHide(f, gatesTraceControls())
	var runners [3]gatesRunner
	for i, cell := range rnn.Cells {
		runners[i] = sim.runner(i, s)
		f.Measure(string(cell)+"_accuracy", runners[i].accuracy)
		f.Measure(string(cell)+"_free_accuracy", sim.accuracies[i].Last)
		f.Measure(string(cell)+"_gradient", runners[i].lags[sim.lag])
	}
	f.Measure("updates", float64(sim.updates()))
	if s.On("inside") {
		sim.drawInside(f, s, runners[slices.Index(rnn.Cells, rnn.Cell(s.Text("cell")))])
		return
	}
	f.Hide("cell", "gradients", "t", "unit", "sample")
	sim.drawAccuracies(f)
	sim.drawLags(f, runners)

	bias := s.Number("bias")
	kept := nn.Sigmoid.At(bias)
	rows := []view.Row{view.Line("Kept, at the start", `\sigma(\weight{@})^{@} = \tint{gold}{@}^{@} = @`,
		view.Short(bias), sim.lag, view.Fixed(kept, 3), sim.lag, view.Precise(math.Pow(kept, float64(sim.lag)), 3))}
	for i, r := range runners {
		series := gatesRacers[i]
		rows = append(rows, view.Line("Gradient, "+series.Name, `\error{G_{@}} / \error{G_0} = `+view.Tint("@", series.Color),
			sim.lag, view.Precise(r.lags[sim.lag], 3)))
	}
	f.Formula("formula", sim.standing(runners), rows...)
}

// standing says who remembers so far.
func (sim *gatesRace) standing(runners [3]gatesRunner) view.Sentence {
	var learnt []any
	var holds view.Sentence
	for i, r := range runners {
		name := gatesCellNames[r.net.Cell]
		if sim.accuracies[i].Last >= gatesLearnt {
			learnt = append(learnt, name)
		}
		if r.held {
			holds = holds.Then(view.Say("With its gates as held, the %s gets %s.", name, view.Percent(r.accuracy)))
		}
	}
	who := fmt.Sprintf([]string{"no cell gets", "only the %s gets", "the %s and the %s get", "the %s, the %s and the %s all get"}[len(learnt)], learnt...)
	return view.Say("After %s, %s %s or more.", view.Count(sim.updates(), "update"), who, view.Percent(gatesLearnt)).Then(holds)
}

func (sim *gatesRace) drawAccuracies(f *view.Frame) {
	caption := view.Caption{Alt: "The share of held-out sequences that each cell gets right, against the number of updates."}
	budget := float64(sim.budget)
	marks, low := []view.Mark{view.Path([]float64{0, 50, budget, 50}).In(view.Muted).Dashed().Sized(0.6)}, 30.0
	marks = append(marks, view.Text("chance", 0.9*budget, 44).In(view.Muted))
	for i, racer := range gatesRacers {
		points := sim.accuracies[i].Points(0)
		for point := range slices.Chunk(points, 2) {
			point[0], point[1] = min(gatesUpdatesInStep*point[0], budget), 100*point[1]
			low = min(low, point[1]-3)
		}
		// The GRU's line is thinner than the LSTM's, so that both show where they coincide.
		width := [...]float64{1, 1.7, 0.8}[i]
		marks = append(marks, view.Path(points).In(racer.Color).Sized(width), view.Dot(points[len(points)-2:]...).In(racer.Color).Sized(0.4+0.4*width))
		caption.Keys = append(caption.Keys, racer.Key(view.Percent(sim.accuracies[i].Last)))
	}
	f.Scene("race", view.Axes{
		X: view.Axis{Name: "update", Min: -0.025 * budget, Max: 1.05 * budget, Whole: true},
		Y: view.Axis{Name: "% right", Min: low, Max: 104},
	}).Add(marks...)
	f.Caption("race", caption)
}

func (sim *gatesRace) drawLags(f *view.Frame, runners [3]gatesRunner) {
	caption := view.Caption{Alt: "The size of the gradient at each lag, relative to lag 0, for each cell on a logarithmic axis."}
	var marks []view.Mark
	low, high := -4.0, 2.0
	for i, r := range runners {
		var points []float64
		for lag, size := range r.lags {
			power := max(math.Log10(size), 3*gatesLagFloor) // so that 0 is drawn too, out of the picture
			points = append(points, float64(lag), power)
			// The ends move four powers at a time, so that the axis seldom jumps during play.
			low, high = min(low, 4*math.Floor(power/4)), max(high, 4*math.Ceil((power-2)/4)+2)
		}
		series := gatesRacers[i]
		marks, caption.Keys = append(marks, view.Path(points).In(series.Color)), append(caption.Keys, series.Key(""))
	}
	f.Scene("lag", view.Axes{
		X: view.Axis{Name: "lag: steps back from the last", Max: 1.03 * float64(sim.lag), Whole: true},
		Y: logPlotAxis("size G, relative to lag 0", max(low, gatesLagFloor), high),
	}).Add(marks...)
	f.Caption("lag", caption)
}

// drawInside shows one cell reading one held-out sequence, with the weights that it has now.
func (sim *gatesRace) drawInside(f *view.Frame, s player.Settings, r gatesRunner) {
	steps := sim.lag + 1
	p := &gatesPicture{
		net: r.net, steps: steps, reached: steps, gradients: s.On("gradients"),
		t: min(max(s.Int("t"), 1), steps) - 1, unit: min(s.Int("unit"), r.net.Hidden) - 1,
	}
	batch := sim.heldOut[s.Int("sample")-1:][:1]
	p.pass.Forward(r.net, batch)
	p.pass.Backward(r.net, nn.CrossEntropy, batch, 0)
	f.Measure("answer", p.pass.Output(0, sim.lag)[0])
	f.Measure("first_state", nn.Norm(p.at(0).H))
	f.Measure("last_state", nn.Norm(p.at(sim.lag).H))
	how := ""
	if r.held {
		how = ", as held,"
	}
	p.draw(f, view.Say("The %s%s gets %s right. Here it answers %s for a target of %s.", gatesCellNames[r.net.Cell], how,
		view.Percent(r.accuracy), view.Fixed(p.pass.Output(0, sim.lag)[0], 3), view.Short(batch[0].T[0])))
}
