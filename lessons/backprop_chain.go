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
	backpropNudge    = 1e-4
	backpropBranches = 2 // paths that the chain rule writes out; the rest are summed
)

// backpropRole is the part of the network that a factor of the chain rule belongs to.
type backpropRole int

const (
	backpropMiss   backpropRole = iota // ∂E/∂o, on the edge from an output to the error
	backpropDelta                      // ∂E/∂z, at a neuron and all that follows it
	backpropOnward                     // ∂z/∂a, the weight of an edge that leaves the neuron
	backpropRest                       // the paths that are not written out
	backpropSlope                      // ∂a/∂z, at the neuron
	backpropSource                     // ∂z/∂w, the value that the weight multiplies
)

// backpropFactor is one number in the chain rule of a parameter.
type backpropFactor struct {
	role        backpropRole
	l, j        int    // the node that it is read from, or that its edge enters
	before, tex string // before joins it to the last factor
	text        string
	color       view.Color
	phase       int // that finds it
	meaning     view.Sentence
}

func backpropPartial(of, by string) string {
	const strut = `\rule[-0.4em]{0em}{1.05em}` // gives every fraction one height
	return `\dfrac{\partial ` + of + strut + `}{\partial ` + by + strut + `}`
}

// factors returns the chain rule of the parameter, from the error back to it.
func (p *backpropPicture) factors() []backpropFactor {
	l, j := p.at.l, p.at.j
	z, a := backpropSymbol("z", l, j), p.aTeX(l, j)
	slope := backpropFactor{
		role: backpropSlope, l: l, j: j, before: `\cdot`, tex: backpropPartial(a, z), color: view.Gold, phase: p.deltaPhase(l),
		meaning: view.Say("This is $f'(z)$, the slope of %s: how much of a change in $z$ gets through.", activationLabels[p.f(l)]),
	}
	var factors []backpropFactor
	switch {
	case l < p.last():
		slope.before, slope.text = `\Bigr)\cdot`, backpropNumber(p.slope(l, j))
		factors = append(p.branches(), slope)
	case p.plainOutput():
		slope.text = backpropNumber(p.slope(l, j))
		factors = []backpropFactor{{
			role: backpropMiss, l: l, j: j, tex: backpropPartial("E", a), text: backpropNumber(p.miss(j)), color: view.Error, phase: p.errorPhase(),
			meaning: view.Say("This is $o - t$: how fast the error grows with output %d.", j),
		}, slope}
	default:
		factors = []backpropFactor{p.deltaFactor("", l, j)}
	}
	_, color := layerLetter(l-1, p.last())
	source := backpropFactor{
		role: backpropSource, l: l - 1, j: p.at.i, before: `\cdot`, tex: backpropPartial(z, p.at.tex()),
		text: p.aText(l-1, p.at.i), color: color, phase: l - 1,
		meaning: view.Say("This is the value of %s, which the weight multiplies on its way into $z$.", p.nodeName(l-1, p.at.i)),
	}
	if p.at.i == 0 {
		source.color, source.meaning = view.Ink, view.Say("A bias is added to $z$ as it is, so this factor is 1.")
	}
	return append(factors, source)
}

func (p *backpropPicture) deltaFactor(before string, l, j int) backpropFactor {
	return backpropFactor{
		role: backpropDelta, l: l, j: j, before: before, tex: backpropPartial("E", backpropSymbol("z", l, j)),
		text: backpropNumber(p.delta(l, j)), color: view.Error, phase: p.deltaPhase(l),
		meaning: view.Say(`This is the $\error{\delta}$ of %s. It holds every path from there to the error.`, p.nodeName(l, j)),
	}
}

// branches returns the factors of the paths that leave a hidden neuron.
func (p *backpropPicture) branches() []backpropFactor {
	l, j := p.at.l, p.at.j
	kept, rest := backpropLargest(p.sizes[l+1], backpropBranches, func(k int) float64 { return p.carried(l, j, k) })
	var factors []backpropFactor
	before := `\Bigl(`
	for _, k := range kept {
		onward := backpropPlace{l + 1, k, j}
		factors = append(factors, p.deltaFactor(before, l+1, k), backpropFactor{
			role: backpropOnward, l: l + 1, j: k, before: `\cdot`, tex: backpropPartial(backpropSymbol("z", l+1, k), p.aTeX(l, j)),
			text: view.Short(p.weight(onward)), color: view.Weight,
			meaning: view.Say("This is %s. It scales any change that it carries.", p.placeName(onward)),
		})
		before = "+"
	}
	if others := p.sizes[l+1] - len(kept); others > 0 {
		factors = append(factors, backpropFactor{
			role: backpropRest, l: l + 1, before: "+", tex: fmt.Sprintf(`\text{%d more}\rule[-1.2em]{0em}{1.6em}`, others),
			text: backpropNumber(rest), color: view.Muted, phase: p.deltaPhase(l + 1),
			meaning: view.Say(`This adds up $\error{\delta}$ times weight for the other neurons of the next layer, which carry less.`),
		})
	}
	return factors
}

// nudged returns the error with the parameter moved by h, from a forward pass alone.
func (p *backpropPicture) nudged(h float64) float64 {
	sim := p.clone()
	*p.at.in(p.net, sim.trainer.Net.Params) += h
	return sim.errorOn(sim.sample())
}

func (p *backpropPicture) drawChain(f *view.Frame) {
	stacked := func(tex string, color view.Color) string {
		return `\begin{matrix}` + tex + `\\` + view.Tint("@", color) + `\end{matrix}`
	}
	gradient := p.gradient(p.at)
	tex := []string{stacked(backpropPartial("E", p.at.tex()), view.Ink), "="}
	numbers := []string{p.foreseen(p.gradientPhase(), backpropFine(gradient))}
	var picks []view.Pick
	factors := p.factors()
	for n, factor := range factors {
		tex = append(tex, factor.before, `\term{`+stacked(factor.tex, factor.color)+`}`)
		numbers = append(numbers, p.foreseen(factor.phase, factor.text))
		pick := view.Pick{Control: "select", Value: p.at.String(), Lit: p.factor == n+1 || !p.selected && p.Phase == factor.phase}
		if p.factor != n+1 {
			pick.Value += "," + player.Join(n+1)
		}
		picks = append(picks, pick)
	}

	above, below := p.nudged(backpropNudge), p.nudged(-backpropNudge)
	estimate := (above - below) / (2 * backpropNudge)
	check := view.Line("Check", `\Delta E/\Delta `+p.at.letter()+` = (@ - @)/`+view.Short(2*backpropNudge)+` = @`,
		p.foreseen(p.gradientPhase(), view.Fixed(above, 10)), p.foreseen(p.gradientPhase(), view.Fixed(below, 10)),
		p.foreseen(p.gradientPhase(), backpropFine(estimate)))

	var said view.Sentence
	switch {
	case p.factor > 0:
		said = factors[p.factor-1].meaning
	case !p.selected && p.Phase < p.gradientPhase():
		said = view.Say("The steps find these factors one by one. Select any edge to follow its weight instead.")
	case math.Abs(estimate-gradient) <= 1e-6+1e-4*math.Abs(gradient):
		said = view.Say("Nudging it by ±%s gives the same rate. Select a factor to light its place.", view.Short(backpropNudge))
	case slices.Contains([]nn.Activation{nn.ReLU, nn.LeakyReLU}, p.f(1)) || p.f(p.last()) == nn.ReLU:
		said = view.Say("The check disagrees, as it does when the nudge crosses the corner of a ReLU, where no one slope is right.")
	default:
		said = view.Say("The check disagrees: with numbers of this size, the nudge is too coarse or is lost in rounding.")
	}
	f.Formula("chain", said, view.Line("Chain", strings.Join(tex, ""), numbers).Picking(picks...), check)
	title := "The chain rule for " + p.placeName(p.at)
	if p.Phase >= p.weightPhase() {
		title += ", before the update"
	}
	f.Caption("chain", view.Caption{Title: title})
	f.Measure("gradient", gradient)
	f.Measure("estimate", estimate)
}
