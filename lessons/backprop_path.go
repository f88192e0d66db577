package lessons

import (
	"github.com/hyperplane/hyperplane/view"
)

// backpropPath is what is lit in the network.
type backpropPath struct {
	nodes map[[2]int]view.Color
	edges map[backpropPlace]view.Color // the error is one more layer, with one node
}

// path lights the factors of the selected parameter or, with none selected, the work of this phase.
func (p *backpropPicture) path(shown [][]int) backpropPath {
	path := backpropPath{map[[2]int]view.Color{}, map[backpropPlace]view.Color{}}
	if !p.selected {
		p.lightPhase(path, shown)
		return path
	}
	factors := p.factors()
	written := map[int]bool{}
	for n, factor := range factors {
		l, j := factor.l, factor.j
		if factor.role == backpropOnward {
			written[j] = true
		}
		if p.factor > 0 && p.factor != n+1 {
			continue
		}
		switch factor.role {
		case backpropMiss:
			path.edges[backpropPlace{l + 1, 1, j}], path.nodes[[2]int{l + 1, 1}] = factor.color, factor.color
		case backpropDelta:
			p.lightOnward(path, shown, l, j)
		case backpropOnward:
			path.edges[backpropPlace{l, j, p.at.j}] = factor.color
		case backpropRest:
			for _, k := range shown[l] {
				if !written[k] {
					path.edges[backpropPlace{l, k, p.at.j}] = factor.color
					p.lightOnward(path, shown, l, k)
				}
			}
		case backpropSlope:
			path.nodes[[2]int{l, j}] = factor.color
		case backpropSource:
			path.nodes[[2]int{l, j}], path.edges[p.at] = factor.color, factor.color
		}
	}
	return path
}

// lightOnward lights a node and every path from it to the error or, in a crowded network, the strongest.
func (p *backpropPicture) lightOnward(path backpropPath, shown [][]int, l, j int) {
	if path.nodes[[2]int{l, j}] != "" {
		return
	}
	path.nodes[[2]int{l, j}] = view.Error
	if l+1 == len(shown) {
		return
	}
	next := shown[l+1]
	if p.crowded() && l < p.last() {
		strongest, _ := backpropLargest(len(next), 1, func(n int) float64 { return p.carried(l, j, next[n-1]) })
		next = []int{next[strongest[0]-1]}
	}
	for _, k := range next {
		path.edges[backpropPlace{l + 1, k, j}] = view.Error
		p.lightOnward(path, shown, l+1, k)
	}
}

// lightPhase lights the layer that the phase computes, and the edges whose terms the working writes out.
func (p *backpropPicture) lightPhase(path backpropPath, shown [][]int) {
	nodes, edges, color := p.Phase, p.Phase, view.Cyan
	switch {
	case p.looping:
		return
	case p.Phase == p.biasPhase():
		path.nodes[[2]int{p.at.l, p.at.j}] = view.Weight
		return
	case p.Phase >= p.gradientPhase():
		path.edges[p.at] = view.Weight
		return
	case p.Phase == 0:
		color = view.Input
	case p.Phase == p.errorPhase():
		color = view.Error
	case p.Phase > p.errorPhase():
		nodes = p.gradientPhase() - p.Phase
		edges, color = nodes+1, view.Error
	}
	for _, j := range shown[nodes] {
		path.nodes[[2]int{nodes, j}] = color
	}
	if edges == 0 {
		return
	}
	to, from := shown[edges], shown[edges-1]
	if edges > nodes {
		from = []int{p.neuron(nodes)}
	} else if nodes <= p.last() {
		to = []int{p.neuron(nodes)}
	}
	for _, j := range to {
		for _, i := range from {
			path.edges[backpropPlace{edges, j, i}] = color
		}
	}
}
