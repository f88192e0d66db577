package lessons

import (
	"fmt"
	"math"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// neuronAt is a neuron's layer, counted from 0 for the first that has weights, and its place there.
type neuronAt struct{ layer, index int }

// mlpPicture is one frame's view of a network.
type mlpPicture struct {
	*mlpSim
	mlpSlice
	settings player.Settings
	net      *mlp.Network
	neuron   neuronAt // the selected one, or else the first output
	selected bool
	input    int // of the selected weight of that neuron, or −1; the one after the last is the bias
	sample   int // that is selected, or −1
}

func (sim *mlpSim) Draw(f *view.Frame, s player.Settings) {
	net, set := sim.trainer.Net, sim.problem.Set
	p := mlpPicture{mlpSim: sim, settings: s, net: net, neuron: neuronAt{layer: len(net.Layers) - 1}, input: -1, sample: -1}
	if at := s.Ints("neuron"); len(at) >= 2 && at[0] >= 1 && at[0] <= len(net.Layers) && at[1] < net.Layers[at[0]-1].Outputs {
		p.neuron, p.selected = neuronAt{at[0] - 1, at[1]}, true
		if len(at) == 3 && at[2] <= net.Layers[at[0]-1].Inputs {
			p.input = at[2]
		}
	}
	if sample := s.Int("sample"); sample <= set.Len() {
		p.sample = sample - 1
	}
	p.mlpSlice = sim.slice(f, s, p.sample)
	f.Label = "Epoch " + view.Whole(sim.trainer.Epochs)
	p.offerControls(f)

	neurons := 0
	for _, size := range s.Ints("hidden") {
		neurons += size
	}
	p.drawNetwork(f, sim.trouble(s, neurons))
	p.drawSurface(f)
	p.drawErrors(f)
	if s.On("confusion") && len(set.Classes) > 0 {
		p.drawConfusion(f) // in the formula's place, which leaves the network its room
	} else {
		f.Formula("formula", view.Say("%s", p.narrate()), p.formula()...)
	}

	f.Measure("neurons", float64(neurons))
	f.Measure("layers", float64(len(net.Layers)-1))
	f.Measure("train_error", sim.Train.Last)
	f.Measure("test_error", sim.Test.Last)
	f.Measure("train_accuracy", sim.TrainAccuracy)
	f.Measure("test_accuracy", sim.TestAccuracy)
	f.Measure("dead", float64(sim.examine().dead))
	f.Measure("saturated", sim.examine().saturated)
	f.Flag("overfitting", sim.overfitting())
	f.Flag("tested", sim.tested())
}

// offerControls hides the controls that do nothing just now.
func (p mlpPicture) offerControls(f *view.Frame) {
	set := p.problem.Set
	hideUnless := func(applies bool, controls ...string) {
		if !applies {
			f.Hide(controls...)
		}
	}
	hideUnless(p.source.Generated, "count", "noise")
	hideUnless(p.drawn(), "classes")
	hideUnless(!p.drawn(), "split", "test")
	hideUnless(len(set.Inputs) == 2, "features")
	hideUnless(len(set.Classes) > 0, "loss", "confusion")
	hideUnless(p.input >= 0, "weight")
	if p.input >= 0 {
		f.Values["weight"] = player.Join(p.neuron.layer+1, p.neuron.index, p.input) + "," + typed(*p.parameter(p.neuron, p.input))
	}
	var layers []string
	for l := range p.net.Layers {
		layers = append(layers, player.Join(l+1))
	}
	layers[len(layers)-1] = "output"
	f.Menus["frozen"] = menuOf(layers)
}

func (sim *mlpSim) lossName() string {
	if sim.trainer.Loss == nn.Squared {
		return "squared error"
	}
	return "cross-entropy"
}

func (p mlpPicture) drawErrors(f *view.Frame) {
	caption := view.Caption{
		Keys: []view.Key{errorChart.Series[0].Key(view.Precise(p.Train.Last, 3))},
		Alt:  "The " + p.lossName() + " against the epoch.",
	}
	if p.tested() {
		caption.Keys = append(caption.Keys, errorChart.Series[1].Key(view.Precise(p.Test.Last, 3)))
	}
	f.Caption("error", caption)
	f.Chart("error", func() view.Chart {
		chart := view.Chart{Series: []view.Coords{p.Train.Points(0), nil}, Log: p.settings.On("log"), Y: p.lossName()}
		if p.tested() {
			chart.Series[1] = p.Test.Points(0)
		}
		return chart
	})
}

// formula writes out the inspected neuron with its parameters, each of which can be selected.
// Those of a wide one appear once it is selected.
func (p mlpPicture) formula() []view.Row {
	const termsInRow = 5
	l, j := p.neuron.layer, p.neuron.index
	layer := p.net.Layers[l]
	label, open, shut := fmt.Sprintf("Neuron %d", j+1), fmt.Sprintf(`a_{%d} = %s(`, j+1, activationTeX(layer.F)), ")"
	switch {
	case layer.F == nn.Softmax:
		label, open, shut = "To softmax", fmt.Sprintf(`z_{%d} = `, j+1), ""
	case p.inner():
	case layer.F == nn.Linear:
		label, open, shut = "Output", `o = `, ""
	default:
		label, open = "Output", `o = \sigma(`
	}
	pick := func(input int) view.Pick {
		return view.Pick{Control: "neuron", Value: player.Join(l+1, j, input), Lit: p.input == input}
	}

	if !p.selected && layer.Inputs >= termsInRow {
		inputs := `\mathbf{a}`
		if l == 0 {
			inputs = `\x`
		}
		tex := open + `\weight{@} + \w\cdot` + inputs + shut + `\quad\term{\tint{muted}{\text{show }@\text{ weights}}}`
		row := view.Line(label, tex, *p.parameter(p.neuron, layer.Inputs), layer.Inputs)
		return []view.Row{row.Picking(view.Pick{Control: "neuron", Value: player.Join(l+1, j)})}
	}
	var rows []view.Row
	tex, numbers, picks := open+`\term{\weight{@}\,}`, []string{view.Fixed(*p.parameter(p.neuron, layer.Inputs), 2)}, []view.Pick{pick(layer.Inputs)}
	for i := range layer.Inputs {
		if i > 0 && i%termsInRow == 0 {
			rows = append(rows, view.Line(label, tex, numbers).Picking(picks...))
			label, tex, numbers, picks = "", `\quad`, nil, nil
		}
		tex += `\;\term{\weight{@}\,` + p.sourceTeX(l, i) + `}`
		numbers, picks = append(numbers, view.Term(*p.parameter(p.neuron, i), 2)), append(picks, pick(i))
	}
	rows = append(rows, view.Line(label, tex+shut, numbers).Picking(picks...))
	if l == 0 && p.problem.Set.Measured {
		for i, scaling := range p.problem.Inputs {
			rows = append(rows, view.Line("", fmt.Sprintf(`\input{x_{%d}} = (\text{[}@\text{]} - @) / @`, i+1),
				p.problem.Set.Inputs[i], view.Factor(view.Short(scaling.Mean)), view.Short(scaling.Deviation)))
		}
	}
	return rows
}

// sourceTeX names input i of layer l.
func (p mlpPicture) sourceTeX(l, i int) string {
	switch {
	case l > 0:
		return fmt.Sprintf(`a_{%d}`, i+1)
	case len(p.problem.Features) > 0:
		return `\input{` + p.problem.Features[i].TeX + `}`
	default:
		return fmt.Sprintf(`\input{x_{%d}}`, i+1)
	}
}

func (p mlpPicture) standing() string {
	switch {
	case len(p.problem.Train.Rows) == 0:
		return "There are no points yet. Choose a class under the picture, then click to add some."
	case len(p.problem.Set.Classes) == 0:
		// The error is half the mean square, of a target that may be scaled.
		typical := func(loss float64) string { return view.Short(p.problem.Target.Deviation * math.Sqrt(2*loss)) }
		if p.tested() {
			return fmt.Sprintf("Root mean square miss: %s in training, %s on the test points.", typical(p.Train.Last), typical(p.Test.Last))
		}
		return fmt.Sprintf("Root mean square miss: %s.", typical(p.Train.Last))
	}
	standing := fmt.Sprintf("Right: %s of %s", view.Percent(p.TrainAccuracy), view.Count(len(p.problem.Train.Rows), "training point"))
	if p.tested() {
		standing += fmt.Sprintf(", %s of %s", view.Percent(p.TestAccuracy), view.Count(len(p.problem.Test.Rows), "test point"))
	}
	return standing + "."
}

func (p mlpPicture) narrate() string {
	if p.sample < 0 {
		return p.standing()
	}
	set := p.problem.Set
	o, target := p.net.Predict(p.problem.AppendInputs(nil, set.Row(p.sample))), set.Y[p.sample]
	if len(set.Classes) == 0 {
		return fmt.Sprintf("Sample %d has target %s. The network says %s.", p.sample+1, view.Short(target), view.Short(p.problem.Target.Undo(o[0])))
	}
	class := mlp.Class(o)
	if len(o) == 1 {
		o = []float64{1 - o[0], o[0]}
	}
	return fmt.Sprintf("Sample %d is %s. The network says %s, with probability %s.",
		p.sample+1, set.Classes[int(target)], set.Classes[class], view.Fixed(o[class], 2))
}
