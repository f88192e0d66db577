package lessons

import (
	"slices"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// forwardPicture is one frame: the pass, and what is lit in it. Layers count from the inputs, which are layer 0.
type forwardPicture struct {
	forwardSim
	pass  mlp.Pass
	sizes []int
	// selected is empty, or a node (l, j), or a parameter (l, j, i).
	selected []int
	// layer and neuron are the neuron whose sum is written out.
	layer, neuron int
}

func (sim *forwardSim) picture(s player.Settings) *forwardPicture {
	p := &forwardPicture{forwardSim: *sim, sizes: s.Ints("sizes")}
	p.net = sim.net.Clone()
	for l := range p.net.Layers {
		p.net.Layers[l].F = nn.Activation(s.Text("activation"))
	}
	p.net.Layers[p.last()-1].F = nn.Activation(s.Text("output"))
	x := make([]float64, p.sizes[0])
	copy(x, s.Numbers("x"))
	p.pass.Forward(p.net, x)

	p.layer, p.neuron = p.place(max(0, p.known-1))
	if at := s.Ints("select"); p.exists(at) {
		p.selected, p.layer, p.neuron = at, at[0], at[1]
		if p.layer == 0 {
			p.layer, p.neuron = 1, 0
		}
	}
	return p
}

func (p *forwardPicture) last() int { return len(p.net.Layers) }

// exists reports whether a selection fits the network, which may have shrunk since it was made.
func (p *forwardPicture) exists(at []int) bool {
	if len(at) < 2 || at[0] > p.last() || at[1] >= p.sizes[at[0]] {
		return false
	}
	return len(at) == 2 || at[0] > 0 && at[2] <= p.sizes[at[0]-1]
}

// nodeLit reports whether a node is selected or, while nothing is, whether the last step computed it.
func (p *forwardPicture) nodeLit(l, j int) bool {
	if p.selected != nil {
		return slices.Equal(p.selected, []int{l, j})
	}
	return p.known > 0 && l == p.layer && (p.byLayer || j == p.neuron)
}

// parameterLit reports whether a parameter is selected, belongs to a lit neuron, or weighs a selected input.
func (p *forwardPicture) parameterLit(l, j, i int) bool {
	return slices.Equal(p.selected, []int{l, j, i}) || p.nodeLit(l, j) || l == 1 && i < p.sizes[0] && p.nodeLit(0, i)
}

func (p *forwardPicture) summed(l, j int) bool { return l == 0 || p.before(l)+j < p.known }

// activated differs from summed for softmax, whose every output needs all the sums of its layer.
func (p *forwardPicture) activated(l, j int) bool {
	if l > 0 && p.net.Layers[l-1].F == nn.Softmax {
		j = p.sizes[l] - 1
	}
	return p.summed(l, j)
}

func (p *forwardPicture) values(l int) []float64 {
	if l == 0 {
		return p.pass.Layers[0].X
	}
	return p.pass.Layers[l-1].A
}

// z and a write a neuron's numbers, once the pass has reached them.

func (p *forwardPicture) z(l, j int) string {
	return forwardNumber(p.pass.Layers[l-1].Z[j], p.summed(l, j))
}

func (p *forwardPicture) a(l, j int) string {
	if l == 0 {
		return view.Short(p.values(0)[j])
	}
	return forwardNumber(p.values(l)[j], p.activated(l, j))
}

func (p *forwardPicture) parameter(l, j, i int) string {
	return view.Short(*forwardParameter(p.net, l, j, i))
}

func forwardNumber(v float64, known bool) string {
	if !known {
		return "?"
	}
	return view.Fixed(v, 2)
}
