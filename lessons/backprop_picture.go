package lessons

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// backpropPlace names the weight into neuron j of layer l from value i, or with i = 0 its bias.
// They count from 1, as on the page, and the inputs are layer 0.
type backpropPlace struct{ l, j, i int }

// in finds the place in a network's parameters, or in its gradients.
func (at backpropPlace) in(net *mlp.Network, params []float64) *float64 {
	return parameterAt(net, params, at.l, at.j-1, cmp.Or(at.i, net.Layers[at.l-1].Inputs+1)-1)
}

func (at backpropPlace) String() string { return player.Join(at.l, at.j, at.i) }

func (at backpropPlace) tex() string {
	switch {
	case at.i == 0:
		return `\weight{` + backpropSymbol("b", at.l, at.j) + `}`
	case max(at.i, at.j) > 9:
		return fmt.Sprintf(`\weight{w_{%d,%d}^{(%d)}}`, at.j, at.i, at.l)
	default:
		return fmt.Sprintf(`\weight{w_{%d%d}^{(%d)}}`, at.j, at.i, at.l)
	}
}

// letter is tex without the indices.
func (at backpropPlace) letter() string {
	letter, _, _ := strings.Cut(at.tex(), "_")
	return letter + "}"
}

func backpropSymbol(letter string, l, j int) string {
	return fmt.Sprintf(`%s_{%d}^{(%d)}`, letter, j, l)
}

func backpropDeltaTeX(l, j int) string { return `\error{` + backpropSymbol(`\delta`, l, j) + `}` }

// backpropPicture is one update, worked out in full on a copy of the simulation.
type backpropPicture struct {
	*backpropSim
	net         *mlp.Network
	after       *backpropSim // with the update made
	sizes       []int
	target      []float64
	rate, error float64
	looping     bool // the run is shown as a whole, and not one phase of it

	at       backpropPlace // whose chain rule is written out
	selected bool          // the learner chose it
	factor   int           // of its chain that the learner chose, from 1, or else 0
}

func (sim *backpropSim) picture(s player.Settings) *backpropPicture {
	p := &backpropPicture{backpropSim: sim.clone(), after: sim.clone(), rate: sim.rateUnder(s)}
	p.net, p.error, p.looping = p.trainer.Net, p.propagate(), s.Text("by") == "epochs" || sim.Reached
	if p.looping {
		p.Phase = p.errorPhase()
	}
	p.after.train(s)
	_, p.target = p.sample()
	p.sizes = []int{p.net.Inputs()}
	for _, layer := range p.net.Layers {
		p.sizes = append(p.sizes, layer.Outputs)
	}
	p.at = backpropPlace{p.last(), 1, 1}
	// The network may have shrunk since the selection was made.
	n := append(s.Ints("select"), 0, 0, 0, 0)
	if n[0] >= 1 && n[0] <= p.last() && n[1] >= 1 && n[1] <= p.sizes[n[0]] && n[2] <= p.sizes[n[0]-1] {
		p.at, p.selected = backpropPlace{n[0], n[1], n[2]}, true
		if n[3] <= len(p.factors()) {
			p.factor = n[3]
		}
	}
	return p
}

func (p *backpropPicture) f(l int) nn.Activation  { return p.net.Layers[l-1].F }
func (p *backpropPicture) z(l, j int) float64     { return p.pass.Layers[l-1].Z[j-1] }
func (p *backpropPicture) slope(l, j int) float64 { return p.f(l).Slope(p.z(l, j)) }
func (p *backpropPicture) delta(l, j int) float64 { return p.pass.Layers[l-1].Delta[j-1] }
func (p *backpropPicture) miss(k int) float64     { return p.a(p.last(), k) - p.target[k-1] }

func (p *backpropPicture) weight(at backpropPlace) float64   { return *at.in(p.net, p.net.Params) }
func (p *backpropPicture) gradient(at backpropPlace) float64 { return *at.in(p.net, p.pass.Grads) }
func (p *backpropPicture) updated(at backpropPlace) float64 {
	return *at.in(p.net, p.after.trainer.Net.Params)
}

func (p *backpropPicture) updatePhase(at backpropPlace) int {
	if at.i == 0 {
		return p.biasPhase()
	}
	return p.weightPhase()
}

// present returns a parameter as it stands in this phase.
func (p *backpropPicture) present(at backpropPlace) float64 {
	if p.Phase >= p.updatePhase(at) {
		return p.updated(at)
	}
	return p.weight(at)
}

// a returns value j of layer l. Value 0 is the 1 that a bias multiplies.
func (p *backpropPicture) a(l, j int) float64 {
	switch {
	case j == 0:
		return 1
	case l == 0:
		return p.pass.Layers[0].X[j-1]
	default:
		return p.pass.Layers[l-1].A[j-1]
	}
}

func (p *backpropPicture) aText(l, j int) string {
	if l == 0 || j == 0 {
		return view.Short(p.a(l, j))
	}
	return backpropNumber(p.a(l, j))
}

func (p *backpropPicture) aTeX(l, j int) string {
	letter, color := layerLetter(l, p.last())
	if letter == "a" {
		return view.Tint(backpropSymbol(letter, l, j), color)
	}
	return view.Tint(fmt.Sprintf("%s_{%d}", letter, j), color)
}

// plainOutput reports whether an output's δ is its miss times its slope. Softmax
// ties the outputs together, and cross-entropy cancels the slope.
func (p *backpropPicture) plainOutput() bool {
	return p.loss == nn.Squared && p.f(p.last()) != nn.Softmax
}

// carried returns what neuron k of the next layer sends back to neuron j of layer l.
func (p *backpropPicture) carried(l, j, k int) float64 {
	return p.delta(l+1, k) * p.weight(backpropPlace{l + 1, k, j})
}

// folded reports whether a layer is too wide to be shown whole.
func (p *backpropPicture) folded() bool { return slices.Max(p.sizes) > smallMostNodes }

// crowded reports whether the network has too many paths to light and label them all.
func (p *backpropPicture) crowded() bool { return p.folded() || p.last() > 3 }

// backpropLargest returns, in order, the most of the numbers 1 to n whose terms are
// largest in size, and the sum of the other terms.
func backpropLargest(n, most int, term func(int) float64) (kept []int, rest float64) {
	for k := 1; k <= n; k++ {
		kept = append(kept, k)
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(math.Abs(term(b)), math.Abs(term(a))) })
	most = min(most, n)
	for _, k := range kept[most:] {
		rest += term(k)
	}
	slices.Sort(kept[:most])
	return kept[:most], rest
}

// backpropNumber gives four decimals, and more to a number that needs them.
func backpropNumber(v float64) string {
	if v != 0 && math.Abs(v) < 0.01 {
		return backpropFine(v)
	}
	return view.Fixed(v, 4)
}

// backpropFine is for gradients and updates, which four decimals would hide.
func backpropFine(v float64) string { return view.Precise(v, 6) }

// from hides a number until the phase that computes it.
func (p *backpropPicture) from(phase int, text string) string {
	if p.Phase < phase {
		return "?"
	}
	return text
}

// foreseen is from, for a number in the chain rule: selecting a weight shows them all at once.
func (p *backpropPicture) foreseen(phase int, text string) string {
	if p.selected {
		return text
	}
	return p.from(phase, text)
}

func (p *backpropPicture) nodeName(l, j int) string {
	switch l {
	case 0:
		return fmt.Sprintf("input %d", j)
	case p.last():
		return fmt.Sprintf("output %d", j)
	}
	if p.last() == 2 {
		return fmt.Sprintf("hidden neuron %d", j)
	}
	return fmt.Sprintf("neuron %d of layer %d", j, l)
}

func (p *backpropPicture) placeName(at backpropPlace) string {
	if at.i == 0 {
		return "the bias of " + p.nodeName(at.l, at.j)
	}
	return "the weight from " + p.nodeName(at.l-1, at.i) + " to " + p.nodeName(at.l, at.j)
}

func (p *backpropPicture) lossName() string {
	if p.loss == nn.Squared {
		return "squared error"
	}
	return "cross-entropy"
}

// spread returns the greatest difference between the first hidden neuron's parameters and another's.
func (p *backpropPicture) spread() float64 {
	spread := 0.0
	for j := 2; j <= p.sizes[1]; j++ {
		for i := 0; i <= p.sizes[0]; i++ {
			spread = max(spread, math.Abs(p.weight(backpropPlace{1, j, i})-p.weight(backpropPlace{1, 1, i})))
		}
	}
	return spread
}
