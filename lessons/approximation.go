package lessons

import (
	"errors"
	"math"
	"time"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	approxMostByHand = 12
	approxHeights    = 41   // in a drawing
	approxReach      = 1.25 // of the vertical axis, unless the target is typed
	approxEpochs     = 50   // in a step of training
	approxSamplesFit = 64   // that training sees
)

var (
	approxSizeChart = view.ChartSpec{X: "neurons N", Y: "worst error", Series: []view.Series{
		{Name: "worst", Color: view.Error},
		{Name: "ε", Color: view.Input, Dashed: true},
	}}
	approxTrainingChart = view.ChartSpec{X: "epoch", Y: "worst error", Series: []view.Series{
		{Name: "trained", Color: view.Error},
		{Name: "ε", Color: view.Input, Dashed: true},
		{Name: "constructed", Color: view.Positive},
	}}
)

var approximationStage = &player.Stage{
	Slug: "approximation", Pace: 4, ControlsIn: view.Side, New: newApproxSim,
	Panels: []view.Panel{
		{ID: "curve", Title: "Target and sum", Kind: view.PlaneView, Large: true},
		{ID: "surface", Title: "The sum G", Kind: view.SpaceView, Large: true},
		{ID: "formula", Kind: view.FormulaView},
		{ID: "terms", Title: "Each neuron’s term", Kind: view.PlaneView, Column: view.Side},
		{ID: "miss", Title: "Error", Kind: view.PlaneView, Column: view.Side},
		{ID: "size", Title: "Error against N", Kind: view.ChartView, Column: view.Side, Chart: &approxSizeChart},
		{ID: "training", Title: "Error", Kind: view.ChartView, Column: view.Side, Chart: &approxTrainingChart},
	},
	Controls: []player.Control{
		{
			Name: "method", Label: "Method", Help: "How the sum is found.", Kind: player.Choice, Widget: player.Chips, Default: "construct",
			Options: options("construct", "Construct", "hand", "By hand", "train", "Train", "towers", "Towers"),
		},
		{
			Name: "target", Label: "Target", Help: "The function to approximate.", Kind: player.Choice, Widget: player.Chips, Default: "wave",
			Options: options("wave", "Wave", "step", "Step", "bump", "Bump", "corner", "Corner", "ripples", "Ripples", "jump", "Jump",
				"drawn", "Draw", "typed", "Type"),
		},
		{
			Name: "formula", Label: "f(x) =", Help: "The typed target: a formula in x that is finite from 0 to 1. Logarithms are natural.",
			Kind: player.Text, Default: "x*sin(10x)", MaxCount: typedCharacters,
			Check: func(text string) error { _, err := parseTypedFormula(text); return err },
		},
		{
			Name: "heights", Label: "Heights", Help: "The drawn target: its heights at evenly spaced places from 0 to 1.",
			Kind: player.Numbers, Default: "0,0.7,0.2,0.5,-0.6,-0.2", Range: between(-approxReach, approxReach), MinCount: 2, MaxCount: approxHeights,
		},
		{
			Name: "epsilon", Label: "Band ε", Help: "The error to stay under, everywhere.", Effect: player.Display, Widget: player.Slider,
			Default: "0.05", Range: between(0.001, 1), Stops: []float64{0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3},
		},
		{
			Name: "neurons", Label: "Neurons at start", Help: "The number of neurons. A construction starts with this many, and each step adds one.",
			Widget: player.Slider, Default: "4", Range: whole(1, approxMostNeurons),
			Stops: []float64{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40, 60, 80, 100},
		},
		{
			Name: "steps", Label: "Places, heights", Help: "By hand: the place and then the height of each neuron’s step.",
			Kind: player.Numbers, Effect: player.Display, Default: "0.2,0.4", Range: between(-10*typedMagnitude, 10*typedMagnitude), MaxCount: 2 * approxMostByHand,
		},
		{
			Name: "steepness", Label: "Steepness y", Help: "By hand: the input weight of every neuron.", Effect: player.Display,
			Widget: player.Slider, Default: "10", Range: between(1, 200), Stops: []float64{1, 5, 10, 15, 20, 25, 30, 40, 60, 100, 200},
		},
		{
			Name: "neuron", Label: "Show neuron", Help: "The neuron whose term is picked out, from 1. A number past the end picks the last.",
			Effect: player.Display, Default: "2", Range: whole(1, approxMostNeurons),
		},
		{
			Name: "outside", Label: "Look outside [0, 1]", Help: "Widens the picture beyond the interval.",
			Kind: player.Toggle, Effect: player.Display, Default: "off",
		},
		{
			Name: "layers", Label: "Hidden layers", Help: "Towers: one hidden layer adds up ridges, and two add up square towers.",
			Kind: player.Choice, Widget: player.Chips, Default: "2", Options: options("1", "1", "2", "2"),
		},
		{
			Name: "pieces", Label: "Pieces", Help: "Towers: the number of ridges, or of towers along a side, to start with. Each step adds one.",
			Widget: player.Slider, Default: "3", Range: whole(1, approxMostPieces), Step: 1,
		},
		rateControl(0.1, 0.001, 1),
		seedControl(experiment.Seed),
	},
}

func newApproxSim(s player.Settings) (player.Sim, error) {
	method := s.Text("method")
	if method == "towers" {
		return &approxGrowing{size: s.Int("pieces"), most: approxMostPieces, draw: drawApproxTowers}, nil
	}
	target, err := chosenApproxTarget(s)
	if err != nil {
		return nil, err
	}
	switch method {
	case "hand":
		return player.Still(target.drawByHand)(s)
	case "train":
		return newApproxTraining(target, s), nil
	default:
		return &approxGrowing{size: s.Int("neurons"), most: approxMostNeurons, draw: target.drawConstruction}, nil
	}
}

// approxGrowing is a construction that gains one piece at each step.
type approxGrowing struct {
	size, most int
	draw       func(f *view.Frame, s player.Settings, size int)
}

func (sim *approxGrowing) Step(player.Settings, func()) player.Outcome {
	sim.size++
	return player.Ordinary
}

func (sim *approxGrowing) Done() bool                            { return sim.size >= sim.most }
func (sim *approxGrowing) Clone() player.Sim                     { return new(*sim) }
func (sim *approxGrowing) Draw(f *view.Frame, s player.Settings) { sim.draw(f, s, sim.size) }
func (sim *approxGrowing) Cost() player.Cost                     { return player.Cost{Step: time.Microsecond, Bytes: 64} }
func (sim *approxGrowing) Save() any                             { return sim.size }

func (sim *approxGrowing) Restore(decode func(any) error) error {
	if err := decode(&sim.size); err != nil {
		return err
	}
	return whole(1, float64(sim.most)).Check("its size", float64(sim.size))
}

// approxTraining looks for a sum by gradient descent, from random weights.
type approxTraining struct {
	target  *approxTarget
	x, t    []float64
	trainer *mlp.Trainer
	worst   player.History
	pass    mlp.Pass
}

func newApproxTraining(target *approxTarget, s player.Settings) *approxTraining {
	sim := &approxTraining{target: target, trainer: &mlp.Trainer{
		Net:  experiment.StartingNetwork(1, []int{s.Int("neurons")}, 1, nn.Sigmoid, nn.Linear, s.Seed()),
		Loss: nn.Squared, Optimizer: nn.Optimizer{Method: nn.Adam},
	}}
	sim.x, sim.t = approxSamples(target.at, approxSamplesFit-1)
	sim.record()
	return sim
}

func (sim *approxTraining) Step(s player.Settings, yield func()) player.Outcome {
	t := sim.trainer
	t.Optimizer.Rate = s.Number("rate")
	for range approxEpochs {
		t.Epoch(sim.x, sim.t)
		clear(t.Net.Output().Biases(t.Net.Params)) // so that it stays one of Cybenko's sums
		yield()
	}
	sim.record()
	if !t.Optimizer.Sound(t.Net.Params) || !nn.Bounded(sim.worst.Last) {
		return player.Diverged
	}
	return player.Ordinary
}

func (sim *approxTraining) record() {
	sim.worst.Add(sim.target.worst(&sim.pass, sim.trainer.Net).size())
}

func (sim *approxTraining) Done() bool { return false }

func (sim *approxTraining) Clone() player.Sim {
	return &approxTraining{target: sim.target, x: sim.x, t: sim.t, trainer: sim.trainer.Clone(), worst: sim.worst.Clone()}
}

func (sim *approxTraining) Cost() player.Cost {
	return networkCost(sim.trainer.Net, approxEpochs*approxSamplesFit+approxIntervals)
}

type approxTrainingState struct {
	trainerState
	Worst player.History `json:"worst"`
}

func (sim *approxTraining) Save() any {
	return approxTrainingState{saveTrainer(sim.trainer), sim.worst}
}

func (sim *approxTraining) Restore(decode func(any) error) error {
	var state approxTrainingState
	if err := decode(&state); err != nil {
		return err
	}
	sim.worst = state.Worst
	return errors.Join(state.restore(sim.trainer), state.Worst.Check(state.Epochs/approxEpochs+1))
}

// approxHandSteps returns a place and a height for each of n neurons. Those that
// the learner has not set yet are flat, and stand well apart.
func approxHandSteps(set []float64, n int) []float64 {
	for len(set) < 2*n {
		next := 0.0
		if len(set)%2 == 0 {
			next = math.Round(100*math.Mod(0.2+float64(len(set)/2)*(math.Phi-1), 1)) / 100
		}
		set = append(set, next)
	}
	return set
}
