package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/view"
)

// backpropTerms is how many terms of a sum are written out.
const backpropTerms = 3

// backpropWorking is the arithmetic of one phase.
type backpropWorking struct {
	title string
	said  view.Sentence
	rows  []view.Row
}

func (p *backpropPicture) drawWorking(f *view.Frame, mean float64) {
	var w backpropWorking
	switch {
	case p.looping:
		w = p.loopWorking(mean)
	case p.Phase == 0:
		w = p.sampleWorking()
	case p.Phase < p.errorPhase():
		w = p.forwardWorking(p.Phase)
	case p.Phase == p.errorPhase():
		w = p.errorWorking()
	case p.Phase == p.deltaPhase(p.last()):
		w = p.outputWorking()
	case p.Phase < p.gradientPhase():
		w = p.hiddenWorking(p.gradientPhase() - p.Phase)
	case p.Phase == p.gradientPhase():
		w = p.gradientWorking()
	default:
		w = p.updateWorking()
	}
	f.Label = fmt.Sprintf("Update %s · %s", view.Whole(p.Updates+1), w.title)
	if p.looping {
		f.Label = w.title
	}
	f.Caption("working", view.Caption{Title: w.title})
	f.Formula("working", w.said, w.rows...)
}

// neuron returns the neuron of a layer whose arithmetic is shown: one on the chain's path.
func (p *backpropPicture) neuron(l int) int {
	switch l {
	case p.at.l:
		return p.at.j
	case p.at.l - 1:
		return max(1, p.at.i)
	default:
		return p.shown()[l][0]
	}
}

// backpropList writes the first few of some numbers.
func backpropList(values []float64) string {
	var texts []string
	for _, v := range values[:min(len(values), backpropTerms)] {
		texts = append(texts, view.Short(v))
	}
	if len(values) > backpropTerms {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ",\u00a0")
}

func (p *backpropPicture) sampleWorking() backpropWorking {
	x, t := p.sample()
	said := view.Say("The outputs should equal the targets. First find out what they are.")
	if p.preset == "file" {
		taken := "sample and weights"
		if p.rate == p.runRate {
			taken = "sample, weights and rate"
		}
		said = view.Say("The %s come from your run. The update here is plain gradient descent on this one sample.", taken)
	}
	return backpropWorking{"The sample", said, []view.Row{
		view.Line("Inputs", `\x = \input{(@)}`, backpropList(x)),
		view.Line("Targets", `\mathbf{t} = (@)`, backpropList(t)),
		view.Line("Rate", `\eta = @`, view.Short(p.rate)),
	}}
}

// backpropSum gives a row to each of the largest terms of a sum, and one to all the others.
func backpropSum(label string, n int, term func(int) float64, row func(k int, value string) view.Row) []view.Row {
	kept, rest := backpropLargest(n, backpropTerms, term)
	var rows []view.Row
	for _, k := range kept {
		rows = append(rows, row(k, backpropNumber(term(k))))
	}
	if n > len(kept) {
		rows = append(rows, view.Line("", `@\;\text{more:}\;@`, n-len(kept), backpropNumber(rest)))
	}
	rows[0].Label = label
	return rows
}

func (p *backpropPicture) forwardWorking(l int) backpropWorking {
	j := p.neuron(l)
	_, color := layerLetter(l-1, p.last())
	weight := func(i int) float64 { return p.weight(backpropPlace{l, j, i}) }
	rows := backpropSum("Terms", p.sizes[l-1], func(i int) float64 { return weight(i) * p.a(l-1, i) }, func(i int, value string) view.Row {
		return view.Line("", `\weight{@}\cdot`+view.Tint("@", color)+` = @`, view.Short(weight(i)), view.Factor(p.aText(l-1, i)), value)
	})
	return backpropWorking{
		fmt.Sprintf("Forward through layer %d", l),
		view.Say("Multiply, add, activate. This is %s.", p.nodeName(l, j)),
		append(rows,
			view.Line("Bias", backpropPlace{l, j, 0}.tex()+` = \weight{@}`, view.Short(weight(0))),
			view.Line("Sum", backpropSymbol("z", l, j)+` = @`, backpropNumber(p.z(l, j))),
			view.Line("Gives", p.aTeX(l, j)+` = `+p.activated(l, j)+` = @`, p.aText(l, j))),
	}
}

func (p *backpropPicture) activated(l, j int) string {
	if p.f(l) == nn.Softmax {
		return fmt.Sprintf(`%s_{%d}(\mathbf{z})`, activationTeX(nn.Softmax), j)
	}
	return activationTeX(p.f(l)) + `(z)`
}

func (p *backpropPicture) errorRule() string {
	switch {
	case p.loss == nn.Squared:
		return `E = \tfrac12 \sum_k (o_k - t_k)^2`
	case p.f(p.last()) == nn.Softmax:
		return `E = -\sum_k t_k \ln o_k`
	default:
		return `E = -\sum_k [t_k \ln o_k + (1 - t_k) \ln(1 - o_k)]`
	}
}

func (p *backpropPicture) errorWorking() backpropWorking {
	rows := []view.Row{view.Line("Rule", `\textstyle `+p.errorRule())}
	if p.loss == nn.Squared {
		half := func(k int) float64 { return p.miss(k) * p.miss(k) / 2 }
		rows = append(rows, backpropSum("Terms", len(p.target), half, func(k int, value string) view.Row {
			return view.Line("", `\tfrac12(@ - @)^2 = @`, p.aText(p.last(), k), view.Factor(view.Short(p.target[k-1])), value)
		})...)
	} else {
		rows = append(rows, view.Line("Outputs", `\mathbf{o} = (@)`, backpropList(p.pass.Layers[p.last()-1].A)),
			view.Line("Targets", `\mathbf{t} = (@)`, backpropList(p.target)))
	}
	said := view.Say("The loss is the %s.", p.lossName())
	if p.plainOutput() {
		said = said.Then(view.Say(`Each edge into $\error{E}$ shows a miss, $o - t$.`))
	}
	return backpropWorking{"The error", said, append(rows, view.Line("Error", `\error{E = @}`, backpropFine(p.error)))}
}

// outputRule is the right-hand side of an output's δ.
func (p *backpropPicture) outputRule() string {
	mass := 0.0
	for _, t := range p.target {
		mass += t
	}
	switch {
	case p.plainOutput():
		return `(o - t)\,\tint{gold}{f'(z)}`
	case p.loss == nn.Squared:
		return `o\,[o - t - \sum_k (o_k - t_k)\,o_k]`
	case p.f(p.last()) == nn.Softmax && math.Abs(mass-1) > 1e-12:
		return `o \sum_k t_k - t`
	default:
		return `o - t`
	}
}

// signalRows multiply what reaches a neuron from the error by the neuron's slope.
func (p *backpropPicture) signalRows(l, j int, arriving float64) []view.Row {
	slope := backpropNumber(p.slope(l, j))
	found := view.Line("Slope", activationTeX(p.f(l))+`{}'(@) = \tint{gold}{@}`, backpropNumber(p.z(l, j)), slope)
	if p.f(l) == nn.Sigmoid {
		found = view.Line("Slope", `@\,(1 - @) = \tint{gold}{@}`, p.aText(l, j), p.aText(l, j), slope)
	}
	return []view.Row{
		found,
		view.Line("Signal", backpropDeltaTeX(l, j)+` = \error{@}\cdot\tint{gold}{@}`, view.Short(arriving), view.Factor(slope)),
		view.Line("", `=\;\error{@}`, backpropNumber(p.delta(l, j))),
	}
}

func (p *backpropPicture) outputWorking() backpropWorking {
	l, j := p.last(), p.neuron(p.last())
	rows := []view.Row{
		view.Line("Rule", `\textstyle\error{\delta} = `+p.outputRule()),
		view.Line("Miss", `@ - @ = \error{@}`, p.aText(l, j), view.Factor(view.Short(p.target[j-1])), backpropNumber(p.miss(j))),
	}
	said := view.Say(`$\error{\delta}$ says how fast the error grows with the sum $z$ of %s.`, p.nodeName(l, j))
	switch {
	case p.plainOutput():
		return backpropWorking{"Output δ", said, append(rows, p.signalRows(l, j, p.miss(j))...)}
	case p.loss == nn.Squared:
		said = said.Then(view.Say("Under softmax that sum moves every output."))
	default:
		said = said.Then(view.Say("Cross-entropy cancels the slope."))
	}
	return backpropWorking{"Output δ", said, append(rows, view.Line("Signal", backpropDeltaTeX(l, j)+` = \error{@}`, backpropNumber(p.delta(l, j))))}
}

func (p *backpropPicture) hiddenWorking(l int) backpropWorking {
	j := p.neuron(l)
	carried := func(k int) float64 { return p.carried(l, j, k) }
	_, total := backpropLargest(p.sizes[l+1], 0, carried)
	rows := backpropSum("Back", p.sizes[l+1], carried, func(k int, value string) view.Row {
		return view.Line("", `\error{@}\cdot\weight{@} = @`, backpropNumber(p.delta(l+1, k)), view.Factor(view.Short(p.weight(backpropPlace{l + 1, k, j}))), value)
	})
	return backpropWorking{
		fmt.Sprintf("Hidden δ of layer %d", l),
		view.Say("The paths back to %s add up.", p.nodeName(l, j)),
		slices.Concat([]view.Row{view.Line("Rule", `\textstyle `+backpropHiddenRule)}, rows, p.signalRows(l, j, total)),
	}
}

const backpropHiddenRule = `\error{\delta_j} = (\sum_k \error{\delta_k}\,\weight{w_{kj}})\,\tint{gold}{f'(z_j)}`

func (p *backpropPicture) gradientWorking() backpropWorking {
	l, j := p.at.l, p.at.j
	at, bias := backpropPlace{l, j, max(1, p.at.i)}, backpropPlace{l, j, 0}
	_, color := layerLetter(l-1, p.last())
	return backpropWorking{
		"Gradients", view.Say(`Multiply the $\error{\delta}$ at the end of an edge by the value at its start.`),
		[]view.Row{
			view.Line("Weight", `\partial E/\partial `+at.tex()+` = `+backpropDeltaTeX(l, j)+`\,`+p.aTeX(l-1, at.i)),
			view.Line("", `=\;\error{@}\cdot`+view.Tint("@", color), backpropNumber(p.delta(l, j)), view.Factor(p.aText(l-1, at.i))),
			view.Line("", `=\;@`, backpropFine(p.gradient(at))),
			view.Line("Bias", `\partial E/\partial `+bias.tex()+` = \error{@}`, backpropFine(p.gradient(bias))),
		},
	}
}

func (p *backpropPicture) updateWorking() backpropWorking {
	at, noun, title := backpropPlace{p.at.l, p.at.j, max(1, p.at.i)}, "weight", "Update the weights"
	if p.Phase == p.biasPhase() {
		at.i, noun, title = 0, "bias", "Update the biases"
	}
	rows := []view.Row{
		view.Line("Rule", fmt.Sprintf(`%s \gets %[1]s - \eta\,\partial E/\partial %[1]s`, at.letter())),
		view.Line("Move", `\weight{@} - @\cdot @`, view.Short(p.weight(at)), view.Short(p.rate), view.Factor(backpropFine(p.gradient(at)))),
		view.Line("New", at.tex()+` = \weight{@}`, view.Fixed(p.updated(at), 6)),
	}
	var said view.Sentence
	switch gradient := p.gradient(at); {
	case gradient > 0:
		said = view.Say("Raising this %s would raise the error, so it falls.", noun)
	case gradient < 0:
		said = view.Say("Raising this %s lowers the error, so it rises.", noun)
	default:
		said = view.Say("The gradient of this %s is 0, so it stays.", noun)
	}
	if at.i > 0 {
		return backpropWorking{title, said.Then(view.Say("Every weight moves against its own gradient.")), rows}
	}
	after := p.after.errorOn(p.sample())
	if after > p.error {
		said = said.Then(view.Say("The whole update overshot: try a smaller rate."))
	} else {
		said = said.Then(view.Say("That completes the update."))
	}
	return backpropWorking{title, said, append(rows, view.Line("Error", `\error{@}\;\to\;\error{@}`, backpropNumber(p.error), backpropNumber(after)))}
}

// meanText has enough decimals that an error just under the threshold does not round up to it.
func (p *backpropPicture) meanText(mean float64) string {
	decimals := 6
	for mean < p.until && decimals < 16 && view.Fixed(mean, decimals) == view.Fixed(p.until, decimals) {
		decimals++
	}
	return view.Precise(mean, decimals)
}

func (p *backpropPicture) loopWorking(mean float64) backpropWorking {
	var rows []view.Row
	for n, x := range p.x {
		rows = append(rows, view.Line("", `\input{(@)} \to @ \quad \tint{muted}{t = @}`, backpropList(x), view.Fixed(p.net.Predict(x)[0], 4), view.Short(p.t[n][0])))
	}
	rows[0].Label = "Output 1"
	rows = append(rows, view.Line("Mean", `\error{E = @}`, p.meanText(mean)))
	var said view.Sentence
	switch lowest, _ := p.Errors.Lowest(); {
	case p.Reached:
		said = view.Say("The error is under %s, so the loop has stopped.", view.Short(p.until))
	case p.last() > 1 && p.sizes[1] > 1 && p.spread() == 0:
		said = view.Say("The %d neurons of layer 1 have exactly the same weights, so they act as one.", p.sizes[1])
	case p.epochs() >= 100*backpropEpochs && lowest > 0.02:
		said = view.Say("The error is still high after all this time. Try another seed, or more neurons.")
	default:
		said = view.Say("The same phases repeat, a sample at a time, until the error is under %s.", view.Short(p.until))
	}
	return backpropWorking{"After " + view.Count(p.epochs(), "epoch"), said, rows}
}
