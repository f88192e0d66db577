package lessons

import (
	"fmt"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// The lines of the sheet that every cell's circuit is drawn on.
const (
	gatesSheetWidth, gatesSheetHeight = 26, 15
	gatesLeft, gatesRight             = 1.65, 24.35 // the terminals
	gatesTop                          = 1.3         // the line that carries the memory
	gatesBoxes                        = 8.9
	gatesStateBus, gatesInputBus      = 11.7, 13.9
	gatesPin                          = 0.7 // from a box's centre to each of its two inputs
)

// gatesNoGradient stands in for a gradient of 0 as a divisor.
const gatesNoGradient = 1e-300

// gatesCircuit draws one unit of a cell at one step. On the way back its wires turn round, and its
// numbers are gradients.
type gatesCircuit struct {
	*gatesPicture
	view.Circuit
	v rnn.Values
}

func (p *gatesPicture) drawCircuit(f *view.Frame) {
	c := gatesCircuit{gatesPicture: p, Circuit: view.Circuit{Width: gatesSheetWidth, Height: gatesSheetHeight}, v: p.at(p.t)}
	caption := view.Caption{Title: fmt.Sprintf("%s, t = %d", gatesCellNames[p.net.Cell], p.t+1)}
	switch p.net.Cell {
	case rnn.LSTM:
		c.lstm()
		caption.Keys = []view.Key{{Label: "memory", Color: gatesMemoryColor}}
	case rnn.GRU:
		c.gru()
	case rnn.Plain:
		c.plain()
	}
	if p.net.Hidden > 1 {
		caption.Title += fmt.Sprintf(", unit %d", p.unit+1)
	}
	caption.Keys = append(caption.Keys, view.Key{Label: "state", Color: view.Ink}, view.Key{Label: "input", Color: view.Input})
	if p.gradients {
		caption.Keys = []view.Key{{Label: "gradient of E", Color: view.Error}}
		if unit := c.gradientUnit(); unit != 1 {
			caption.Keys[0].Label, caption.Keys[0].Value = "gradient, in units of", view.Short(unit)
		}
	}
	caption.Alt = caption.Title + ", as a circuit. The formulas give its numbers."
	f.Circuit("circuit", c.Circuit)
	f.Caption("circuit", caption)
}

// gatesSignal is what a wire carries: a value forward, and its gradient back.
type gatesSignal struct {
	name            string
	color           view.Color
	value, gradient float64
}

func (c *gatesCircuit) text(s gatesSignal) (text string, color view.Color) {
	if c.gradients {
		return view.Fixed(s.gradient/c.gradientUnit(), 2), view.Error
	}
	return view.Fixed(s.value, 2), s.color
}

func (c *gatesCircuit) wire(s gatesSignal, at ...float64) {
	w := view.Wire{At: at, Color: s.color, Strength: min(math.Abs(s.value), 1)}
	if c.gradients {
		points := slices.Collect(slices.Chunk(at, 2))
		slices.Reverse(points)
		w = view.Wire{At: slices.Concat(points...), Color: view.Error, Strength: min(math.Abs(s.gradient)/c.fullGradient(), 1)}
	}
	c.Wires = append(c.Wires, w)
}

// fullGradient is the gradient of a wire of full width: the larger of the state's and the memory's.
func (c *gatesCircuit) fullGradient() float64 {
	return max(math.Abs(c.own(c.v.GradH)), math.Abs(c.own(c.v.GradC)), gatesNoGradient)
}

// gradientUnit is the power of ten that the circuit counts gradients in, which keeps its tags short.
func (c *gatesCircuit) gradientUnit() float64 {
	full := c.fullGradient()
	if full == gatesNoGradient || full >= 0.1 && full < 10 {
		return 1
	}
	return math.Pow10(int(math.Floor(math.Log10(full))))
}

func (c *gatesCircuit) tag(s gatesSignal, x, y float64) {
	b := view.Block{Kind: view.TagBlock, X: x, Y: y, Name: s.name}
	if b.Text, b.Color = c.text(s); c.gradients {
		b.Name = "" // the number is not the value of that name
	}
	c.Blocks = append(c.Blocks, b)
}

func (c *gatesCircuit) terminal(s gatesSignal, x, y float64) {
	b := view.Block{Kind: view.TerminalBlock, X: x, Y: y, Width: 3.2, Name: s.name}
	if b.Text, b.Color = c.text(s); c.gradients {
		b.Name = "∂E/∂" + s.name[:1] // there is no room for the step
	}
	c.Blocks = append(c.Blocks, b)
}

func (c *gatesCircuit) operator(sign string, x, y float64) {
	c.Blocks = append(c.Blocks, view.Block{Kind: view.OperatorBlock, X: x, Y: y, Text: sign})
}

func (c *gatesCircuit) joint(s gatesSignal, x, y float64) {
	_, color := c.text(s)
	c.Blocks = append(c.Blocks, view.Block{Kind: view.JointBlock, X: x, Y: y, Color: color})
}

// gate draws a gate's box, which a click takes to its next hold, and returns its output.
func (c *gatesCircuit) gate(g rnn.Gate, x float64) gatesSignal {
	gradient, factor := c.chain(g)
	s := gatesSignal{gatesStyles[g].letter, gatesStyles[g].color, c.own(c.v.A[g]), gradient * factor}
	b := view.Block{Kind: view.BoxBlock, X: x, Y: gatesBoxes, Width: 3.9, Name: g.String(), Text: "tanh", Color: s.color}
	if hold := c.net.Held[g]; g != rnn.Candidate {
		b.Text, b.Level = "σ", s.value
		b.Pick = &view.Pick{Control: g.String(), Value: gatesHolds[(int(hold)+1)%len(gatesHolds)]}
		if hold != rnn.Free {
			b.Text, b.Dashed = gatesHolds[hold], true
		}
	}
	if c.net.Cell == rnn.Plain {
		b.Name = "layer"
	}
	c.Blocks = append(c.Blocks, b)
	return s
}

// lastState returns hₜ₋₁. Its gradient is the sum of Whᵀ δ over the gates, and of what an update gate passes back.
func (c *gatesCircuit) lastState() gatesSignal {
	s := gatesSignal{"h_t−1", view.Ink, c.own(c.v.LastH), c.own(c.v.A[rnn.Update]) * c.own(c.v.GradH)}
	for _, g := range c.gates() {
		wh := c.net.GateWeights(c.net.Params, rnn.Forwards, g).Wh
		for j, delta := range c.v.Delta[g] {
			if c.net.Cell == rnn.GRU && g == rnn.Candidate {
				delta *= c.v.A[rnn.Reset][j]
			}
			s.gradient += delta * wh[j*c.net.Hidden+c.unit]
		}
	}
	return s
}

func (c *gatesCircuit) state() gatesSignal {
	return gatesSignal{"h_t", view.Ink, c.own(c.v.H), c.own(c.v.GradH)}
}

// gatesBusLine is the signal of a bus, which carries several numbers and so has one width.
func gatesBusLine(color view.Color) gatesSignal { return gatesSignal{color: color, value: 0.2} }

// tap joins a bus to the boxes at some places.
func (c *gatesCircuit) tap(color view.Color, y float64, places ...float64) {
	for _, x := range places {
		c.wire(gatesBusLine(color), x, y, x, gatesBoxes)
		c.joint(gatesBusLine(color), x, y)
	}
}

// inputs leads x and m to the boxes at some places, from left to right. No gradient goes back to them.
func (c *gatesCircuit) inputs(places ...float64) {
	defer func(gradients bool) { c.gradients = gradients }(c.gradients)
	c.gradients = false
	last := places[len(places)-1] + gatesPin
	c.wire(gatesBusLine(view.Input), gatesLeft, gatesInputBus, last, gatesInputBus, last, gatesBoxes)
	for _, x := range places[:len(places)-1] {
		c.tap(view.Input, gatesInputBus, x+gatesPin)
	}
	c.Blocks = append(c.Blocks, view.Block{
		Kind: view.TerminalBlock, X: gatesLeft + 0.6, Y: gatesInputBus, Width: 4.4, Color: view.Input,
		Name: "x_t, m_t", Text: view.Short(c.v.X[0]) + ", " + view.Short(c.v.X[1]),
	})
}

func (c *gatesCircuit) lstm() {
	const fx, ix, gx, ox, shown, written, squashed, gated = 6, 10.3, 14.6, 18.9, 21.3, 5.1, 3.3, 6.3
	const hy = gatesStateBus - 0.2
	f, i, g, o := c.gate(rnn.Forget, fx), c.gate(rnn.Input, ix), c.gate(rnn.Candidate, gx), c.gate(rnn.Output, ox)
	h := c.state()
	memory := gatesSignal{"c_t", gatesMemoryColor, c.own(c.v.C), c.own(c.v.GradC)}
	old := gatesSignal{"c_t−1", gatesMemoryColor, c.own(c.v.LastC), f.value * memory.gradient}
	kept := gatesSignal{"kept", gatesMemoryColor, f.value * old.value, memory.gradient}
	fresh := gatesSignal{"written", gatesMemoryColor, i.value * g.value, memory.gradient}
	tanh := gatesSignal{"", gatesMemoryColor, math.Tanh(memory.value), o.value * h.gradient}
	read := gatesSignal{"", gatesMemoryColor, memory.value, tanh.gradient * (1 - tanh.value*tanh.value)}
	onward := gatesSignal{"c_t", gatesMemoryColor, memory.value, 0}
	if c.t+1 < c.steps {
		next := c.at(c.t + 1)
		onward.gradient = c.own(next.A[rnn.Forget]) * c.own(next.GradC)
	}

	c.inputs(fx, ix, gx, ox)
	c.terminal(c.lastState(), gatesLeft, hy)
	c.wire(gatesBusLine(view.Ink), gatesLeft, hy, ox-gatesPin, hy, ox-gatesPin, gatesBoxes)
	c.tap(view.Ink, hy, fx-gatesPin, ix-gatesPin, gx-gatesPin)

	c.terminal(old, gatesLeft, gatesTop)
	c.wire(old, gatesLeft, gatesTop, fx, gatesTop)
	c.wire(f, fx, gatesBoxes, fx, gatesTop)
	c.tag(f, fx, 6.7)
	c.operator("×", fx, gatesTop)
	c.wire(kept, fx, gatesTop, gx, gatesTop)
	c.tag(kept, ix, gatesTop)

	c.wire(i, ix, gatesBoxes, ix, written-0.3, gx, written-0.3)
	c.tag(i, ix, 6.7)
	c.wire(g, gx, gatesBoxes, gx, written-0.3)
	c.tag(g, gx, 6.7)
	c.operator("×", gx, written-0.3)
	c.wire(fresh, gx, written-0.3, gx, gatesTop)
	c.tag(fresh, gx, squashed)
	c.operator("+", gx, gatesTop)

	c.wire(memory, gx, gatesTop, shown, gatesTop)
	c.tag(memory, 17.9, gatesTop)
	c.wire(onward, shown, gatesTop, gatesRight, gatesTop)
	c.terminal(onward, gatesRight, gatesTop)
	c.wire(read, shown, gatesTop, shown, squashed)
	c.joint(memory, shown, gatesTop)
	c.Blocks = append(c.Blocks, view.Block{Kind: view.BoxBlock, X: shown, Y: squashed, Width: 2.6, Text: "tanh", Color: gatesMemoryColor})
	c.wire(tanh, shown, squashed, gatesRight, squashed, gatesRight, gated)
	c.tag(tanh, gatesRight, 4.3)
	c.wire(o, ox, gatesBoxes, ox, gated, gatesRight, gated)
	c.tag(o, 21.1, gated)
	c.operator("×", gatesRight, gated)
	c.wire(h, gatesRight, gated, gatesRight, hy)
	c.terminal(h, gatesRight, hy)
}

func (c *gatesCircuit) gru() {
	const down, ux, rx, mix, gx, rest, round = 4.1, 6.8, 11.2, 15.6, 20.4, 4.8, 6.7
	u, r, g := c.gate(rnn.Update, ux), c.gate(rnn.Reset, rx), c.gate(rnn.Candidate, gx)
	h, old := c.state(), c.lastState()
	direct := gatesSignal{"", view.Ink, old.value, u.value * h.gradient}
	kept := gatesSignal{"kept", view.Ink, u.value * old.value, h.gradient}
	keep := gatesSignal{"", u.color, u.value, old.value * h.gradient}
	take := gatesSignal{"", u.color, 1 - u.value, g.value * h.gradient}
	fresh := gatesSignal{"written", view.Ink, take.value * g.value, h.gradient}
	delta := c.own(c.v.Delta[rnn.Candidate])
	weighted := gatesSignal{"", view.Ink, c.recurrent(rnn.Candidate), r.value * delta}

	c.inputs(ux, rx, gx)
	c.terminal(old, gatesLeft, gatesTop)
	c.wire(gatesBusLine(view.Ink), down, gatesTop, down, gatesStateBus, mix, gatesStateBus)
	c.tap(view.Ink, gatesStateBus, ux-gatesPin, rx-gatesPin)
	c.wire(old, gatesLeft, gatesTop, down, gatesTop)
	c.wire(direct, down, gatesTop, ux, gatesTop)
	c.joint(old, down, gatesTop)

	c.wire(u, ux, gatesBoxes, ux, rest)
	c.tag(u, ux, round)
	c.wire(keep, ux, rest, ux, gatesTop)
	c.wire(gatesSignal{"", u.color, u.value, -take.gradient}, ux, rest, rx, rest)
	c.joint(u, ux, rest)
	c.operator("×", ux, gatesTop)
	c.wire(kept, ux, gatesTop, gx, gatesTop)
	c.tag(kept, 13.4, gatesTop)
	c.Blocks = append(c.Blocks, view.Block{Kind: view.BoxBlock, X: rx, Y: rest, Width: 2.8, Text: "1 − u", Color: u.color})
	c.wire(take, rx, rest, gx, rest)
	c.tag(take, mix, rest)

	c.wire(r, rx, gatesBoxes, rx, round, mix, round, mix, gatesBoxes)
	c.tag(r, 13.4, round)
	c.Blocks = append(c.Blocks, view.Block{Kind: view.BoxBlock, X: mix, Y: gatesStateBus, Width: 2.2, Text: "W_h", Color: view.Weight})
	c.wire(weighted, mix, gatesStateBus, mix, gatesBoxes)
	c.operator("×", mix, gatesBoxes)
	c.wire(gatesSignal{"", view.Ink, r.value * weighted.value, delta}, mix, gatesBoxes, gx, gatesBoxes)

	c.wire(g, gx, gatesBoxes, gx, rest)
	c.tag(g, gx, round)
	c.operator("×", gx, rest)
	c.wire(fresh, gx, rest, gx, gatesTop)
	c.tag(fresh, gx, 3.3)
	c.operator("+", gx, gatesTop)
	c.wire(h, gx, gatesTop, gatesRight, gatesTop)
	c.terminal(h, gatesRight, gatesTop)
}

func (c *gatesCircuit) plain() {
	const x, down, line = 13, 7, 4
	c.gate(rnn.Candidate, x)
	h, old := c.state(), c.lastState()
	c.inputs(x)
	c.terminal(old, gatesLeft, line)
	c.wire(old, gatesLeft, line, down, line, down, gatesStateBus, x-gatesPin, gatesStateBus, x-gatesPin, gatesBoxes)
	c.wire(h, x, gatesBoxes, x, line, gatesRight, line)
	c.terminal(h, gatesRight, line)
}
