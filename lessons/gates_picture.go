package lessons

import (
	"fmt"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// gatesPicture is a cell that has read one sequence, forward and back. Steps and units are
// counted from 0, and shown from 1.
type gatesPicture struct {
	net       *rnn.Network
	pass      rnn.Pass
	steps     int
	reached   int // steps on show, from the first
	t, unit   int // that the circuit and the formula show
	gradients bool
}

func (p *gatesPicture) at(t int) rnn.Values { return p.pass.At(rnn.Forwards, 0, t) }

// own picks out the unit on show. It is 0 for a quantity that the cell does not have.
func (p *gatesPicture) own(units []float64) float64 {
	if len(units) == 0 {
		return 0
	}
	return units[p.unit]
}

// gates returns the cell's gates in the order of its circuit.
func (p *gatesPicture) gates() []rnn.Gate {
	order := []rnn.Gate{rnn.Forget, rnn.Input, rnn.Update, rnn.Reset, rnn.Candidate, rnn.Output}
	return slices.DeleteFunc(order, func(g rnn.Gate) bool { return !slices.Contains(p.net.Cell.Gates(), g) })
}

func (p *gatesPicture) draw(f *view.Frame, sentence view.Sentence) {
	for _, g := range gatesHoldable {
		if !slices.Contains(p.gates(), g) {
			f.Hide(g.String(), "w_"+g.String())
		}
	}
	p.drawCircuit(f)
	p.drawStrip(f)
	if p.gradients {
		f.Formula("formula", sentence, p.backwardRows()...)
	} else {
		f.Formula("formula", sentence, p.forwardRows()...)
	}
}

// row lays a quantity out over time: as bars for one unit, and as heat for more.
// With no scale, it gets one that fits it.
func (p *gatesPicture) row(name string, color view.Color, scale *view.StripScale, of func(rnn.Values) []float64) view.StripRow {
	var values []float64
	for t := range p.steps {
		values = append(values, of(p.at(t))...)
	}
	units := len(values) / p.steps
	if scale == nil {
		if scale = view.ScaleOf(name, values); units == 1 && slices.Min(values) >= 0 {
			scale.Low = 0 // so that each number is close under its bar
		}
	}
	for i := p.reached * units; i < len(values); i++ {
		values[i] = math.NaN()
	}
	row := view.StripRow{Kind: view.HeatRow, Name: name, Color: color, Values: values}
	if units == 1 {
		row = view.NumberRow(view.BarRow, name, color, values, 2)
		if scale.High < 0.05 {
			row.Texts = nil // they would all read about 0, under bars of full height
		}
	}
	row.Scale = scale
	return row
}

func (p *gatesPicture) drawStrip(f *view.Frame) {
	signed := &view.StripScale{Name: "g, h", Low: -1, High: 1}
	if p.net.Cell == rnn.Plain {
		signed.Name = "h"
	}
	x := view.StripRow{
		Kind: view.TokenRow, Name: "x", Color: view.Input,
		Values: make([]float64, p.steps), Texts: make([]string, p.steps), Marks: make([]view.Color, p.steps),
	}
	for t := range p.steps {
		// The inputs are on show before they are read, so that the learner can choose which to mark.
		x.Values[t] = p.at(t).X[0]
		x.Texts[t] = view.Short(x.Values[t])
		if p.at(t).X[1] == 1 {
			x.Marks[t] = view.Ink
		}
	}
	x.Scale = view.ScaleOf("x", x.Values)
	rows := []view.StripRow{x}
	add := func(name string, color view.Color, scale *view.StripScale, of func(rnn.Values) []float64) {
		rows = append(rows, p.row(name, color, scale, of))
	}
	for _, g := range p.gates() {
		style, activity := gatesStyles[g], func(v rnn.Values) []float64 { return v.A[g] }
		switch {
		case p.gradients:
			add("δ_"+style.letter, style.color, nil, func(v rnn.Values) []float64 { return v.Delta[g] })
		case g != rnn.Candidate:
			add(g.String(), style.color, &view.StripScale{Name: style.letter, High: 1, Color: style.color}, activity)
		case p.net.Cell != rnn.Plain:
			add("g", style.color, signed, activity)
		}
	}
	lstm, title := p.net.Cell == rnn.LSTM, "Gates over time"
	if p.gradients {
		title = "Gradients over time"
		if lstm {
			add("∂E/∂c", view.Error, nil, func(v rnn.Values) []float64 { return v.GradC })
		}
		add("∂E/∂h", view.Error, nil, func(v rnn.Values) []float64 { return v.GradH })
	} else {
		if lstm {
			add("c", gatesMemoryColor, nil, func(v rnn.Values) []float64 { return v.C })
		}
		add("h", view.Ink, signed, func(v rnn.Values) []float64 { return v.H })
	}
	caption := view.Caption{
		Title: title, Keys: []view.Key{{Label: "marked", Color: view.Ink, Dot: true}},
		Alt: fmt.Sprintf("%s in the %s, along %s.", title, gatesCellNames[p.net.Cell], view.Count(p.steps, "step")),
	}
	if p.net.Hidden > 1 {
		caption.Note = "A line for each unit, the first on top."
	}
	f.Strip("strip", view.Strip{Steps: p.steps, First: 1, Axis: "step t", Select: "t", Lit: &p.t, Rows: rows})
	f.Caption("strip", caption)
}
