package lessons

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// backpropWorksheet sets the update that is on show as an exercise.
func backpropWorksheet(sim player.Sim, s player.Settings) (view.Worksheet, error) {
	p := sim.(*backpropSim).picture(s)
	if p.folded() {
		return view.Worksheet{}, fmt.Errorf("a %s network is too large to work by hand: a worksheet takes layers of up to %d", shapeName(p.sizes), smallMostNodes)
	}
	given := view.Section{Title: "Given", Given: true}
	forward := view.Section{Title: "Forward pass", Rule: `z_j = \sum_i \weight{w_{ji}}\,a_i + \weight{b_j}, \quad a_j = f(z_j)`}
	loss := view.Section{Title: "Error", Rule: p.errorRule()}
	outputs := view.Section{Title: "Output δ", Rule: `\error{\delta} = ` + p.outputRule()}
	hidden := view.Section{Title: "Hidden δ", Rule: backpropHiddenRule}
	gradients := view.Section{Title: "Gradients", Rule: `\partial E/\partial \weight{w_{ji}} = \error{\delta_j}\,a_i, \quad \partial E/\partial \weight{b_j} = \error{\delta_j}`}
	weights := view.Section{Title: "New weights", Rule: `\weight{w} \gets \weight{w} - \eta\,\partial E/\partial \weight{w}`}
	biases := view.Section{Title: "New biases", Rule: `\weight{b} \gets \weight{b} - \eta\,\error{\delta}`}

	for i := 1; i <= p.sizes[0]; i++ {
		given.Add(p.aTeX(0, i), backpropGiven(p.a(0, i)))
	}
	for k, t := range p.target {
		given.Add(fmt.Sprintf("t_{%d}", k+1), backpropGiven(t))
	}
	for l := 1; l <= p.last(); l++ {
		for j := 1; j <= p.sizes[l]; j++ {
			forward.Add(backpropSymbol("z", l, j), backpropFine(p.z(l, j)))
			forward.Add(p.aTeX(l, j), backpropFine(p.a(l, j)))
			for i := 1; i <= p.sizes[l-1]; i++ {
				at := backpropPlace{l, j, i}
				given.Add(at.tex(), backpropGiven(p.weight(at)))
				gradients.Add(`\partial E/\partial `+at.tex(), backpropFine(p.gradient(at)))
				weights.Add(at.tex(), backpropFine(p.updated(at)))
			}
			bias := backpropPlace{l, j, 0}
			given.Add(bias.tex(), backpropGiven(p.weight(bias)))
			biases.Add(bias.tex(), backpropFine(p.updated(bias)))
		}
	}
	given.Add(`\eta`, backpropGiven(p.rate))
	loss.Add(`\error{E}`, backpropFine(p.error))
	for l, section := p.last(), &outputs; l > 0; l, section = l-1, &hidden {
		for j := 1; j <= p.sizes[l]; j++ {
			section.Add(backpropDeltaTeX(l, j), backpropFine(p.delta(l, j)))
		}
	}
	return view.Worksheet{
		Name: p.exerciseName(s), Task: p.task(),
		Sections: []view.Section{given, forward, loss, outputs, hidden, gradients, weights, biases},
	}, nil
}

// backpropGiven keeps enough digits for the answers to follow from what is printed.
func backpropGiven(v float64) string {
	return strings.ReplaceAll(strconv.FormatFloat(v+0, 'g', 7, 64), "-", "−")
}

func (p *backpropPicture) exerciseName(s player.Settings) string {
	name := map[string]string{"example": "Worked example", "file": "From a run file"}[p.preset]
	if name == "" {
		name = fmt.Sprintf("Seed %d", s.Seed())
	}
	return fmt.Sprintf("%s, update %s", name, view.Whole(p.Updates+1))
}

func (p *backpropPicture) task() view.Sentence {
	task := view.Say("Make one update of this %s network, to six decimals.", shapeName(p.sizes))
	if p.last() > 1 {
		task = task.Then(view.Say("The hidden activation is %s.", activationLabels[p.f(1)]))
	}
	task = task.Then(view.Say(`The output activation is %s, and the loss is the %s. `+
		`$\weight{w_{ji}^{(l)}}$ is the weight into neuron $j$ of layer $l$ from value $i$ of the layer before, which for layer 1 is $\input{x_i}$. `+
		`Find every $\error{\delta}$ from the old weights.`, activationLabels[p.f(p.last())], p.lossName()))
	if p.f(1) == nn.Sigmoid || p.f(p.last()) == nn.Sigmoid {
		task = task.Then(view.Say(`The sigmoid is $a = 1/(1 + e^{-z})$, with slope $a(1 - a)$.`))
	}
	return task
}
