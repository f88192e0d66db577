package lessons

import (
	"fmt"
	"math"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/view"
)

// convexityDrawHulls shows the hull of each class, and the evidence for the verdict on them.
func convexityDrawHulls(f *view.Frame, p *points) {
	axes := p.axes()
	if p.set.Measured { // these lie far from the origin, which plays no part here
		axes.X, axes.Y = view.Around(axes.X.Name, p.set.Column(0)), view.Around(axes.Y.Name, p.set.Column(1))
	}
	scene, verdict := f.Scene("plane", axes), p.verdict()
	p.draw(scene)
	corners := p.drawHulls(scene)
	var members [2]int
	for _, s := range p.samples {
		members[s.Class]++
	}

	caption := view.Caption{Keys: p.keys()}
	rows := []view.Row{
		view.Line("Class 1", `\text{points: } \tint{positive}{@}`, members[1]),
		view.Line("Class 0", `\text{points: } \tint{negative}{@}`, members[0]),
	}
	var said string
	switch {
	case len(p.samples) == 0:
		said = noPoints
	case min(corners[0], corners[1]) == 0:
		said = fmt.Sprintf("Class %d has no points, so its hull is empty and meets nothing. Any line that misses the other hull will do.",
			1-p.samples[0].Class)
	case verdict.Separable:
		said = "The hulls do not meet, and this line separates the classes."
		rows = convexityDrawLine(scene, verdict.Plane, p.samples)
	default:
		said = "The pink point is a mix of each class, so it is in both hulls. No line can separate them."
		drawWitness(scene, verdict, p.samples, p.inPlane)
		rows = convexityMixes(verdict, p.samples)
		caption.Keys = append(caption.Keys, view.Key{Label: "mixed from", Color: view.Muted, Dashed: true})
	}
	if corners[0] == 1 || corners[1] == 1 {
		caption.Note = "The hull of a single point is that point."
	}
	caption.Alt = fmt.Sprintf("The hull of class 0 has %s, and that of class 1 has %d. %s", view.Count(corners[0], "corner"), corners[1], said)
	f.Caption("plane", caption)
	f.Formula("numbers", view.Say("%s", said), rows...)
	f.Flag("separable", verdict.Separable)
	f.Measure("corners0", float64(corners[0]))
	f.Measure("corners1", float64(corners[1]))
}

// convexityDrawLine draws a separating line, and returns the scores that prove it one.
func convexityDrawLine(scene *view.Scene, plane perceptron.Neuron, samples []perceptron.Sample) []view.Row {
	length := nn.Norm(plane.W)
	line := perceptron.Neuron{W: scaled(1/length, plane.W), B: plane.B / length}
	scene.Add(view.Boundary(line.W, line.B).Sized(1.3).Labelled("z = 0"))
	nearest := [2]float64{math.Inf(1), math.Inf(1)}
	for _, s := range samples {
		nearest[s.Class] = min(nearest[s.Class], s.Sign()*line.Score(s.X))
	}
	return []view.Row{
		view.Line("Line", `z = \weight{@}\,x_1\ \weight{@}\,x_2\ \weight{@}`, line.W[0], view.Term(line.W[1], 2), view.Term(line.B, 2)),
		view.Line("Class 1", `\text{lowest } z = \tint{positive}{@} > 0`, view.Precise(nearest[1], 2)),
		view.Line("Class 0", `\text{highest } z = \tint{negative}{@} < 0`, view.Precise(-nearest[0], 2)),
	}
}

// convexityMixes writes the point of both hulls as a mix of each class.
func convexityMixes(verdict perceptron.Verdict, samples []perceptron.Sample) []view.Row {
	var rows []view.Row
	for _, class := range []int{1, 0} {
		var terms []string
		var numbers []any
		for i, s := range samples {
			if s.Class == class && verdict.Mix[i] > leastShare {
				terms = append(terms, "@"+view.Vector(2, twoClassColors[class]))
				numbers = append(numbers, view.Precise(verdict.Mix[i], 2), view.Short(s.X[0]), view.Short(s.X[1]))
			}
		}
		rows = append(rows, view.Line(fmt.Sprintf("Class %d", class), strings.Join(terms, " + "), numbers...))
	}
	return append(rows, view.Line("Both give", view.Vector(2, view.Pink), verdict.Witness))
}
