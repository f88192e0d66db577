package lessons

import (
	"math"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// gatesSlot is a slot for a gate's value, in its colour.
func gatesSlot(g rnn.Gate) string { return view.Tint("@", gatesStyles[g].color) }

// gatesFactor writes a number that follows a sign.
func gatesFactor(v float64) string { return view.Factor(view.Fixed(v, 2)) }

// gatesSmall writes a gradient, which may be tiny.
func gatesSmall(v float64) string {
	if math.Abs(v) < 0.01 {
		return view.Precise(v, 2)
	}
	return view.Fixed(v, 3)
}

// recurrent returns the unit's entry of Wh hₜ₋₁ for a gate.
func (p *gatesPicture) recurrent(g rnn.Gate) float64 {
	wh := p.net.GateWeights(p.net.Params, rnn.Forwards, g).Wh
	return nn.Dot(wh[p.unit*p.net.Hidden:][:p.net.Hidden], p.at(p.t).LastH)
}

// gateRow shows a gate as Wx x + Wh h + b. With one unit, the weights themselves fit.
func (p *gatesPicture) gateRow(g rnn.Gate) view.Row {
	v, w, style := p.at(p.t), p.net.GateWeights(p.net.Params, rnn.Forwards, g), gatesStyles[g]
	label, name, function := g.String(), view.Tint(style.letter, style.color), `\sigma`
	if g == rnn.Candidate {
		function = `\tanh`
	}
	if p.net.Cell == rnn.Plain {
		label, name = "state", "h"
	}
	if hold := p.net.Held[g]; hold != rnn.Free {
		return view.Line(label, name+` = `+gatesSlot(g)+`\quad\text{held `+gatesHolds[hold]+`}`, p.own(v.A[g]))
	}
	reset := ""
	if p.net.Cell == rnn.GRU && g == rnn.Candidate {
		reset = gatesStyles[rnn.Reset].letter
	}
	start, end := name+` = `+function+`(`, `\;\weight{@}) = `+gatesSlot(g)
	if p.net.Hidden == 1 {
		state := `\weight{@}` + view.Tint(reset, gatesStyles[rnn.Reset].color) + `h_{t-1}`
		return view.Line(label, start+`\weight{@}\input{x}\;\weight{@}\input{m}\;`+state+end,
			gatesWeight(w.Wx[0]), gatesTerm(w.Wx[1]), gatesTerm(w.Wh[0]), gatesTerm(w.B[0]), p.own(v.A[g]))
	}
	state, numbers := `@`, []string{view.Term(p.recurrent(g), 2)}
	if reset != "" {
		state, numbers = state+`\cdot `+gatesSlot(rnn.Reset), append(numbers, view.Fixed(p.own(v.A[rnn.Reset]), 2))
	}
	return view.Line(label, start+`\input{@}\;`+state+end,
		nn.Dot(w.Wx[gatesInputs*p.unit:][:gatesInputs], v.X), numbers, view.Term(p.own(w.B), 2), p.own(v.A[g]))
}

// gatesWeight writes a weight with at most two decimals, and none that it does not need.
func gatesWeight(w float64) string { return view.Short(math.Round(100*w) / 100) }

// gatesTerm writes a weight with its sign set apart, to continue a sum.
func gatesTerm(w float64) string {
	return strings.TrimSuffix(strings.TrimRight(view.Term(w, 2), "0"), ".")
}

func (p *gatesPicture) forwardRows() (rows []view.Row) {
	for _, g := range p.gates() {
		rows = append(rows, p.gateRow(g))
	}
	v, memory := p.at(p.t), view.Tint("@", gatesMemoryColor)
	a := func(g rnn.Gate) float64 { return p.own(v.A[g]) }
	fresh := `\cdot ` + gatesSlot(rnn.Candidate)
	switch p.net.Cell {
	case rnn.LSTM:
		rows = append(rows,
			view.Line("memory", view.Tint("c", gatesMemoryColor)+` = `+gatesSlot(rnn.Forget)+`\cdot `+memory+` + `+gatesSlot(rnn.Input)+fresh+` = `+memory,
				a(rnn.Forget), gatesFactor(p.own(v.LastC)), a(rnn.Input), gatesFactor(a(rnn.Candidate)), p.own(v.C)),
			view.Line("state", `h = `+gatesSlot(rnn.Output)+`\cdot\tanh(`+memory+`) = @`, a(rnn.Output), p.own(v.C), p.own(v.H)))
	case rnn.GRU:
		rows = append(rows, view.Line("state", `h = `+gatesSlot(rnn.Update)+`\cdot @ + `+gatesSlot(rnn.Update)+fresh+` = @`,
			a(rnn.Update), gatesFactor(p.own(v.LastH)), 1-a(rnn.Update), gatesFactor(a(rnn.Candidate)), p.own(v.H)))
	case rnn.Plain:
	}
	return rows
}

// chain returns the gradient of the state or memory that a gate acts on, and what the gate is
// multiplied by on its way there. Their product is ∂E/∂(the gate).
func (p *gatesPicture) chain(g rnn.Gate) (gradient, factor float64) {
	v := p.at(p.t)
	gradC, gradH := p.own(v.GradC), p.own(v.GradH)
	switch {
	case g == rnn.Forget:
		return gradC, p.own(v.LastC)
	case g == rnn.Input:
		return gradC, p.own(v.A[rnn.Candidate])
	case g == rnn.Output:
		return gradH, math.Tanh(p.own(v.C))
	case g == rnn.Update:
		return gradH, p.own(v.LastH) - p.own(v.A[rnn.Candidate])
	case g == rnn.Reset:
		return p.own(v.Delta[rnn.Candidate]), p.recurrent(rnn.Candidate)
	case p.net.Cell == rnn.LSTM:
		return gradC, p.own(v.A[rnn.Input])
	default: // the candidate of a GRU or, with no update gate, of a plain cell
		return gradH, 1 - p.own(v.A[rnn.Update])
	}
}

// backwardRows show each δ as a gradient, times a factor, times the slope of the gate's activation.
func (p *gatesPicture) backwardRows() (rows []view.Row) {
	v := p.at(p.t)
	for _, g := range p.gates() {
		f := nn.Sigmoid
		if g == rnn.Candidate {
			f = nn.Tanh
		}
		slope := f.Slope(p.own(v.Z[g]))
		if p.net.Held[g] != rnn.Free {
			slope = 0
		}
		gradient, factor := p.chain(g)
		rows = append(rows, view.Line("", `\error{\delta_`+gatesStyles[g].letter+`} = \error{@}\cdot @\cdot `+gatesSlot(g)+` = \error{@}`,
			gatesSmall(gradient), view.Factor(view.Fixed(factor, 3)), view.Fixed(slope, 3), gatesSmall(p.own(v.Delta[g]))))
	}
	if keeper, gradient, ok := p.keeper(); ok {
		a := p.own(v.A[keeper])
		rows = append(rows, view.Line("", `\text{passed back: }\error{@}\cdot `+gatesSlot(keeper)+` = \error{@}`, gatesSmall(gradient), a, gatesSmall(gradient*a)))
	}
	return rows
}

// keeper returns the gate that keeps the old memory or state, and the gradient that comes back to it.
func (p *gatesPicture) keeper() (g rnn.Gate, gradient float64, ok bool) {
	if g = rnn.Update; p.net.Cell == rnn.LSTM {
		g = rnn.Forget
	}
	gradient, _ = p.chain(g)
	return g, gradient, p.net.Cell != rnn.Plain
}

// sentence says what the step on show did.
func (p *gatesPicture) sentence() view.Sentence {
	v := p.at(p.t)
	share := func(g rnn.Gate) string { return view.Percent(p.own(v.A[g])) }
	keeper, _, gated := p.keeper()
	switch {
	case !gated:
		return view.Say("With no gates, step %d sends the whole state through a weight and tanh.", p.t+1)
	case p.gradients:
		return view.Say("The %s gate passes %s of the gradient straight back.", keeper, share(keeper))
	case p.net.Cell == rnn.LSTM:
		return view.Say("It keeps %s of the memory and writes %s of $g$.", share(keeper), share(rnn.Input))
	default:
		return view.Say("It keeps %s of the state. The rest comes from $g$.", share(keeper))
	}
}
