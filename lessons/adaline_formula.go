package lessons

import (
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/view"
)

func (sim *adalineSim) drawFormulas(f *view.Frame, rate float64) {
	a, bowl := sim.learner, sim.bowl()
	loss := view.Line("Error", `\error{E} = \text{mean of } \tfrac12 (z - t)^2 = \error{@}`, view.Fixed(sim.Errors.Last, 3))
	if len(sim.samples) == 0 {
		for _, panel := range []string{"update", "limit", "rules"} {
			f.Formula(panel, view.Say(noPoints), loss)
		}
		return
	}
	said := sim.narrate(rate)
	f.Formula("update", said, append([]view.Row{loss}, sim.updateRows()...)...)

	lambda := `\lambda_\text{max}`
	f.Formula("limit", said,
		view.Line("Limit", `\frac{2}{`+lambda+`} = \frac{2}{@} = @`, view.Short(bowl.Steepest()), view.Short(bowl.RateLimit())),
		view.Line("Steepest", `1 - \eta`+lambda+` = @`, view.Fixed(1-rate*bowl.Steepest(), 4)),
		view.Line("Gentlest", `1 - \eta\lambda_\text{min} = @`, view.Fixed(1-rate*bowl.Gentlest(), 4)))

	f.Formula("rules", sim.narrateRace(rate),
		view.Line("ADALINE", `\Delta\w = \eta\,\error{(t - z)}\,\x \quad @ \text{ wrong}`, a.Neuron.Misclassified(sim.samples)),
		view.Line("Perceptron", `\Delta\w = \eta\,\error{(d - o)}\,\x \quad \tint{cyan}{@ \text{ wrong}}`, sim.Rival.Misclassified(sim.samples)))
}

func (sim *adalineSim) updateRows() []view.Row {
	slots, now := parameterSlots(sim.learner.Neuron.Vector(), `\\`)
	column, names := `\begin{bmatrix}`+slots+`\end{bmatrix}`, `\begin{bmatrix}\w\\\b\end{bmatrix}`
	v, slope := view.Tint(column, view.Weight), view.Tint(column, view.Error)
	if sim.Errors.Count == 1 {
		return []view.Row{view.Line("Next", names+` \gets `+v+` - \eta\,\error{\nabla E}`, now)}
	}
	_, before := parameterSlots(sim.Before.Vector(), "")
	_, gradient := parameterSlots(sim.learner.Gradient, "")
	rows := []view.Row{view.Line("Update", v+` - @`+slope+` = `+v, before, view.Short(sim.Rate), gradient, now)}
	if sim.Sample >= 0 {
		s := sim.samples[sim.Sample]
		z := sim.Before.Score(s.X)
		rows = append([]view.Row{view.Line("Sample", `\error{z - t} = @ - @ = \error{@}`, z, view.Factor(view.Fixed(s.Sign(), 0)), z-s.Sign())}, rows...)
	}
	return rows
}

func (sim *adalineSim) narrate(rate float64) view.Sentence {
	bowl, loss, distance := sim.bowl(), sim.Errors.Last, sim.distance()
	whole := sim.learner.Batch == 0 || sim.learner.Batch >= len(sim.samples)
	var said view.Sentence
	switch change := loss - sim.Before.SquaredError(sim.samples); {
	case whole && rate > bowl.RateLimit():
		return view.Say(`$\eta$ is above the limit of %s, so each step overshoots by more than the last: descent diverges.`, view.Short(bowl.RateLimit()))
	case whole && rate == bowl.RateLimit():
		return view.Say(`$\eta$ is exactly at the limit, so descent bounces between two walls for ever.`)
	case distance < 5e-4:
		said = view.Say("The weights are at the least-squares answer, to three decimals.")
	case sim.Errors.Count == 1 && nn.Norm(sim.learner.Neuron.W) == 0:
		said = view.Say(`With $\w = \mathbf{0}$ every point has the same score, and there is no boundary.`)
	case sim.Errors.Count == 1:
		said = view.Say("The least error that any weights can give is %s.", view.Fixed(bowl.Floor, 3))
	case loss > 1e6 && change > 0:
		return view.Say("The updates overshoot, and the error is growing out of range. Lower the rate.")
	case change > 0:
		said = view.Say("The error rose by %s. The least-squares answer is %s away.", view.Precise(change, 3), view.Fixed(distance, 3))
	default:
		said = view.Say("The error fell by %s. The least-squares answer is %s away.", view.Precise(-change, 3), view.Fixed(distance, 3))
	}
	switch {
	case sim.points.oneClass():
		return said.Then(view.Say("With one class, a constant score fits exactly."))
	case !bowl.Unique():
		return said.Then(view.Say("The bowl has a flat valley, so many answers tie."))
	}
	return said
}

// narrateRace is computed from the points, not from how the run happens to be going.
func (sim *adalineSim) narrateRace(rate float64) view.Sentence {
	switch wrong := sim.best().Misclassified(sim.samples); {
	case sim.points.oneClass() || sim.learner.Batch == 0 && rate >= sim.bowl().RateLimit():
		return sim.narrate(rate)
	case !sim.points.verdict().Separable:
		return view.Say("Not separable: the perceptron never settles, but ADALINE's bowl still has a bottom.")
	case wrong > 0:
		return view.Say("Separable: the perceptron will get every point right, yet the least-squares answer gets %d wrong.", wrong)
	default:
		return view.Say("Separable: the perceptron will get every point right, and here the least-squares answer does too.")
	}
}
