package lessons

import (
	"fmt"
	"math"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

func (sim *adalineSim) Draw(f *view.Frame, s player.Settings) {
	sim = new(*sim)
	sim.adalineProblem = new(*sim.adalineProblem)
	if sim.points = sim.points.sliced(f, s); sim.points.table != nil {
		f.Hide("scale") // a table's inputs always are
	}
	a, bowl := sim.learner, sim.bowl()
	if f.Label = view.Count(a.Epochs, "epoch"); a.Seen > 0 {
		f.Label += " and " + view.Count(a.Seen, "point")
	}
	f.Values["w"], f.Values["b"] = typed(a.Neuron.Vector()[:2]...), typed(a.Neuron.B)
	if sim.points.hideUnused(f); a.Batch == 0 {
		f.Hide("batch")
	}
	sim.drawPlane(f, s.On("race"))
	sim.drawScores(f)
	sim.drawBowl(f, s.Number("zoom"))
	sim.drawCharts(f)
	sim.drawFormulas(f, s.Number("rate"))

	f.Measure("points", float64(len(sim.samples)))
	f.Measure("epochs", float64(a.Epochs))
	f.Measure("error", sim.Errors.Last)
	f.Measure("excess", sim.Errors.Last-bowl.Floor)
	f.Measure("distance", sim.distance())
	f.Measure("limit", bowl.RateLimit())
	f.Measure("wrong", float64(a.Neuron.Misclassified(sim.samples)))
	f.Measure("best_wrong", float64(sim.best().Misclassified(sim.samples)))
	f.Measure("rival_wrong", float64(sim.Rival.Misclassified(sim.samples)))
	f.Flag("separable", sim.points.verdict().Separable)
}

// best returns the least-squares answer to which the present weights lead.
func (sim *adalineSim) best() perceptron.Neuron {
	return perceptron.NeuronOf(sim.bowl().Nearest(sim.learner.Neuron.Vector()))
}

// distance returns how far (w, b) is from that answer.
func (sim *adalineSim) distance() float64 {
	return nn.Norm(plusScaled(sim.learner.Neuron.Vector(), -1, sim.best().Vector()))
}

func (sim *adalineSim) drawPlane(f *view.Frame, race bool) {
	p, n := sim.points, sim.unscaled(sim.learner.Neuron)
	scene := f.Scene("plane", p.closeAxes())
	p.draw(scene)
	scene.Add(view.Sides(p.inPlane(n.W), n.B).Gliding("sides"))
	caption := view.Caption{
		Keys: p.keys(),
		Alt:  fmt.Sprintf("%s, of which ADALINE puts %d on the wrong side.", view.Count(len(p.samples), "point"), n.Misclassified(p.samples)),
	}
	// When the answer is w = 0, as on XOR, rounding must not draw a line.
	if best := sim.best(); nn.Norm(best.W) > 1e-9 && len(p.samples) > 0 {
		scene.Add(p.boundary(sim.unscaled(best), 0).In(view.Gold).Dashed())
		caption.Keys = append(caption.Keys, view.Key{Label: "least squares", Color: view.Gold, Dashed: true})
	} else if len(p.samples) > 0 {
		caption.Note = "The least-squares answer has w = 0, and so no boundary."
	}
	label := "z = 0"
	if race {
		label = "ADALINE"
		scene.Add(p.boundary(sim.unscaled(sim.Rival), 0).In(view.Cyan).Sized(1.3).Labelled("perceptron").Gliding("rival"))
		if v := p.verdict(); !v.Separable {
			scene.Add(witnessDot(p.inPlane(v.Witness)))
		} else if len(p.samples) > 0 {
			scene.Add(p.boundary(v.Plane, 0).In(view.Muted).Dashed().Sized(0.6))
			caption.Keys = append(caption.Keys, view.Key{Label: "widest margin", Color: view.Muted, Dashed: true})
		}
	} else {
		scene.Add(p.boundary(n, 1).In(view.Positive).Sized(0.6).Labelled("z = +1").Gliding("above"),
			p.boundary(n, -1).In(view.Negative).Sized(0.6).Labelled("z = −1").Gliding("below"))
	}
	scene.Add(p.boundary(n, 0).Sized(1.3).Labelled(label).Gliding("boundary"))
	if sim.Sample >= 0 {
		scene.Add(view.Ring(p.inPlane(p.samples[sim.Sample].X)...))
	}
	f.Caption("plane", p.captioned(caption, n))
}

// drawScores sets each sample at its score and target. Its error is the gap to the line, not to the step.
func (sim *adalineSim) drawScores(f *view.Frame) {
	shown, reach := view.Points{At: view.Coords{}}, 2.0
	var gaps []float64
	for _, s := range sim.samples[:min(len(sim.samples), limits.MovablePoints)] {
		z := sim.learner.Neuron.Score(s.X)
		shown.At, shown.Class = append(shown.At, z, s.Sign()), append(shown.Class, s.Class)
		gaps, reach = append(gaps, z, s.Sign(), z, z, math.NaN(), math.NaN()), max(reach, math.Abs(z))
	}
	reach = 1.1 * math.Exp2(math.Ceil(math.Log2(reach)))
	scene := f.Scene("scores", view.Axes{X: view.Span("score z", reach), Y: view.Span("target t", reach)})
	scene.Add(view.Path([]float64{-reach, -1, 0, -1, 0, 1, reach, 1}).In(view.Muted).Dashed().Sized(0.7),
		view.Path(gaps).In(view.Error).Sized(0.6), view.Path([]float64{-reach, -reach, reach, reach}).Sized(0.8).Labelled("t = z"))
	scene.Points(func() view.Points { return shown })
	f.Caption("scores", view.Caption{
		Keys: []view.Key{{Label: "z − t", Color: view.Error}, {Label: "step, as ±1", Color: view.Muted, Dashed: true}},
		Alt:  "Each point's target against its score. A bar shows how far the score is from the target.",
	})
}

func (sim *adalineSim) drawCharts(f *view.Frame) {
	series, floor := adalineErrorChart.Series, sim.bowl().Floor
	least := view.Level(floor)
	if floor < adalineExact {
		least = view.Coords{} // a logarithmic axis has no place for 0
	}
	f.Caption("error", view.Caption{
		Keys: []view.Key{series[0].Key(view.Fixed(sim.Errors.Last, 4)), series[1].Key(view.Fixed(floor, 4))},
		Alt:  fmt.Sprintf("The error is %s, and the least possible is %s.", view.Fixed(sim.Errors.Last, 4), view.Fixed(floor, 4)),
	})
	f.Chart("error", func() view.Chart { return view.Chart{Series: []view.Coords{sim.Errors.Points(0), least}, Log: true} })

	series = adalineRaceChart.Series
	f.Caption("wrong", view.Caption{
		Keys: []view.Key{series[1].Key(view.Fixed(sim.Wrong.Last, 0)), series[0].Key(view.Fixed(sim.RivalWrong.Last, 0))},
		Alt:  fmt.Sprintf("After the last epoch ADALINE had %.0f points wrong, and the perceptron %.0f.", sim.Wrong.Last, sim.RivalWrong.Last),
	})
	f.Chart("wrong", func() view.Chart {
		first := sim.Epochs() + 1 - sim.Wrong.Count
		return view.Chart{Series: []view.Coords{sim.RivalWrong.Points(first), sim.Wrong.Points(first)}}
	})
}

// adalineExact is the error below which a fit counts as exact.
const adalineExact = 1e-20
