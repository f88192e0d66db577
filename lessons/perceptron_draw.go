package lessons

import (
	"fmt"
	"math"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

func (sim *perceptronSim) Draw(f *view.Frame, s player.Settings) {
	sim = new(*sim)
	if sim.points = sim.points.sliced(f, s); sim.points.table != nil {
		f.Hide("bias", "w")
	}
	t := sim.trainer
	f.Label = sim.position()
	f.Values["w"], f.Values["b"] = typed(t.Neuron.W...), typed(t.Neuron.B)
	sim.points.hideUnused(f)
	if t.Rule.FixedBias {
		f.Hide("b")
	}
	sim.drawPicture(f)
	f.Formula("update", sim.narrate(), sim.formula()...)
	f.Caption("mistakes", view.Caption{
		Keys: []view.Key{{Label: "in all", Value: view.Whole(t.Mistakes), Color: view.Error, Dot: true}},
		Alt:  fmt.Sprintf("%s in %s.", view.Count(t.Mistakes, "mistake"), view.Count(t.Epochs, "finished epoch")),
	})
	f.Chart("mistakes", func() view.Chart {
		bars := sim.History.Points(1)
		if t.Seen > 0 {
			bars = append(bars, float64(t.Epochs+1), float64(t.EpochMistakes))
		}
		return view.Chart{Series: []view.Coords{bars}}
	})

	f.Measure("points", float64(len(sim.points.samples)))
	f.Measure("wrong", float64(t.Neuron.Misclassified(sim.points.samples)))
	f.Measure("mistakes", float64(t.Mistakes))
	f.Measure("miss", float64(sim.Last.Miss))
	f.Measure("closer", sim.closer())
	f.Flag("fixed", sim.Last.Miss != 0 && t.Neuron.Output(sim.sample().X) == sim.sample().Class)
	f.Flag("converged", t.Converged)
	f.Flag("separable", sim.points.verdict().Separable)
}

func (sim *perceptronSim) sample() perceptron.Sample { return sim.points.samples[sim.Last.Index] }

// before returns the neuron as it was before the last step.
func (sim *perceptronSim) before() perceptron.Neuron {
	return perceptron.Neuron{W: sim.Last.W, B: sim.Last.B}
}

// closer returns by how many degrees the last update turned w toward its sample.
func (sim *perceptronSim) closer() float64 {
	if sim.Last.Miss == 0 {
		return 0
	}
	x := sim.sample().X
	if turn := degrees(nn.Angle(sim.before().W, x) - nn.Angle(sim.trainer.Neuron.W, x)); !math.IsNaN(turn) {
		return turn
	}
	return 0
}

func (sim *perceptronSim) position() string {
	t, count := sim.trainer, len(sim.points.samples)
	switch {
	case t.Seen > 0:
		return fmt.Sprintf("Epoch %s · point %d of %d", view.Whole(t.Epochs+1), t.Seen, count)
	case sim.Last.Shown:
		return fmt.Sprintf("Epoch %s · point %d of %d", view.Whole(t.Epochs), count, count)
	default:
		return fmt.Sprintf("Epoch %s · %s", view.Whole(t.Epochs+1), view.Count(count, "point"))
	}
}

func (sim *perceptronSim) drawPicture(f *view.Frame) {
	n, axes, panel := sim.trainer.Neuron, sim.points.axes(), "plane"
	if axes.Z != nil {
		panel = "space"
	}
	scene, shown := f.Scene(panel, axes), sim.points.shown
	sim.points.draw(scene)
	if axes.Z == nil {
		scene.Add(view.Sides(shown(n.W), n.B).Gliding("sides"))
	}
	equation := "w·x + b = 0"
	if sim.trainer.Rule.FixedBias {
		equation = "w·x = 0"
	}
	if sim.Last.Miss != 0 {
		scene.Add(view.Boundary(shown(sim.before().W), sim.Last.B).In(view.Muted).Dashed())
	}
	scene.Add(view.Boundary(shown(n.W), n.B).Gliding("boundary").Labelled(equation).Sized(1.3))

	shrink := max(shrinkToFit(shown(n.W), axes), shrinkToFit(shown(sim.Lowest), axes), shrinkToFit(shown(sim.Highest), axes))
	sim.drawVectors(scene, shrink)
	sim.drawRings(scene)

	caption := view.Caption{
		Keys: sim.points.keys(),
		Alt: fmt.Sprintf("%s, with %d on the wrong side of the boundary. w is (%s) and b is %s.",
			view.Count(len(sim.points.samples), "point"), n.Misclassified(sim.points.samples), typed(n.W...), typed(n.B)),
	}
	if shrink > 1 {
		caption.Note = fmt.Sprintf("w and its updates are drawn at 1/%s of their length.", view.Short(shrink))
	}
	f.Caption(panel, sim.points.captioned(caption, n))
}

// drawVectors draws w and, after a mistake, the sum that made it.
func (sim *perceptronSim) drawVectors(scene *view.Scene, shrink float64) {
	shown := sim.points.shown
	tip := scaled(1/shrink, shown(sim.trainer.Neuron.W))
	origin := make([]float64, len(tip))
	if sim.Last.Miss != 0 {
		oldTip, change := scaled(1/shrink, shown(sim.before().W)), "+ηx"
		if sim.Last.Miss < 0 {
			change = "−ηx"
		}
		scene.Add(
			view.Arrow(origin, shown(sim.sample().X)).In(view.Input).Faded().Labelled("x"),
			view.Arrow(origin, oldTip).In(view.Weight).Faded().Labelled("old w"),
			view.Arrow(oldTip, tip).In(view.Input).Labelled(change).Gliding("change").GrowingFrom(oldTip, oldTip),
		)
	}
	w := view.Arrow(origin, tip).In(view.Weight).Sized(1.4).Labelled("w").Gliding("w")
	if sim.points.table == nil {
		w = w.Dragging(view.Drag{Control: "w", Name: "Weight vector w", Scale: shrink, Snap: 0.1})
	}
	scene.Add(w)
}

func (sim *perceptronSim) drawRings(scene *view.Scene) {
	samples, shown := sim.points.samples, sim.points.shown
	if !sim.Done() {
		scene.Add(view.Ring(shown(samples[sim.trainer.Next(samples)].X)...).In(view.Muted).Dashed().Sized(0.7).Labelled("next"))
	}
	switch {
	case sim.Last.Miss != 0:
		scene.Add(view.Ring(shown(sim.sample().X)...).In(view.Error).Sized(1.2).Labelled("mistake"))
	case sim.Last.Shown && !sim.trainer.Converged:
		scene.Add(view.Ring(shown(sim.sample().X)...).Labelled("right"))
	}
}
