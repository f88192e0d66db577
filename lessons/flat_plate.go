package lessons

import (
	"errors"
	"math"

	"github.com/hyperplane/hyperplane/dataset/flow"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	plateLayers, plateWidth = 3, 32
	plateBatch              = 20
	// plateHalving is the epoch at which the rate has fallen to half. At a steady rate Adam's error never settles.
	plateHalving = 50
)

var plateSeries = [3]view.Series{{Name: "u", Color: view.Positive}, {Name: "v", Color: view.Pink}, {Name: "p", Color: view.Gold}}

var plateStage = &player.Stage{
	Slug: "flat-plate", Pace: 30, ControlsIn: view.Side, New: newPlateSim,
	Panels: []view.Panel{
		{ID: "network", Title: "Network", Kind: view.NetworkView},
		{ID: "truth", Title: "Truth", Kind: view.PlaneView},
		{ID: "prediction", Title: "Network", Kind: view.PlaneView},
		{ID: "difference", Title: "Error", Kind: view.PlaneView},
		{ID: "residual", Title: "Continuity residual", Kind: view.PlaneView},
		{ID: "profile", Title: "Profile", Kind: view.PlaneView, Column: view.Side},
		{ID: "error", Title: "Test error", Kind: view.PlaneView, Column: view.Side},
		{ID: "outputs", Kind: view.FormulaView, Column: view.Side},
		{ID: "layer", Kind: view.FormulaView, Column: view.Side},
		{ID: "scales", Kind: view.FormulaView, Column: view.Side},
		{ID: "continuity", Kind: view.FormulaView, Column: view.Side},
	},
	Controls: []player.Control{
		{
			Name: "field", Label: "Field", Help: "The quantity that the pictures show.", Kind: player.Choice,
			Effect: player.Display, Widget: player.Chips, Default: "u", Options: options("u", "u", "v", "v", "p", "p"),
		},
		{
			Name: "station", Label: "Station x", Help: "The distance along the plate of the profile and the probe, in metres. It is held between 0.1 and 0.9.",
			Effect: player.Display, Widget: player.Slider, Default: "0.6", Range: between(0, plateWindow.Right),
			Stops: []float64{0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9},
		},
		{
			Name: "height", Label: "Probe y", Help: "The height of the probe above the plate, in millimetres.",
			Effect: player.Display, Widget: player.Slider, Default: "6", Range: between(0, plateMM*plateWindow.Top), Step: 0.5,
		},
		{
			Name: "beta", Label: "Gradient β", Help: "The pressure gradient: above 0 the stream speeds up, and below 0 it slows down.",
			Widget: player.Slider, Default: "0", Range: between(flow.MinBeta, flow.MaxBeta),
			Stops: []float64{flow.MinBeta, -0.19, -0.18, -0.15, -0.1, -0.05, 0, 0.1, 0.2, 0.3, 0.5, 0.75, flow.MaxBeta},
		},
		{
			Name: "hidden", Label: "Hidden layers", Help: "The number of tanh neurons in each hidden layer.",
			Kind: player.Numbers, Default: "4", Range: whole(1, plateWidth), MaxCount: plateLayers,
		},
		{Name: "scale", Label: "Scale the outputs", Help: "Maps each field's range to −1 to 1 for training.", Kind: player.Toggle, Default: "on"},
		{
			Name: "show", Label: "Show", Help: "What is drawn over the flow.", Kind: player.Choices, Effect: player.Display,
			Default: "profiles,streamlines,thickness",
			Options: options("profiles", "profiles", "streamlines", "streamlines", "thickness", "99% thickness", "points", "training points"),
		},
		{
			Name: "count", Label: "Points", Help: "How many points to train on.", Widget: player.Slider,
			Default: "600", Range: whole(10, 1000), Stops: []float64{10, 20, 50, 100, 200, 400, 600, 1000},
		},
		rateControl(0.01, 0.0001, 0.3),
		seedControl(experiment.Seed),
	},
}

// plateSim trains a network on the flow for one epoch at each step.
type plateSim struct {
	*plateProblem
	trainer *mlp.Trainer
	// errors are the RMS errors of u, v and p at the test points, as percentages of their ranges.
	errors [3]player.History
	pass   mlp.Pass
}

func newPlateSim(s player.Settings) (player.Sim, error) {
	sim := &plateSim{
		plateProblem: newPlateProblem(s.Number("beta"), s.Int("count"), s.On("scale"), s.Seed()),
		trainer: &mlp.Trainer{
			Net:  experiment.StartingNetwork(2, s.Ints("hidden"), 3, nn.Tanh, nn.Linear, s.Seed()),
			Loss: nn.Squared, Optimizer: nn.Optimizer{Method: nn.Adam}, Batch: plateBatch,
			Order: nn.Order{Shuffle: true, Seed: s.Seed()},
		},
	}
	sim.record()
	return sim, nil
}

func (sim *plateSim) Step(s player.Settings, yield func()) player.Outcome {
	t := sim.trainer
	t.Optimizer.Rate, t.Yield = s.Number("rate")/(1+float64(t.Epochs)/plateHalving), yield
	t.Epoch(sim.train.X, sim.train.T)
	t.Yield = nil
	if sim.record(); !t.Optimizer.Sound(t.Net.Params) || !nn.Bounded(sim.errors[0].Last, sim.errors[1].Last, sim.errors[2].Last) {
		return player.Diverged
	}
	return player.Ordinary
}

func (sim *plateSim) record() {
	var squares [3]float64
	for i, o := range sim.pass.Forward(sim.trainer.Net, sim.test.X) {
		miss := (o - sim.test.T[i]) * sim.outputs[i%3].Deviation
		squares[i%3] += miss * miss
	}
	for k, sum := range squares {
		sim.errors[k].Add(100 * math.Sqrt(sum/plateTestPoints) / sim.ranges[k].size())
	}
}

// predict is the network as a flow.Field, in the units of the truth.
func (sim *plateSim) predict() flow.Field {
	var pass mlp.Pass
	var inputs []float64
	return func(x, y float64) flow.State {
		inputs = appendPlateInputs(inputs[:0], x, y)
		o := pass.Forward(sim.trainer.Net, inputs)
		return flow.State{U: sim.outputs[0].Undo(o[0]), V: sim.outputs[1].Undo(o[1]), P: sim.outputs[2].Undo(o[2])}
	}
}

// predictAll returns the network's u, v and p at x, y, x, y, …, several times faster than predict would.
func (sim *plateSim) predictAll(points []float64) (fields [3][]float64) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.x = s.x[:0]
	for i := 0; i < len(points); i += 2 {
		s.x = appendPlateInputs(s.x, points[i], points[i+1])
	}
	o := s.Forward(sim.trainer.Net, s.x)
	for k, scaling := range sim.outputs {
		fields[k] = make([]float64, len(points)/2)
		for i := range fields[k] {
			fields[k][i] = scaling.Undo(o[3*i+k])
		}
	}
	return fields
}

// residuals returns the network's ∂u/∂x + ∂v/∂y at x, y, x, y, …, by central differences.
func (sim *plateSim) residuals(points []float64) []float64 {
	const dx, dy = 1e-5, 3e-7 // metres
	around := make([]float64, 0, 4*len(points))
	for i := 0; i < len(points); i += 2 {
		x, y := points[i], points[i+1]
		around = append(around, x+dx, y, x-dx, y, x, y+dy, x, y-dy)
	}
	fields, residuals := sim.predictAll(around), make([]float64, len(points)/2)
	for i := range residuals {
		u, v := fields[0][4*i:], fields[1][4*i:]
		residuals[i] = (u[0]-u[1])/(2*dx) + (v[2]-v[3])/(2*dy)
	}
	return residuals
}

func (sim *plateSim) Done() bool { return false }

func (sim *plateSim) Clone() player.Sim {
	clone := &plateSim{plateProblem: sim.plateProblem, trainer: sim.trainer.Clone()}
	for k, history := range sim.errors {
		clone.errors[k] = history.Clone()
	}
	return clone
}

func (sim *plateSim) Cost() player.Cost {
	return networkCost(sim.trainer.Net, len(sim.train.X)/2+plateTestPoints)
}

type plateState struct {
	trainerState
	Errors [3]player.History `json:"errors"`
}

func (sim *plateSim) Save() any { return plateState{saveTrainer(sim.trainer), sim.errors} }

func (sim *plateSim) Restore(decode func(any) error) error {
	var state plateState
	if err := decode(&state); err != nil {
		return err
	}
	sim.errors = state.Errors
	err := state.restore(sim.trainer)
	for k := range sim.errors {
		err = errors.Join(err, sim.errors[k].CheckSizes(state.Epochs+1))
	}
	return err
}
