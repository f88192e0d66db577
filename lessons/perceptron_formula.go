package lessons

import (
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/view"
)

func (sim *perceptronSim) formula() []view.Row {
	n, biased := sim.trainer.Neuron, !sim.trainer.Rule.FixedBias
	slots, now := parameterSlots(n.W, `\\`)
	column := `\begin{bmatrix}` + slots + `\end{bmatrix}`
	w, x := view.Tint(column, view.Weight), view.Tint(column, view.Input)
	var rows []view.Row
	if !sim.Last.Shown {
		rows = []view.Row{
			view.Line("Now", `\w = `+w, now),
			view.Line("Output", `o = 1 \text{ if } \w\cdot\x > 0, \text{ else } 0`),
			view.Line("Rule", `\w \gets \w + \eta\,\error{(d - o)}\,\x`),
		}
		if biased {
			rows[0] = view.Line("Now", `\w = `+w+`,\quad \b = \weight{@}`, now, n.B)
			rows[1] = view.Line("Output", `o = 1 \text{ if } \w\cdot\x + \b > 0, \text{ else } 0`)
			rows = append(rows, view.Line("", `\b \gets \b + \eta\,\error{(d - o)}`))
		}
		return rows
	}
	old, sample := sim.before(), sim.sample()
	_, was := parameterSlots(old.W, "")
	_, input := parameterSlots(sample.X, "")
	z, rate, miss := view.Precise(old.Score(sample.X), 2), view.Short(sim.Last.Rate), view.Factor(view.Fixed(float64(sim.Last.Miss), 0))
	rows = []view.Row{
		view.Line("Score", `z = `+w+`\cdot`+x+` = @`, was, input, z),
		view.Line("Error", `\error{d - o} = @ - @ = \error{@}`, sample.Class, old.Output(sample.X), sim.Last.Miss),
		view.Line("Update", `\w \gets `+w+` + @\cdot\error{@}`+x+` = `+w, was, rate, miss, input, now),
	}
	if biased {
		rows[0] = view.Line("Score", `z = `+w+`\cdot`+x+` + \weight{@} = @`, was, input, view.Factor(view.Fixed(old.B, 2)), z)
		rows = append(rows, view.Line("", `\b \gets \weight{@} + @\cdot\error{@} = \weight{@}`, old.B, rate, miss, n.B))
	}
	if len(n.W) > 3 {
		// Taller columns would not fit, so one weight stands for them all.
		score := `z = \w\cdot\x`
		if biased {
			score += ` + \b`
		}
		rows[0] = view.Line("Score", score+` = @`, z)
		rows = slices.Replace(rows, 2, 3,
			view.Line("Update", `\w \gets \w + @\cdot\error{@}\,\x`, rate, miss),
			view.Line("", `\weight{w_1} \gets \weight{@} + @\cdot\error{@}\cdot\input{@} = \weight{@}`,
				old.W[0], rate, miss, view.Factor(view.Fixed(sample.X[0], 2)), n.W[0]))
	}
	return rows
}

func (sim *perceptronSim) narrate() view.Sentence {
	t, samples := sim.trainer, sim.points.samples
	var said view.Sentence
	switch {
	case len(samples) == 0:
		return view.Say(noPoints)
	case t.Converged:
		return view.Say("A whole epoch with no mistake: learning is over, after %s.", view.Count(t.Mistakes, "update"))
	case sim.Last.Miss != 0:
		said = sim.narrateUpdate()
	case sim.Last.Shown:
		said = view.Say("The output is right, so nothing changes.")
	case nn.Norm(t.Neuron.W) == 0:
		said = view.Say(`With $\w = \mathbf{0}$ there is no boundary: every point gets output %d.`, t.Neuron.Output(samples[0].X))
	default:
		said = view.Say("%d of %s on the wrong side.", t.Neuron.Misclassified(samples), view.Count(len(samples), "point"))
	}
	return said.Then(sim.outlook())
}

func (sim *perceptronSim) narrateUpdate() view.Sentence {
	n, sample := sim.trainer.Neuron, sim.sample()
	outcome := "It is still wrong."
	if n.Output(sample.X) == sample.Class {
		outcome = "It is now right."
	}
	switch turn := degrees(nn.Angle(sim.before().W, n.W)); {
	case nn.Norm(sample.X) == 0:
		return view.Say(`This point is the origin, so $\w$ stays as it is. %s`, outcome)
	case nn.Norm(n.W) == 0:
		return view.Say(`The update cancels $\w$, which leaves no boundary for this point. %s`, outcome)
	case math.IsNaN(turn):
		return view.Say(`$\w$ grows from zero, %s the point. %s`, toward(sim.Last.Miss), outcome)
	case turn < 0.5:
		return view.Say(`$\w$ hardly turns for this point. %s`, outcome)
	default:
		return view.Say(`$\w$ turns %.0f° %s the point. %s`, turn, toward(sim.Last.Miss), outcome)
	}
}

func toward(miss int) string {
	if miss > 0 {
		return "toward"
	}
	return "away from"
}

// outlook warns of data on which the rule cannot settle. It is computed from the points, not from the run.
func (sim *perceptronSim) outlook() view.Sentence {
	p, boundary := sim.points, "line"
	if p.inputs() == 3 {
		boundary = "plane"
	} else if p.inputs() != 2 {
		boundary = "hyperplane"
	}
	switch {
	case !p.verdict().Separable:
		return view.Say("These classes are not separable: no %s divides them.", boundary)
	case sim.trainer.Rule.FixedBias && !p.throughOrigin():
		return view.Say("No %s through the origin has each class strictly on its own side.", boundary)
	case p.oneClass():
		return view.Say("All the points are of one class.")
	}
	return nil
}
