package lessons

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

var mistakesChart = view.ChartSpec{
	X: "epoch", Y: "mistakes", WholeY: true,
	Series: []view.Series{{Name: "mistakes", Color: view.Error, Bars: true}},
}

var perceptronStage = &player.Stage{
	Slug: "perceptron", Model: "perceptron", Pace: 0.9, Skip: "Next mistake", New: newPerceptronSim,
	ControlsIn: view.Side,
	Panels: []view.Panel{
		{ID: "plane", Title: "The plane", Kind: view.PlaneView},
		{ID: "space", Title: "Three features", Kind: view.SpaceView},
		{ID: "update", Title: "This step", Kind: view.FormulaView, Column: view.Side},
		{ID: "mistakes", Title: "Mistakes per epoch", Kind: view.ChartView, Column: view.Side, Chart: &mistakesChart},
	},
	Table: player.TableOfClasses,
	Controls: slices.Concat(neuronDataControls(), []player.Control{
		rateControl(experiment.NeuronRate, 0.01, 10),
		{Name: "bias", Label: "Learn a bias", Help: "Without a bias the boundary passes through the origin.", Kind: player.Toggle, Default: "off"},
		featuresControl,
		countControl,
		{
			Name: "start", Label: "Start from", Help: "The starting weights.",
			Kind: player.Choice, Default: "random", Options: options("random", "random w", "zero", "w = 0"),
		},
		pointsShuffleControl,
		seedControl(pointsSeed),
		{
			Name: "w", Label: "Weights w", Help: "Sets the weights.", Kind: player.Numbers, Effect: player.Gesture,
			Range: between(-1e6, 1e6), MinCount: 2, MaxCount: 3, Merges: true, ClearedBy: []string{"data", "features", "start", "seed"},
		},
		{
			Name: "b", Label: "Bias b", Help: "Sets the bias, if there is one.", Effect: player.Gesture,
			Range: between(-1e6, 1e6), Merges: true, ClearedBy: []string{"data", "features", "start", "seed", "bias"},
		},
	}, pointGestures()),
}

// perceptronSim shows a perceptron one sample at each step.
type perceptronSim struct {
	points  *points
	trainer *perceptron.Trainer
	perceptronRecord
}

// perceptronRecord is what the lesson keeps beside the trainer.
type perceptronRecord struct {
	History player.History `json:"history"` // of the mistakes in each epoch
	Last    lastSample     `json:"last"`
	// Lowest and Highest are the furthest that each weight has been from zero.
	// They keep the scale of the arrows from changing back and forth.
	Lowest  []float64 `json:"lowest"`
	Highest []float64 `json:"highest"`
}

// lastSample is the step just taken. An edit of the points or weights forgets it.
type lastSample struct {
	Shown bool      `json:"shown"`
	Index int       `json:"index"`
	Miss  int       `json:"miss"` // d − o
	Rate  float64   `json:"rate"`
	W     []float64 `json:"w"` // before the update
	B     float64   `json:"b"`
}

func (r *perceptronRecord) vectors() []*[]float64 {
	return []*[]float64{&r.Last.W, &r.Lowest, &r.Highest}
}

func newPerceptronSim(s player.Settings) (player.Sim, error) {
	inputs := 2
	if s.Text("features") == "3" {
		inputs = 3
	}
	p, err := newPoints(s, inputs)
	if err != nil {
		return nil, err
	}
	neuron := experiment.StartingNeuron(p.inputs(), s.Seed())
	if s.Text("start") == "zero" {
		clear(neuron.W)
	}
	var record perceptronRecord
	for _, v := range record.vectors() {
		*v = make([]float64, p.inputs())
	}
	return &perceptronSim{points: p, perceptronRecord: record, trainer: &perceptron.Trainer{
		Neuron: neuron,
		Rule:   perceptron.Rule{FixedBias: !s.On("bias") && p.table == nil},
		Order:  nn.Order{Shuffle: s.On("shuffle"), Seed: s.Seed()},
	}}, nil
}

func (sim *perceptronSim) Step(s player.Settings, _ func()) player.Outcome {
	t, samples := sim.trainer, sim.points.samples
	t.Rule.Rate = s.Number("rate")
	sim.Last = lastSample{Shown: true, Index: t.Next(samples), Rate: t.Rule.Rate, W: sim.Last.W, B: t.Neuron.B}
	copy(sim.Last.W, t.Neuron.W)
	earlier := t.EpochMistakes
	sim.Last.Miss = t.Step(samples)
	if t.Seen == 0 {
		sim.History.Add(float64(earlier + sim.Last.Miss*sim.Last.Miss))
	}
	if sim.Last.Miss == 0 {
		return player.Quiet
	}
	for i, w := range t.Neuron.W {
		sim.Lowest[i] = min(sim.Lowest[i], w, sim.Last.W[i])
		sim.Highest[i] = max(sim.Highest[i], w, sim.Last.W[i])
	}
	return player.Notable
}

func (sim *perceptronSim) Done() bool { return sim.trainer.Converged || len(sim.points.samples) == 0 }

func (sim *perceptronSim) Apply(gesture string, numbers []float64) error {
	t := sim.trainer
	switch gesture {
	case "w":
		if len(numbers) != len(t.Neuron.W) {
			return fmt.Errorf("w must have %d values here, not %d", len(t.Neuron.W), len(numbers))
		}
		t.Neuron.W = numbers
		clear(sim.Lowest)
		clear(sim.Highest)
	case "b":
		if t.Rule.FixedBias {
			return errors.New("b can be set only when bias is on")
		}
		t.Neuron.B = numbers[0]
	default:
		edited, err := sim.points.edit(gesture, numbers)
		if err != nil {
			return err
		}
		sim.points = edited
	}
	if t.Seen > 0 {
		sim.History.Add(float64(t.EpochMistakes))
	}
	t.Interrupt()
	sim.Last = lastSample{W: sim.Last.W}
	return nil
}

func (sim *perceptronSim) Clone() player.Sim {
	clone := *sim
	clone.trainer, clone.History = sim.trainer.Clone(), sim.History.Clone()
	for _, v := range clone.vectors() {
		*v = slices.Clone(*v)
	}
	return &clone
}

func (sim *perceptronSim) Cost() player.Cost {
	inputs := sim.points.inputs()
	return player.Cost{Step: time.Duration(56+2*inputs) * time.Nanosecond, Bytes: 512 + 32*inputs}
}

type perceptronState struct {
	W        []float64           `json:"w"`
	B        float64             `json:"b"`
	Progress perceptron.Progress `json:"progress"`
	perceptronRecord
}

func (sim *perceptronSim) Save() any {
	return perceptronState{sim.trainer.Neuron.W, sim.trainer.Neuron.B, sim.trainer.Progress, sim.perceptronRecord}
}

func (sim *perceptronSim) Restore(decode func(any) error) error {
	var state perceptronState
	if err := decode(&state); err != nil {
		return err
	}
	last, progress, count := state.Last, state.Progress, len(sim.points.samples)
	if min(progress.Seen, progress.Mistakes, progress.EpochMistakes, last.Index) < 0 || progress.Seen >= max(count, 1) ||
		last.Shown && last.Index >= count || last.Miss*last.Miss > 1 ||
		!nn.Bounded(state.B, last.B, last.Rate) {
		return errors.New("its progress does not fit the points")
	}
	for i, v := range sim.vectors() {
		if err := restoreNumbers(*v, *state.vectors()[i]); err != nil {
			return err
		}
	}
	sim.trainer.Neuron.B, sim.trainer.Progress, sim.perceptronRecord = state.B, progress, state.perceptronRecord
	return errors.Join(restoreNumbers(sim.trainer.Neuron.W, state.W), state.History.Check(progress.Epochs))
}

func (sim *perceptronSim) Epochs() int { return sim.trainer.Epochs }

func (sim *perceptronSim) Report() experiment.Result {
	return sim.points.reported(experiment.PerceptronResult(sim.trainer, sim.points.samples), sim.trainer.Neuron)
}
