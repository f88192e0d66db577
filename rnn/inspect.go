package rnn

import "github.com/hyperplane/hyperplane/nn"

// These read a pass. s is a sequence's place in the batch, and t is a step of that sequence,
// counted from its start in both directions. All but Share return slices of the pass's own buffers.

// At returns every gate, state and gradient of one direction's cell at one step.
func (p *Pass) At(d Direction, s, t int) Values {
	var v Values
	u := &p.cells[d]
	u.window(&v, p.net, u.rowOf(s, t, p.lengths[s]), 1)
	return v
}

// Output returns the outputs at one step, whether or not it has a target.
func (p *Pass) Output(s, t int) []float64 { return p.outputRow(p.o, s, t) }

// OutputZ returns the read-out's z = Wy h + by at one step.
func (p *Pass) OutputZ(s, t int) []float64 { return p.outputRow(p.z, s, t) }

// OutputDelta returns the read-out's δ = ∂E/∂z after Backward. It is zero at a step with no target.
func (p *Pass) OutputDelta(s, t int) []float64 { return p.outputRow(p.delta, s, t) }

func (p *Pass) outputRow(m []float64, s, t int) []float64 {
	return row(m, t*len(p.lengths)+s, p.net.Outputs)
}

// Share returns, in a new slice laid out like Params, what step t of the whole batch
// added to Grads in the last Backward. The shares of all the steps sum to Grads.
func (p *Pass) Share(t int) []float64 {
	n := p.net
	share := make([]float64, len(n.Params))
	shareWy, shareBy := n.Readout(share)
	for s, length := range p.lengths {
		if t >= length {
			continue
		}
		nn.AddWeightGradient(shareWy, shareBy, p.OutputDelta(s, t), row(p.seen, t*len(p.lengths)+s, n.Width()))
		for _, d := range n.Directions() {
			v := p.At(d, s, t)
			p.cells[d].addGradient(share, n, &v)
		}
	}
	nn.Scale(share, 1/float64(max(p.targets, 1)))
	return share
}

// GradientByLag returns, in a new slice, the length of the forward cell's ∂E/∂h at the last step
// of sequence s, one step before it, and so on. For an LSTM it is that of ∂E/∂h and ∂E/∂c together.
func (p *Pass) GradientByLag(s int) []float64 {
	sizes := make([]float64, p.lengths[s])
	for lag := range sizes {
		v := p.At(Forwards, s, len(sizes)-1-lag)
		sizes[lag] = nn.Norm([]float64{nn.Norm(v.GradH), nn.Norm(v.GradC)})
	}
	return sizes
}
