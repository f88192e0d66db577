package rnn

import (
	"slices"

	"github.com/hyperplane/hyperplane/nn"
)

// Pass holds everything computed on the way along a batch of sequences and back. The
// zero Pass is ready to use; it reuses its buffers, so each call overwrites the last.
type Pass struct {
	Grads []float64 // ∂E/∂(each parameter), averaged over the batch's targets, laid out like Params

	net     *Network
	lengths []int
	targets int
	cells   [2]unrolled
	// The read-out has a row for each sequence at step 0, then at step 1, and so on.
	seen, z, o      []float64
	delta, gradSeen []float64
}

// Forward reads a batch of one or more sequences. It returns a row of outputs for each sequence
// at step 0, then at step 1, and so on; [Pass.Output] picks one out.
func (p *Pass) Forward(n *Network, batch []Sequence) []float64 {
	p.lengths = p.lengths[:0]
	for _, sequence := range batch {
		p.lengths = append(p.lengths, n.Steps(sequence))
	}
	steps := p.prepare(n)
	for _, d := range n.Directions() {
		u := &p.cells[d]
		for s, length := range p.lengths {
			for t := range length {
				copy(row(u.X, u.rowOf(s, t, length), n.Inputs), row(batch[s].X, t, n.Inputs))
			}
		}
		u.forward(n, 0, steps)
	}
	p.readOut(0, steps)
	return p.o
}

// prepare makes room for sequences of p.lengths, and returns the longest.
func (p *Pass) prepare(n *Network) (steps int) {
	p.net, steps = n, slices.Max(p.lengths)
	for _, d := range n.Directions() {
		p.cells[d].prepare(n, d, len(p.lengths), steps)
	}
	rows := steps * len(p.lengths)
	p.seen, p.z, p.o = resize(p.seen, rows*n.Width()), resize(p.z, rows*n.Outputs), resize(p.o, rows*n.Outputs)
	clear(p.seen)
	return steps
}

// readOut computes o = f(Wy h + by) for the steps from first up to end.
func (p *Pass) readOut(first, end int) {
	n := p.net
	p.eachLink(first, end, func(u *unrolled, state, seen int) {
		copy(row(p.seen, seen, n.Hidden), row(u.H, state, n.Hidden))
	})
	from, to := first*len(p.lengths), end*len(p.lengths)
	z := p.z[from*n.Outputs : to*n.Outputs]
	wy, by := n.Readout(n.Params)
	nn.Affine(z, p.seen[from*n.Width():to*n.Width()], wy, by, n.Width())
	n.Output.Apply(p.o[from*n.Outputs:], z, n.Outputs)
}

// eachLink visits each state that the read-out sees from step first up to end,
// with its row in its cell and its place among those seen.
func (p *Pass) eachLink(first, end int, visit func(u *unrolled, state, seen int)) {
	directions := p.net.Directions()
	for _, d := range directions {
		u := &p.cells[d]
		for s, length := range p.lengths {
			for t := first; t < min(end, length); t++ {
				state := u.rowOf(s, t, length)
				if d == Backwards && p.net.Summary {
					state = u.rowOf(s, 0, length)
				}
				visit(u, state, (t*len(p.lengths)+s)*len(directions)+int(d))
			}
		}
	}
}

// Loss returns the loss of the last Forward, summed over the targets of its batch, and their number.
func (p *Pass) Loss(n *Network, loss nn.Loss, batch []Sequence) (sum float64, targets int) {
	for s, sequence := range batch {
		for t, target := range n.Targets(sequence) {
			sum += loss.Sum(n.Output, p.OutputZ(s, t), p.Output(s, t), target, n.Outputs)
			targets++
		}
	}
	return sum, targets
}

// Backward computes every δ and every gradient for the last Forward, given the same batch.
//
// If truncate is positive, each sequence is cut into runs of that many steps, counted from the
// last that a cell reads. The state crosses a cut, but the gradient does not.
func (p *Pass) Backward(n *Network, loss nn.Loss, batch []Sequence, truncate int) {
	p.Grads, p.delta, p.gradSeen = resize(p.Grads, len(n.Params)), resize(p.delta, len(p.z)), resize(p.gradSeen, len(p.seen))
	clear(p.Grads)
	clear(p.delta)
	p.targets = 0
	for s, sequence := range batch {
		for t, target := range n.Targets(sequence) {
			loss.Delta(p.OutputDelta(s, t), n.Output, p.OutputZ(s, t), p.Output(s, t), target, n.Outputs)
			p.targets++
		}
	}
	wy, _ := n.Readout(n.Params)
	gradWy, gradBy := n.Readout(p.Grads)
	nn.AddWeightGradient(gradWy, gradBy, p.delta, p.seen)
	nn.InputGradient(p.gradSeen, p.delta, wy, n.Width())

	for _, d := range n.Directions() {
		clear(p.cells[d].GradH)
	}
	p.eachLink(0, slices.Max(p.lengths), func(u *unrolled, state, seen int) {
		nn.AddScaled(row(u.GradH, state, n.Hidden), 1, row(p.gradSeen, seen, n.Hidden))
	})
	for _, d := range n.Directions() {
		u := &p.cells[d]
		u.backward(n, p.lengths, truncate)
		// Every step used the same weights, so their shares add into one gradient.
		u.addGradient(p.Grads, n, &u.Values)
	}
	nn.Scale(p.Grads, 1/float64(max(p.targets, 1)))
}

// Generate reads a prompt of one or more steps and then runs on its own outputs, to at most
// steps in all. Before each further step, feed gets an input x of zeros to fill in from the last
// output o; it returns false to stop. The result has a row of outputs for each step taken, and
// the pass holds those steps as sequence 0, to be read but not run Backward.
// It panics if the network is bidirectional.
func (p *Pass) Generate(n *Network, prompt []float64, steps int, feed func(x, o []float64) bool) []float64 {
	if n.Bidirectional {
		panic("rnn: a bidirectional network needs its whole input at the start")
	}
	t := len(prompt) / n.Inputs
	p.lengths = append(p.lengths[:0], max(steps, t))
	p.prepare(n)
	u := &p.cells[Forwards]
	copy(u.X, prompt)
	u.forward(n, 0, t)
	p.readOut(0, t)
	for ; t < steps && feed(row(u.X, t, n.Inputs), p.Output(0, t-1)); t++ {
		u.forward(n, t, t+1)
		p.readOut(t, t+1)
	}
	p.lengths[0] = t
	return p.o[:t*n.Outputs]
}
