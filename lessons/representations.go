package lessons

import (
	"errors"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

var reprErrorChart = view.ChartSpec{X: "epoch", Y: "error", Series: []view.Series{{Name: "E", Color: view.Error}}}

var representationsStage = &player.Stage{
	Slug: "representations", Pace: 12, ControlsIn: view.Side, New: newReprSim,
	Panels: []view.Panel{
		{ID: "plane", Kind: view.PlaneView, Large: true},
		{ID: "space", Kind: view.SpaceView, Large: true},
		{ID: "modes", Title: "Modes", Kind: view.ChartView, Large: true, Chart: &reprModeChart},
		{ID: "formula", Kind: view.FormulaView},
		{ID: "input", Title: "Input", Kind: view.PlaneView, Column: view.Side},
		{ID: "layer1", Title: "Layer 1", Kind: view.PlaneView, Column: view.Side, Beside: true},
		{ID: "output", Title: "Output", Kind: view.PlaneView, Column: view.Side, Beside: true},
		{ID: "layer2", Title: "Layer 2", Kind: view.PlaneView, Column: view.Side},
		{ID: "layer3", Title: "Layer 3", Kind: view.PlaneView, Column: view.Side, Beside: true},
		{ID: "facts", Title: "What it knows", Kind: view.PlaneView, Column: view.Side},
		{ID: "error", Title: "Error", Kind: view.ChartView, Column: view.Side, Chart: &reprErrorChart},
	},
	Controls: []player.Control{
		{
			Name: "study", Label: "Network", Help: "Which of the three networks to train.", Kind: player.Choice, Widget: player.Chips,
			Default: "bend", Options: options("bend", "Classifier", "encode", "Auto-encoder", "modes", "Linear"),
		},
		{
			Name: "data", Label: "Data", Help: "Classifier: the generated points to separate.", Kind: player.Choice, Widget: player.Chips,
			Default: "arches", Options: options("arches", "Arches", "moons", "Moons", "circle", "Circle"),
		},
		{
			Name: "width", Label: "Neurons a layer", Help: "Classifier: two neurons draw a plane, and three a space.",
			Kind: player.Choice, Widget: player.Chips, Default: "2", Options: options("2", "2", "3", "3"),
		},
		{
			Name: "layers", Label: "Hidden layers", Help: "Classifier: the number of hidden layers.",
			Widget: player.Slider, Default: "2", Range: whole(1, reprMostLayers), Step: 1,
		},
		{
			Name: "layer", Label: "Show layer", Help: "Classifier: the layer in the large picture, where 0 is the input. A fraction blends two layers.",
			Effect: player.Display, Widget: player.Slider, Default: "2", Range: between(0, reprMostLayers), Step: 0.05,
		},
		{
			Name: "spot", Label: "Spot", Help: "Auto-encoder: the place of the spot in the picture that is tried.", Kind: player.Numbers,
			Effect: player.Display, Default: "0.3,0.7", Range: between(0, 1), MinCount: 2, MaxCount: 2,
		},
		{
			Name: "hidden", Label: "Hidden neurons", Help: "Linear: the number of hidden neurons.",
			Widget: player.Slider, Default: "4", Range: whole(1, 8), Step: 1,
		},
		{
			Name: "spread", Label: "Starting weights", Help: "Linear: the standard deviation of the starting weights.",
			Widget: player.Slider, Default: "0.001", Range: between(1e-6, 1), Stops: []float64{0.00001, 0.0001, 0.001, 0.01, 0.1, 0.3, 0.5},
		},
		{
			Name: "whiten", Label: "Whiten the inputs", Help: "Linear: scales the inputs so that the mean of x xᵀ is the identity.",
			Kind: player.Toggle, Default: "on",
		},
		rateControl(0.02, 0.001, 1),
		seedControl(experiment.Seed),
	},
}

// reprStudy is one of the lesson's three experiments. It never changes, so clones share it.
type reprStudy struct {
	x, t   []float64
	epochs int // in a step
	draw   func(sim *reprSim, f *view.Frame, s player.Settings)
	// modes is set for the linear network, which has no biases.
	modes *reprModes
}

// reprSim trains the network of a study.
type reprSim struct {
	*reprStudy
	trainer *mlp.Trainer
	reprRecord
}

// reprRecord is how the network has done.
type reprRecord struct {
	Error     player.History   `json:"error"`
	Strengths []player.History `json:"strengths,omitempty"` // of each mode
}

func newReprSim(s player.Settings) (player.Sim, error) {
	sim := new(reprSim)
	switch s.Text("study") {
	case "encode":
		sim.reprStudy, sim.trainer = newReprEncoder(s)
	case "modes":
		sim.reprStudy, sim.trainer = newReprLinear(s)
		sim.Strengths = make([]player.History, len(sim.modes.values))
	default:
		sim.reprStudy, sim.trainer = newReprBend(s)
	}
	sim.record()
	return sim, nil
}

func (sim *reprSim) Step(s player.Settings, yield func()) player.Outcome {
	t := sim.trainer
	t.Optimizer.Rate = s.Number("rate")
	for range sim.epochs {
		t.Epoch(sim.x, sim.t)
		if sim.modes != nil {
			// An epoch is one update here, so no weight ever sees a bias.
			for _, layer := range t.Net.Layers {
				clear(layer.Biases(t.Net.Params))
			}
		}
		yield()
	}
	sim.record()
	if !t.Optimizer.Sound(t.Net.Params) || !nn.Bounded(sim.Error.Last) {
		return player.Diverged
	}
	return player.Ordinary
}

func (sim *reprSim) record() {
	sim.Error.Add(sim.trainer.Score(sim.x, sim.t).Loss)
	for k := range sim.Strengths {
		sim.Strengths[k].Add(sim.modes.strength(sim.trainer.Net, k))
	}
}

func (sim *reprSim) Done() bool { return false }

func (sim *reprSim) Clone() player.Sim {
	clone := &reprSim{sim.reprStudy, sim.trainer.Clone(), reprRecord{Error: sim.Error.Clone()}}
	for _, strength := range sim.Strengths {
		clone.Strengths = append(clone.Strengths, strength.Clone())
	}
	return clone
}

func (sim *reprSim) Draw(f *view.Frame, s player.Settings) {
	f.Label = "Epoch " + view.Whole(sim.trainer.Epochs)
	f.Measure("loss", sim.Error.Last)
	for _, own := range [][]string{{"bend", "data", "width", "layers", "layer"}, {"encode", "spot"}, {"modes", "hidden", "spread", "whiten"}} {
		if study, controls := own[0], own[1:]; study != s.Text("study") {
			f.Hide(controls...)
		}
	}
	sim.draw(sim, f, s)
}

func (sim *reprSim) drawError(f *view.Frame, name string) {
	f.Caption("error", view.Caption{
		Keys: []view.Key{reprErrorChart.Series[0].Key(view.Precise(sim.Error.Last, 3))},
		Alt:  "The " + name + " against the epoch.",
	})
	f.Chart("error", func() view.Chart {
		return view.Chart{Series: []view.Coords{stretched(&sim.Error, sim.epochs)}, Y: name}
	})
}

func (sim *reprSim) Cost() player.Cost {
	return networkCost(sim.trainer.Net, sim.epochs*len(sim.x)/sim.trainer.Net.Inputs())
}

type reprState struct {
	trainerState
	reprRecord
}

func (sim *reprSim) Save() any { return reprState{saveTrainer(sim.trainer), sim.reprRecord} }

func (sim *reprSim) Restore(decode func(any) error) error {
	var state reprState
	if err := decode(&state); err != nil {
		return err
	}
	if len(state.Strengths) != len(sim.Strengths) {
		return errors.New("its modes do not fit the settings")
	}
	sim.reprRecord = state.reprRecord
	err := state.restore(sim.trainer)
	for _, history := range append([]player.History{state.Error}, state.Strengths...) {
		err = errors.Join(err, history.Check(state.Epochs/sim.epochs+1))
	}
	return err
}
