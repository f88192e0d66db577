package lessons

import (
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// What the lessons on one neuron share in handling points with any number of inputs.

var pointsShuffleControl = player.Control{
	Name: "shuffle", Label: "Shuffle each epoch", Help: "Show the points in a new order in each epoch.", Kind: player.Toggle, Default: "off",
}

// inPlane returns the two coordinates at which a vector of inputs is drawn. Every
// point and every normal in the data plane goes through it, so it must be linear.
func (p *points) inPlane(v []float64) []float64 {
	if p.up < 0 {
		return []float64{v[p.across], 0}
	}
	return []float64{v[p.across], v[p.up]}
}

// shown is inPlane, except that three generated features are drawn whole, in a space.
func (p *points) shown(v []float64) []float64 {
	if p.table == nil && p.inputs() == 3 {
		return v
	}
	return p.inPlane(v)
}

// closeAxes are like axes, but leave out the origin if fixed data lies far from it.
func (p *points) closeAxes() view.Axes {
	axes := p.axes()
	if p.table != nil || p.source.Generated || p.source.Name == "draw" || len(p.samples) == 0 {
		return axes
	}
	for i, axis := range []*view.Axis{&axes.X, &axes.Y} {
		values := make([]float64, len(p.samples))
		for j, s := range p.samples {
			values[j] = p.inPlane(s.X)[i]
		}
		low, high := view.Extent(values)
		axis.Min, axis.Max = math.Floor(2*low)/2-0.5, math.Ceil(2*high)/2+0.5
	}
	return axes
}

// boundary returns the line on which a neuron's score is z.
func (p *points) boundary(n perceptron.Neuron, z float64) view.Mark {
	return view.Boundary(p.inPlane(n.W), n.B-z)
}

// oneClass reports whether the points are all of one class.
func (p *points) oneClass() bool {
	return !slices.ContainsFunc(p.samples, func(s perceptron.Sample) bool { return s.Class != p.samples[0].Class })
}

// noPoints is what a formula says of no points.
const noPoints = "There are no points yet. Choose a class under the picture, then click to add some."

// parameterSlots returns the TeX slots of a vector, joined by a separator, and their
// numbers. Of a long vector it shows the first two and the last.
func parameterSlots(v []float64, separator string) (string, []float64) {
	if len(v) > 4 {
		dots := `\ldots `
		if separator == `\\` {
			dots = `\vdots `
		}
		return strings.Join([]string{"@", "@", dots, "@"}, separator), []float64{v[0], v[1], v[len(v)-1]}
	}
	return strings.Repeat("@"+separator, len(v)-1) + "@", v
}

// parameterCut names the first two parameters of (w, b), which the pictures of weight
// space show, and says where the others are held.
func parameterCut(n perceptron.Neuron) (x, y, note string) {
	switch len(n.W) {
	case 1:
		return "w₁", "b", ""
	case 2:
		return "w₁", "w₂", "A slice at b = " + view.Fixed(n.B, 2) + "."
	default:
		return "w₁", "w₂", "A slice at the present b and other weights."
	}
}
