package lessons

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

func (sim *convergenceSim) Draw(f *view.Frame, s player.Settings) {
	sim = new(*sim)
	if sliced := sim.points.sliced(f, s); !sim.lifted || sliced.up < 0 {
		sim.points = sliced
	} else {
		f.Hide("across", "up") // the lift is of the first two inputs
	}
	t, verdict := sim.trainer, sim.verdict()
	f.Label = fmt.Sprintf("%s · %s", view.Count(t.Epochs, "epoch"), view.Count(t.Mistakes, "mistake"))
	sim.points.hideUnused(f)
	if sim.lifted {
		sim.drawSpace(f)
		sim.drawBelow(f)
	} else {
		sim.drawPlane(f)
	}
	sim.drawFormulas(f)
	sim.drawCharts(f)
	sim.drawSqueeze(f)
	sim.drawWeightSpace(f)

	bound := 0.0
	if sim.bounded() {
		bound = verdict.Bound()
	}
	f.Measure("bound", bound)
	f.Measure("points", float64(len(sim.samples)))
	f.Measure("mistakes", float64(t.Mistakes))
	f.Measure("length", sim.Length.Last)
	f.Measure("wrong", sim.Wrong.Last)
	f.Measure("kept", sim.Kept.Last)
	f.Measure("cycle", float64(sim.Cycle))
	f.Flag("both", !sim.points.oneClass())
	f.Flag("converged", t.Converged)
	f.Flag("separable", verdict.Separable)
}

func (sim *convergenceSim) describe() string {
	verdict := "They are not separable: one point lies in both hulls."
	if sim.verdict().Separable {
		verdict = "They are separable."
	}
	return fmt.Sprintf("%s, with %.0f on the wrong side. %s", view.Count(len(sim.samples), "point"), sim.Wrong.Last, verdict)
}

func (sim *convergenceSim) drawPlane(f *view.Frame) {
	p, n := sim.points, sim.trainer.Neuron
	scene := f.Scene("plane", p.closeAxes())
	p.draw(scene)
	caption := view.Caption{Keys: p.keys(), Alt: sim.describe()}
	if len(sim.samples) > 0 {
		scene.Add(view.Sides(p.inPlane(n.W), n.B).Gliding("sides"))
	}
	if sim.bounded() {
		sim.drawMargin(scene)
		caption.Keys = append(caption.Keys, view.Key{Label: "widest margin", Color: view.Gold, Dashed: true})
		caption.Note = "γ and R are measured on the points (x, 1)."
	} else if len(sim.samples) > 0 {
		p.drawHulls(scene)
		drawWitness(scene, sim.verdict(), sim.samples, p.inPlane)
		caption.Note = "Each class is outlined by its convex hull."
	}
	if sim.pocketed {
		scene.Add(p.boundary(sim.Pocket.Best, 0).In(view.Cyan).Sized(1.6).Labelled("pocket"))
	}
	scene.Add(p.boundary(n, 0).Gliding("boundary").Sized(1.3).Labelled("w·x + b = 0"))
	sim.drawMistake(scene, p.inPlane)
	f.Caption("plane", p.captioned(caption, n))
}

// drawMargin draws the evidence that the classes are separable, and the two lengths of the bound.
func (sim *convergenceSim) drawMargin(scene *view.Scene) {
	p, v := sim.points, sim.verdict()
	across := p.inPlane(v.Plane.W)
	band := hullClip(convergenceBox(scene.Axes), perceptron.Neuron{W: across, B: v.Margin + v.Plane.B})
	if band = hullClip(band, perceptron.Neuron{W: scaled(-1, across), B: v.Margin - v.Plane.B}); len(band) > 0 {
		scene.Add(view.Polygon(band...).In(view.Gold).Sized(0.3))
	}
	scene.Add(p.boundary(v.Plane, 0).In(view.Gold).Dashed())
	if p.inputs() > 2 {
		return // two inputs of many show neither which point is furthest nor which touch the band
	}

	origin := []float64{0, 0}
	furthest := p.inPlane(slices.MaxFunc(sim.samples, func(a, b perceptron.Sample) int { return cmp.Compare(nn.Norm(a.X), nn.Norm(b.X)) }).X)
	scene.Add(view.Circle(origin, nn.Norm(furthest)).In(view.Input).Faded().Sized(0.6), view.Arrow(origin, furthest).In(view.Input).Sized(0.8).Labelled("R"))
	label := "γ"
	for _, s := range sim.samples {
		if s.Sign()*v.Plane.Score(s.X) < v.Margin*(1+1e-6) {
			scene.Add(view.Ring(p.inPlane(s.X)...).In(view.Gold).Sized(0.85).Labelled(label))
			label = ""
		}
	}
}

func (sim *convergenceSim) drawMistake(scene *view.Scene, show func([]float64) []float64) {
	if sim.Missed >= 0 {
		scene.Add(view.Ring(show(sim.samples[sim.Missed].X)...).In(view.Error).Sized(1.2).Labelled("mistake"))
	}
}

// inSpace returns where a lifted vector is drawn: over its place in the plane, at the height of its product.
func (sim *convergenceSim) inSpace(v []float64) []float64 {
	return append(sim.points.inPlane(v), v[len(v)-1])
}

func (sim *convergenceSim) drawSpace(f *view.Frame) {
	shown, heights := view.Points{At: view.Coords{}}, []float64{0}
	for _, s := range thinned(sim.samples, len(sim.samples)) {
		shown.At, shown.Class = append(shown.At, sim.inSpace(s.X)...), append(shown.Class, s.Class)
		heights = append(heights, s.X[len(s.X)-1])
	}
	low, high := view.Extent(heights)
	axes := sim.points.closeAxes()
	axes.Z, axes.Equal = &view.Axis{Name: "x₁x₂", Min: math.Floor(low) - 0.5, Max: math.Ceil(high) + 0.5}, false
	axes.Eye = &view.Eye{Turn: 0.7, Tilt: 0.08} // nearly along the plane that separates XOR
	scene := f.Scene("space", axes)
	scene.Points(func() view.Points { return shown })
	plane := func(n perceptron.Neuron) view.Mark { return view.Boundary(sim.inSpace(n.W), n.B) }
	keys := append(sim.points.keys(), view.Key{Label: "learned", Color: view.Ink})
	if sim.bounded() {
		scene.Add(plane(sim.verdict().Plane).In(view.Gold).Dashed())
		keys = append(keys, view.Key{Label: "widest margin", Color: view.Gold, Dashed: true})
	} else if len(sim.samples) > 0 {
		drawWitness(scene, sim.verdict(), sim.samples, sim.inSpace)
	}
	if sim.pocketed {
		scene.Add(plane(sim.Pocket.Best).In(view.Cyan).Dashed().Labelled("pocket"))
	}
	scene.Add(plane(sim.trainer.Neuron).Gliding("boundary"))
	sim.drawMistake(scene, sim.inSpace)
	caption := view.Caption{Keys: keys, Alt: "The points, each raised to the height x₁x₂. " + sim.describe()}
	if table := sim.points.table; table != nil {
		caption.Note = "x₁ and x₂ are the first two inputs, scaled. " + tableNote(table.problem.Set, "the mean")
	}
	f.Caption("space", caption)
}

// drawBelow shows the lifted neuron's answer for every point of the plane, where its boundary is a curve.
func (sim *convergenceSim) drawBelow(f *view.Frame) {
	const side = 64
	axes, w, b := sim.points.closeAxes(), sim.inSpace(sim.trainer.Neuron.W), sim.trainer.Neuron.B
	scene := f.Scene("below", axes)
	sim.points.draw(scene)
	scene.Field(func() view.Field {
		var scores []float64
		for x := range slices.Chunk(view.Grid(axes.X, axes.Y, side), 2) {
			scores = append(scores, nn.Dot(w, []float64{x[0], x[1], x[0] * x[1]})+b)
		}
		low, high := view.Extent(scores)
		reach := cmp.Or(max(-low, high), 1)
		return view.Field{Maps: view.Quantize(scores, side, -reach, 0, reach), Name: "z"}
	})
	scene.Add(view.Path(liftedBoundary(w, b, axes)).Sized(1.3))
	f.Caption("below", view.Caption{Alt: "The original points, over the score of the lifted neuron. Its boundary is a curve."})
}

// liftedBoundary traces w₁x₁ + w₂x₂ + w₃x₁x₂ + b = 0 exactly, where a field's contour would be ragged. It solves
// for x₂ where the curve is shallow, and for x₁ where it is steep, so that no stretch crosses an asymptote.
func liftedBoundary(w []float64, b float64, axes view.Axes) (points []float64) {
	const samples, steepest = 97, 2
	for along, axis := range []view.Axis{axes.X, axes.Y} {
		other := 1 - along
		for i := range samples {
			var x [2]float64
			x[along] = axis.At(float64(i) / (samples - 1))
			across := w[other] + w[2]*x[along]
			x[other] = -(w[along]*x[along] + b) / across
			span := []view.Axis{axes.X, axes.Y}[other]
			if !(math.Abs(w[along]+w[2]*x[other]) < steepest*math.Abs(across)) || x[other] < span.Min || x[other] > span.Max {
				x[other] = math.NaN()
			}
			points = append(points, x[:]...)
		}
		points = append(points, math.NaN(), math.NaN())
	}
	return points
}

func (sim *convergenceSim) drawCharts(f *view.Frame) {
	mistakes, series := sim.trainer.Mistakes, convergenceMistakesChart.Series
	keys, level, tall := []view.Key{series[0].Key(view.Whole(mistakes))}, view.Coords{}, false
	if sim.bounded() {
		bound := sim.verdict().Bound()
		keys, level, tall = append(keys, series[1].Key(view.Fixed(bound, 1))), view.Level(bound), bound > 300
	}
	f.Caption("mistakes", view.Caption{Keys: keys, Alt: view.Count(mistakes, "mistake") + " so far."})
	f.Chart("mistakes", func() view.Chart { return view.Chart{Series: []view.Coords{sim.Totals.Points(0), level}, Log: tall} })

	series = convergenceWrongChart.Series
	keys = []view.Key{series[0].Key(view.Fixed(sim.Wrong.Last, 0))}
	if sim.pocketed {
		keys = append(keys, series[1].Key(view.Whole(sim.Pocket.Wrong)))
	}
	f.Caption("wrong", view.Caption{Keys: keys, Alt: fmt.Sprintf("The latest weights get %.0f points wrong.", sim.Wrong.Last)})
	f.Chart("wrong", func() view.Chart {
		kept := view.Coords{}
		if sim.pocketed {
			kept = sim.Kept.Points(0)
		}
		return view.Chart{Series: []view.Coords{sim.Wrong.Points(0), kept}}
	})
}
