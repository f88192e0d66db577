package lessons

import (
	"fmt"
	"math"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/view"
)

// The formulas of the convergence lesson, and the picture of its proof.

func (sim *convergenceSim) drawFormulas(f *view.Frame) {
	t, v := sim.trainer, sim.verdict()
	weights := convergenceTuple("Now", `(\mathbf{w}, b)`, t.Neuron.Vector(), view.Weight)
	if !sim.bounded() {
		rows := []view.Row{weights}
		if !v.Separable {
			rows = []view.Row{convergenceTuple("In both hulls", `\mathbf{c}`, v.Witness, view.Pink), weights}
		}
		if sim.pocketed {
			rows = append(rows, convergenceTuple("Pocket", `(\mathbf{w}, b)`, sim.Pocket.Best.Vector(), view.Cyan))
		}
		for _, panel := range []string{"bound", "proof"} {
			f.Formula(panel, sim.narrate(), rows...)
			f.Caption(panel, view.Caption{Title: "No margin, no bound"})
		}
		return
	}
	k, rate := float64(t.Mistakes), t.Rule.Rate
	f.Formula("bound", sim.narrate(),
		view.Line("Bound", `(\input{R}/\tint{gold}{\gamma})^2 = (\input{@}/\tint{gold}{@})^2 = @`,
			view.Short(v.Radius), view.Short(v.Margin), view.Fixed(v.Bound(), 1)),
		view.Line("Mistakes", `\error{k = @} \le @`, t.Mistakes, view.Fixed(v.Bound(), 1)), weights)
	f.Formula("proof", sim.narrate(),
		convergenceTuple("Now", `\mathbf{v}`, t.Neuron.Vector(), view.Weight),
		view.Line("Floor", `\mathbf{v}\cdot\mathbf{u} = @ \ge \tint{gold}{\eta k\gamma = @}`, sim.Along.Last, rate*k*v.Margin),
		view.Line("Ceiling", `\weight{\lVert\mathbf{v}\rVert = @} \le \input{\eta R\sqrt{k} = @}`, sim.Length.Last, rate*v.Radius*math.Sqrt(k)))
}

func convergenceTuple(label, name string, v []float64, color view.Color) view.Row {
	slots, numbers := parameterSlots(v, `,\,`)
	return view.Line(label, view.Tint(name+" = ("+slots+")", color), numbers)
}

func (sim *convergenceSim) narrate() view.Sentence {
	t := sim.trainer
	switch {
	case len(sim.samples) == 0:
		return view.Say(noPoints)
	case !sim.bounded():
		return view.Say("Not separable, so the rule never settles.").Then(sim.narrateUnsettled())
	case t.Converged:
		return view.Say("A clean epoch ends the run, after %s. The bound allowed %s.",
			view.Count(t.Mistakes, "mistake"), view.Fixed(math.Floor(sim.verdict().Bound()+1e-9), 0))
	case sim.points.oneClass():
		return view.Say("All the points are of one class, so one side of the boundary stays empty.")
	case sim.Wrong.Last == 0:
		return view.Say("Every point is right: the weights are in the cone, and will not move again.")
	case sim.Missed >= 0:
		return view.Say("Mistake %s updates the weights, and leaves %s wrong.", view.Whole(t.Mistakes), view.Count(int(sim.Wrong.Last), "point"))
	case nn.Norm(t.Neuron.W) == 0:
		return view.Say(`Separable, so the rule must stop. With $\w = \mathbf{0}$ it has no boundary yet.`)
	default:
		return view.Say("This point is right, so nothing changes. That leaves %s wrong.", view.Count(int(sim.Wrong.Last), "point"))
	}
}

func (sim *convergenceSim) narrateUnsettled() view.Sentence {
	switch {
	case sim.pocketed:
		return view.Say("The latest weights get %s wrong, and those in the pocket %d.", view.Count(int(sim.Wrong.Last), "point"), sim.Pocket.Wrong)
	case sim.Cycle > 0:
		return view.Say("It is in a cycle: the same %s repeat for ever.", view.Count(sim.Cycle, "update"))
	default:
		return view.Say(`No boundary can put $\tint{pink}{\mathbf{c}}$ on both sides. The pocket can keep the best try.`)
	}
}

// drawSqueeze plots the weights between the floor and the ceiling of the proof, which meet at the bound.
func (sim *convergenceSim) drawSqueeze(f *view.Frame) {
	if len(sim.samples) == 0 {
		return
	}
	v, rate, k := sim.verdict(), sim.trainer.Rule.Rate, float64(sim.trainer.Mistakes)
	ceiling := func(k float64) float64 { return rate * v.Radius * math.Sqrt(k) }
	floor := func(k float64) float64 { return rate * v.Margin * k }

	// A distant bound would shrink the run to a speck, so the picture may stop short of it.
	end := math.Exp2(math.Ceil(math.Log2(max(128, 4*k))))
	caption := view.Caption{
		Keys: []view.Key{{Label: "‖v‖", Color: view.Weight}},
		Note: "With no margin there is no floor, and so no bound.",
		Alt:  fmt.Sprintf("After %.0f mistakes the length of v is %s, under a ceiling of %s.", k, view.Fixed(sim.Length.Last, 2), view.Fixed(ceiling(k), 2)),
	}
	meet := v.Separable && v.Bound() <= end
	if meet {
		end = v.Bound()
	}
	scene := f.Scene("squeeze", view.Axes{
		X: view.Axis{Name: "mistakes k", Max: 1.08 * end}, Y: view.Axis{Name: "length", Max: 1.12 * ceiling(end)},
	})
	var roof []float64
	for i := range 41 {
		at := end * float64(i*i) / (40 * 40)
		roof = append(roof, at, ceiling(at))
	}
	scene.Add(view.Path(roof).In(view.Input), view.Text("ηR√k", 0.3*end, ceiling(0.45*end)).In(view.Input))
	if v.Separable {
		corner := []float64{end, floor(end)}
		scene.Add(view.Polygon(roof, corner).In(view.Muted).Faded().Sized(0.01),
			view.Path([]float64{0, 0}, corner).In(view.Gold), view.Text("ηkγ", 0.7*end, floor(0.55*end)).In(view.Gold),
			view.Path(sim.Along.Points(0)).Sized(0.8), view.Dot(k, sim.Along.Last).Sized(0.6))
		caption.Keys = append(caption.Keys, view.Key{Label: "v·u", Color: view.Ink})
		caption.Note = "Floor and ceiling meet at k = " + view.Fixed(v.Bound(), 1) + "."
	}
	if meet {
		scene.Add(view.Path([]float64{end, 0, end, floor(end)}).Dashed().Sized(0.6), view.Dot(end, floor(end)).Sized(0.7).Labelled("(R/γ)²"))
	}
	scene.Add(view.Path(sim.Length.Points(0)).In(view.Weight), view.Dot(k, sim.Length.Last).In(view.Weight).Sized(0.6))
	f.Caption("squeeze", caption)
}
