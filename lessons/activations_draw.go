package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	curveReach = 6
	// flatSlope is the slope below which this lesson calls a curve flat.
	flatSlope = 0.05
)

// shownNeuron is a neuron that is on show, with its curve.
type shownNeuron struct {
	curve
	*learner
}

func (n shownNeuron) z(x float64) float64 { return n.trainer.Net.Params[0]*x + n.trainer.Net.Params[1] }

// flat counts the samples that are on a flat part of the curve.
func (n shownNeuron) flat() int {
	count := 0
	for _, x := range activationInputs {
		if math.Abs(n.f.Slope(n.z(x))) < flatSlope {
			count++
		}
	}
	return count
}

func (sim *activationsSim) Draw(f *view.Frame, s player.Settings) {
	var shown []shownNeuron
	for i, c := range curves {
		n := shownNeuron{c, &sim.neurons[i]}
		name := strings.ReplaceAll(string(c.f), "-", "_")
		f.Measure(name+"_error", n.History.Last)
		f.Measure(name+"_slope", c.f.Slope(s.Number("z")))
		f.Measure(name+"_flat", float64(n.flat()))
		if slices.Contains(s.Chosen("show"), string(c.f)) {
			shown = append(shown, n)
		}
	}
	f.Label = "Epoch " + view.Whole(sim.neurons[0].trainer.Epochs)
	drawCurves(f, shown, s)
	drawValues(f, shown, s.Number("z"))
	drawFit(f, shown)
	drawOutputs(f, shown)
	drawUpdates(f, shown)
	drawErrors(f, shown)
	drawStack(f, s)
}

// graph draws g over an axis, leaving a gap at 0 if it jumps there.
func (c curve) graph(axis view.Axis, g func(float64) float64, jumps bool) view.Mark {
	const samples = 97
	mark := view.Curve(axis, samples, g)
	if jumps {
		const justAbove = 1e-9
		mark = view.Path([]float64{axis.Min, g(axis.Min), 0, g(0), 0, math.NaN(), justAbove, g(justAbove), axis.Max, g(axis.Max)})
	}
	mark.Dash = c.Dashed
	return mark.In(c.Color).Sized(1.2)
}

func (c curve) kinked() bool { return c.f == nn.ReLU || c.f == nn.LeakyReLU }

func drawCurves(f *view.Frame, shown []shownNeuron, s player.Settings) {
	axis, z := view.Span("z", curveReach), s.Number("z")
	// Two axes serve: a short one for the bounded curves, and a tall one for the rest.
	// That holds the samples where they start, with room above for the probe, and stands still during a run.
	top := 1.3
	if slices.ContainsFunc(shown, func(n shownNeuron) bool { return n.f.At(curveReach) > 1 }) {
		highest := math.Abs(s.Number("w"))*slices.Max(activationInputs) + s.Number("b")
		top = max(3.7, 1.25*min(highest, curveReach))
	}
	values := f.Scene("curves", view.Axes{X: axis, Y: view.Axis{Name: "a = f(z)", Min: -1.3, Max: top}})
	slopes := f.Scene("slopes", view.Axes{X: axis, Y: view.Axis{Name: "f′(z)", Min: -0.2, Max: 1.2}})
	for _, scene := range []*view.Scene{values, slopes} {
		scene.Add(view.Boundary([]float64{1, 0}, -z).In(view.Input).Dashed().Sized(0.6))
	}
	var keys []view.Key
	for _, n := range shown {
		keys = append(keys, n.Key(""))
		graph := n.graph(axis, n.f.At, n.f == nn.Step)
		if len(shown) <= 4 { // more names would crowd one another
			graph = graph.Labelled(n.Name)
		}
		values.Add(graph)
		slopes.Add(n.graph(axis, n.f.Slope, n.kinked()))
	}
	for _, n := range shown {
		const reach = 1.2
		a, slope := n.f.At(z), n.f.Slope(z)
		values.Add(view.Path([]float64{z - reach, a - reach*slope, z + reach, a + reach*slope}).Sized(0.6),
			view.Ring(z, a).In(n.Color).Sized(0.6))
		slopes.Add(view.Ring(z, slope).In(n.Color).Sized(0.6))
		var onCurve, onSlope []float64
		for _, x := range activationInputs {
			onCurve, onSlope = append(onCurve, n.z(x), n.f.At(n.z(x))), append(onSlope, n.z(x), n.f.Slope(n.z(x)))
		}
		values.Add(view.Dots(onCurve).In(n.Color).Gliding(n.Name))
		slopes.Add(view.Dots(onSlope).In(n.Color).Gliding(n.Name))
	}
	values.Add(view.Dot(z, values.Axes.Y.At(0.93)).In(view.Input).Labelled("z = " + view.Fixed(z, 2)).
		Dragging(view.Drag{Control: "z", Name: "Probe z", Only: "x", Snap: 0.05, Limit: curveReach}))
	f.Caption("curves", view.Caption{
		Keys: append(keys, view.Key{Label: "samples", Color: view.Muted, Dot: true}),
		Alt:  "The activation curves, with tangents at z = " + view.Fixed(z, 2) + " and a dot for each sample.",
	})
	if len(shown) == 1 {
		keys = nil // the picture above names it
	}
	f.Caption("slopes", view.Caption{Keys: keys, Alt: "The derivative of each curve, with a dot for each sample."})
}

func drawValues(f *view.Frame, shown []shownNeuron, z float64) {
	var rows []view.Row
	var flat []string
	for _, n := range shown {
		slope := n.f.Slope(z)
		rows = append(rows, view.Line(n.Name,
			`f(\input{@}) = `+view.Tint("@", n.Color)+`,\;\; f' = `+view.Tint("@", n.Color),
			z, view.Fixed(n.f.At(z), 3), view.Precise(slope, 3)))
		if math.Abs(slope) < flatSlope {
			flat = append(flat, n.Name)
		}
	}
	sentence := view.Say(`Every curve on show slopes here, so a change in $z$ changes each output.`)
	switch {
	case z == 0 && slices.ContainsFunc(shown, func(n shownNeuron) bool { return n.kinked() || n.f == nn.Step }):
		sentence = view.Say(`A corner or a jump has no derivative. At $z = 0$ the slope from the left is used.`)
	case len(flat) > 0:
		sentence = view.Say(`Flat here, with a slope under %s: %s.`, view.Short(flatSlope), strings.Join(flat, ", "))
	}
	f.Formula("values", sentence, rows...)
}

func drawFit(f *view.Frame, shown []shownNeuron) {
	axis := view.Span("x", 2.3)
	var heights []float64
	for _, n := range shown {
		heights = append(heights, n.f.At(-curveReach), n.f.At(4))
	}
	scene := f.Scene("fit", view.Axes{X: axis, Y: view.Around("o = f(wx + b)", heights)})
	for _, n := range shown {
		const samples = 93
		output := view.Curve(axis, samples, func(x float64) float64 { return n.f.At(n.z(x)) })
		output.Dash = n.Dashed
		scene.Add(output.In(n.Color).Sized(1.2).Gliding(n.Name))
		for i, x := range activationInputs {
			scene.Add(view.Ring(x, n.targets[i]).In(n.Color).Sized(0.45))
		}
	}
	f.Caption("fit", view.Caption{
		Keys: []view.Key{{Label: "output o", Color: view.Muted}, {Label: "targets t", Color: view.Muted, Dot: true, Hollow: true}},
		Alt:  "Each neuron's output against its input x, with the nine targets that it should pass through.",
	})
}

// drawOutputs writes each neuron as the function that drawFit plots.
func drawOutputs(f *view.Frame, shown []shownNeuron) {
	rows := []view.Row{view.Line("Error", `\error{E} = \text{mean of } \tfrac12 (o - t)^2`)}
	for _, n := range shown {
		w, b := n.trainer.Net.Params[0], n.trainer.Net.Params[1]
		rows = append(rows, view.Line(n.Name, `o = f(\weight{@}\,\input{x}\;\weight{@}),\;\; \error{E = @}`, w, view.Term(b, 2), view.Precise(n.History.Last, 4)))
	}
	first := shown[0]
	said := view.Say(`With $\weight{w} = 0$, the %s neuron gives every input the same output.`, first.Name)
	if w := first.trainer.Net.Params[0]; w != 0 {
		said = view.Say(`The %s neuron has $z = 0$ at an input of %s.`, first.Name, view.Fixed(-first.z(0)/w, 2))
	}
	f.Formula("outputs", said, rows...)
}

func drawUpdates(f *view.Frame, shown []shownNeuron) {
	rows := []view.Row{view.Line("Rule", `\Delta\weight{w} = -\eta\operatorname{mean}\bigl(\error{(o - t)}\,f'(z)\,\input{x}\bigr)`)}
	var counts []string
	for _, n := range shown {
		w, b := n.trainer.Net.Params[0], n.trainer.Net.Params[1]
		row := view.Line(n.Name, `\weight{w} = \weight{@},\;\; \b = \weight{@}`, w, b)
		if n.trainer.Epochs > 0 {
			row = view.Line(n.Name, `\Delta\weight{w} = @,\; \weight{w} = \weight{@},\; \b = \weight{@}`,
				view.Precise(w-n.Before[0], 4), w, b)
		}
		rows, counts = append(rows, row), append(counts, fmt.Sprintf("%d for %s", n.flat(), n.Name))
	}
	f.Formula("updates", view.Say("Samples on a flat part (out of %d): %s.", len(activationInputs), strings.Join(counts, ", ")), rows...)
}

func drawErrors(f *view.Frame, shown []shownNeuron) {
	caption := view.Caption{Alt: "Each neuron's squared error against the epoch."}
	for _, n := range shown {
		caption.Keys = append(caption.Keys, n.Key(view.Fixed(n.History.Last, 3)))
	}
	f.Caption("error", caption)
	f.Chart("error", func() view.Chart {
		chart := view.Chart{Series: make([]view.Coords, len(curves))}
		for _, n := range shown {
			chart.Series[slices.Index(curves, n.curve)] = n.History.Points(0)
		}
		return chart
	})
}
