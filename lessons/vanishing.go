package lessons

import (
	"errors"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	vanishingDepth  = 20 // the most hidden layers
	vanishingPoints = 64
)

var vanishingActivations = [...]nn.Activation{nn.Sigmoid, nn.Tanh, nn.ReLU}

var vanishingSeries = [...]view.Series{
	{Name: "sigmoid", Color: view.Positive}, {Name: "tanh", Color: view.Negative}, {Name: "ReLU", Color: view.Input},
}

var vanishingStage = &player.Stage{
	Slug: "vanishing-gradients", Pace: 25, New: newVanishingSim,
	Panels: []view.Panel{
		{ID: "sizes", Title: "Gradient by layer", Kind: view.PlaneView, Large: true},
		{ID: "factors", Title: "Factors", Kind: view.PlaneView, Column: view.Side},
		{ID: "error", Title: "Error", Kind: view.PlaneView, Column: view.Side},
		{ID: "ratios", Kind: view.FormulaView, Column: view.Side},
		{ID: "product", Kind: view.FormulaView, Column: view.Side},
		{ID: "update", Kind: view.FormulaView, Column: view.Side},
	},
	Controls: []player.Control{
		{
			Name: "init", Label: "Starting weights", Help: "The spread of the starting weights.",
			Kind: player.Choice, Widget: player.Chips, Default: string(nn.Glorot),
			Options: options(string(nn.Small), "small", string(nn.Glorot), "Glorot", string(nn.He), "He", string(nn.Large), "large"),
		},
		{
			Name: "depth", Label: "Hidden layers", Help: "The number of hidden layers.",
			Widget: player.Slider, Default: "10", Range: whole(1, vanishingDepth), Step: 1,
		},
		{
			Name: "width", Label: "Width", Help: "The number of neurons in each hidden layer.",
			Widget: player.Slider, Default: "16", Range: whole(2, 32), Step: 1,
		},
		{
			Name: "gradient", Label: "Gradient", Help: "Which gradient of each layer is plotted: its error signal, or that of its weights.",
			Kind: player.Choice, Effect: player.Display, Widget: player.Chips, Default: "delta",
			Options: options("delta", "signal δ", "weights", "of weights"),
		},
		{
			Name: "activation", Label: "Inspect", Help: "The network whose factors and update are written out.",
			Kind: player.Choice, Effect: player.Display, Widget: player.Chips, Default: string(nn.Sigmoid),
			Options: activationOptions(vanishingActivations[:]...),
		},
		{
			Name: "layer", Label: "Layer", Help: "The hidden layer to inspect. Past the last, it is the last.",
			Effect: player.Display, Widget: player.Slider, Default: "5", Range: whole(1, vanishingDepth+1), Step: 1,
		},
		{Name: "clip", Label: "Clip the gradient", Help: "Shortens any gradient that is longer than the limit.", Kind: player.Toggle, Default: "off"},
		{
			Name: "limit", Label: "Limit c", Help: "The length to which a longer gradient is clipped.",
			Effect: player.Live, Widget: player.Slider, Default: "1", Range: between(0.01, 100), Stops: []float64{0.01, 0.1, 0.3, 1, 3, 10, 100},
		},
		rateControl(0.1, 0.001, 1),
		seedControl(experiment.Seed),
	},
}

// vanishingSim trains three deep networks, which differ only in their activation, for one epoch at
// each step. An epoch is one update from all the samples, so the gradient on show is the one that is used.
type vanishingSim struct {
	samples dataset.Samples
	nets    [len(vanishingActivations)]vanishingNet
	epochs  int
}

func newVanishingSim(s player.Settings) (player.Sim, error) {
	set := dataset.Moons.Generate(vanishingPoints, experiment.NetworkNoise, random.New(s.Seed(), random.Data))
	sim := &vanishingSim{samples: experiment.Prepare(set, 0, s.Seed()).Train}
	hidden := make([]int, s.Int("depth"))
	for l := range hidden {
		hidden[l] = s.Int("width")
	}
	for i, f := range vanishingActivations {
		net := mlp.New(len(set.Inputs), hidden, 1, f, nn.Sigmoid)
		net.Initialize(nn.Initializer(s.Text("init")), random.New(s.Seed(), random.Weights))
		n := &sim.nets[i]
		n.trainer = &mlp.Trainer{Net: net, Loss: nn.CrossEntropy}
		n.measure(sim.samples)
		n.errors.Add(n.loss)
		n.start = n.layers
	}
	return sim, nil
}

func (sim *vanishingSim) Step(s player.Settings, yield func()) player.Outcome {
	outcome := player.Ordinary
	for i := range sim.nets {
		n := &sim.nets[i]
		if n.diverged {
			continue
		}
		n.trainer.Optimizer.Rate, n.trainer.Optimizer.Clip, n.trainer.Yield = s.Number("rate"), vanishingLimit(s), yield
		n.epoch(sim.samples)
		if n.trainer.Yield = nil; n.diverged {
			outcome = player.Notable
		}
	}
	sim.epochs++
	return outcome
}

// vanishingLimit returns the length to clip the gradient to, or 0 for none.
func vanishingLimit(s player.Settings) float64 {
	if s.On("clip") {
		return s.Number("limit")
	}
	return 0
}

func (sim *vanishingSim) Done() bool { return false }

func (sim *vanishingSim) Clone() player.Sim {
	clone := *sim
	for i := range clone.nets {
		n := &clone.nets[i]
		n.trainer, n.errors, n.scratch = n.trainer.Clone(), n.errors.Clone(), vanishingScratch{}
	}
	return &clone
}

func (sim *vanishingSim) Cost() player.Cost {
	// Each network goes through the samples twice: to learn, and to be measured.
	cost := networkCost(sim.nets[0].trainer.Net, 2*len(sim.nets)*vanishingPoints)
	cost.Bytes *= len(sim.nets)
	return cost
}

type vanishingState struct {
	Epochs int `json:"epochs"`
	Nets   [len(vanishingActivations)]struct {
		trainerState
		Errors   player.History `json:"errors"`
		Diverged bool           `json:"diverged"`
	} `json:"networks"`
}

func (sim *vanishingSim) Save() any {
	state := vanishingState{Epochs: sim.epochs}
	for i := range sim.nets {
		n, saved := &sim.nets[i], &state.Nets[i]
		saved.trainerState, saved.Errors, saved.Diverged = saveTrainer(n.trainer), n.errors, n.diverged
	}
	return state
}

func (sim *vanishingSim) Restore(decode func(any) error) error {
	var state vanishingState
	if err := decode(&state); err != nil {
		return err
	}
	sim.epochs = state.Epochs
	for i, saved := range state.Nets {
		n := &sim.nets[i]
		n.errors, n.diverged = saved.Errors, saved.Diverged
		if err := errors.Join(saved.restore(n.trainer), saved.Errors.CheckSizes(saved.Epochs+1)); err != nil {
			return err
		}
		if saved.Epochs > state.Epochs || !n.measure(sim.samples) {
			return errors.New("its networks do not fit its step")
		}
	}
	return nil
}
