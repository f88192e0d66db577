package lessons

import (
	"errors"
	"slices"
	"time"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// curve is one activation as this lesson shows it.
type curve struct {
	f nn.Activation
	view.Series
}

var curves = []curve{
	newCurve(nn.Sigmoid, view.Positive, false),
	newCurve(nn.ReLU, view.Negative, false),
	newCurve(nn.Tanh, view.Pink, false),
	newCurve(nn.Step, view.Ink, true),
	newCurve(nn.LeakyReLU, view.Gold, true),
	newCurve(nn.Softplus, view.Cyan, false),
	newCurve(nn.GELU, view.Ink, false),
	newCurve(nn.Linear, view.Muted, true),
}

func newCurve(f nn.Activation, color view.Color, dashed bool) curve {
	return curve{f, view.Series{Name: activationLabels[f], Color: color, Dashed: dashed}}
}

// Each neuron must find these parameters: its targets are t = f(hiddenW x + hiddenB),
// so every activation can reach an error of zero.
const hiddenW, hiddenB = 2, -0.5

var activationInputs = []float64{-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2}

var activationsStage = func() *player.Stage {
	chart := &view.ChartSpec{X: "epoch", Y: "squared error"}
	var functions []nn.Activation
	for _, c := range curves {
		functions, chart.Series = append(functions, c.f), append(chart.Series, c.Series)
	}
	slider := func(name, label, help, initial string, effect player.Effect, reach float64) player.Control {
		return player.Control{
			Name: name, Label: label, Help: help, Default: initial, Effect: effect,
			Widget: player.Slider, Range: between(-reach, reach), Step: 0.05,
		}
	}
	return &player.Stage{
		Slug: "activations", Pace: 20, New: newActivationsSim, ControlsIn: view.Side,
		Panels: []view.Panel{
			{ID: "curves", Title: "Activation", Kind: view.PlaneView, Large: true},
			{ID: "slopes", Title: "Derivative", Kind: view.PlaneView},
			{ID: "fit", Title: "Output and targets", Kind: view.PlaneView},
			{ID: "stack", Title: "A stack of layers", Kind: view.PlaneView},
			{ID: "values", Title: "At the probe", Kind: view.FormulaView, Column: view.Side},
			{ID: "outputs", Title: "In numbers", Kind: view.FormulaView, Column: view.Side},
			{ID: "updates", Title: "This epoch", Kind: view.FormulaView, Column: view.Side},
			{ID: "collapse", Title: "What the stack computes", Kind: view.FormulaView, Column: view.Side},
			{ID: "error", Title: "Error", Kind: view.ChartView, Column: view.Side, Chart: chart},
		},
		Controls: []player.Control{
			{
				Name: "show", Label: "Show", Help: "The activations on show.", Kind: player.Choices, Effect: player.Display,
				Default: "sigmoid,relu,tanh", MinCount: 1, Options: activationOptions(functions...),
			},
			slider("z", "Probe z", "Where the tangents touch the curves.", "-1", player.Display, curveReach),
			slider("w", "Weight w", "Each neuron's starting weight.", "0.2", player.Restart, 5),
			slider("b", "Bias b", "Each neuron's starting bias.", "0.8", player.Restart, curveReach),
			// Up to 1 even the linear neuron is stable on these inputs.
			rateControl(0.2, 0.01, 1),
			{
				Name: "between", Label: "Between layers", Help: "The activation inside the stack of layers.",
				Kind: player.Choice, Effect: player.Display, Widget: player.Chips, Default: "linear",
				Options: activationOptions(nn.Linear, nn.Sigmoid, nn.ReLU, nn.Tanh),
			},
			{
				Name: "layers", Label: "Hidden layers", Help: "How many layers of three neurons the stack has.",
				Effect: player.Display, Widget: player.Slider, Default: "2", Range: whole(1, 4), Step: 1,
			},
			withEffect(seedControl(1), player.Display, "Decides the weights of the stack of layers."),
		},
	}
}()

// activationsSim trains one neuron under each activation, on all its samples at once.
type activationsSim struct{ neurons []learner }

// learner is a network of one neuron. Its parameters are w and then b.
type learner struct {
	trainer *mlp.Trainer
	targets []float64
	learnerRecord
}

type learnerRecord struct {
	History player.History `json:"history"`
	Before  [2]float64     `json:"before"` // w and b before the last epoch
	Rate    float64        `json:"rate"`   // of the last epoch
}

func newActivationsSim(s player.Settings) (player.Sim, error) {
	sim := new(activationsSim)
	for _, c := range curves {
		n := learner{trainer: &mlp.Trainer{Net: mlp.New(1, nil, 1, c.f, c.f), Loss: nn.Squared}}
		copy(n.trainer.Net.Params, []float64{s.Number("w"), s.Number("b")})
		for _, x := range activationInputs {
			n.targets = append(n.targets, c.f.At(hiddenW*x+hiddenB))
		}
		n.record()
		sim.neurons = append(sim.neurons, n)
	}
	return sim, nil
}

func (n *learner) record() { n.History.Add(n.trainer.Score(activationInputs, n.targets).Loss) }

func (sim *activationsSim) Step(s player.Settings, _ func()) player.Outcome {
	rate := s.Number("rate")
	for i := range sim.neurons {
		n := &sim.neurons[i]
		n.Before, n.Rate, n.trainer.Optimizer.Rate = [2]float64(n.trainer.Net.Params), rate, rate
		n.trainer.Epoch(activationInputs, n.targets)
		n.record()
	}
	return player.Ordinary
}

func (sim *activationsSim) Done() bool { return false }

func (sim *activationsSim) Clone() player.Sim {
	clone := &activationsSim{slices.Clone(sim.neurons)}
	for i := range clone.neurons {
		n := &clone.neurons[i]
		n.trainer, n.History = n.trainer.Clone(), n.History.Clone()
	}
	return clone
}

func (sim *activationsSim) Cost() player.Cost {
	return player.Cost{Step: 5 * time.Microsecond, Bytes: 8 << 10}
}

type learnerState struct {
	Params []float64 `json:"params"`
	learnerRecord
}

func (sim *activationsSim) Save() any {
	var states []learnerState
	for _, n := range sim.neurons {
		states = append(states, learnerState{n.trainer.Net.Params, n.learnerRecord})
	}
	return states
}

func (sim *activationsSim) Restore(decode func(any) error) error {
	var states []learnerState
	if err := decode(&states); err != nil {
		return err
	}
	if len(states) != len(sim.neurons) {
		return errors.New("it does not hold one neuron for each activation")
	}
	for i, state := range states {
		n := &sim.neurons[i]
		n.learnerRecord, n.trainer.Epochs = state.learnerRecord, max(0, states[0].History.Count-1)
		err := errors.Join(restoreNumbers(n.trainer.Net.Params, state.Params),
			restoreNumbers(n.Before[:], state.Before[:]), state.History.Check(n.trainer.Epochs+1))
		if err != nil {
			return err
		}
	}
	return nil
}
