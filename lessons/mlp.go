package lessons

import (
	"errors"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// mlpSim trains a network for one epoch at each step.
type mlpSim struct {
	source  experiment.Source
	problem *dataset.Problem
	spans   []view.Axis // of each input
	trainer *mlp.Trainer
	mlpRecord
	health   *mlpHealth // see examine
	unscored bool       // a gesture awaits Settle
}

// mlpRecord is how the network has done.
type mlpRecord struct {
	Train         player.History `json:"train"`
	Test          player.History `json:"test"`
	TrainAccuracy float64        `json:"train_accuracy"`
	TestAccuracy  float64        `json:"test_accuracy"`
	// Edited is the epoch after the last gesture, before which errors say nothing about the rate.
	Edited int `json:"edited"`
}

func newMLPSim(s player.Settings) (player.Sim, error) {
	source, set, err := mlpData(s)
	if err != nil {
		return nil, err
	}
	sim, split := &mlpSim{source: source, spans: mlpSpans(set)}, s.Number("split")
	if sim.drawn() {
		split = 0 // a new point would reshuffle the split, and put trained points in the test
	}
	var features []dataset.Feature
	for _, feature := range dataset.Features {
		if len(set.Inputs) == 2 && slices.Contains(s.Chosen("features"), feature.Name) {
			features = append(features, feature)
		}
	}
	sim.problem = experiment.Prepare(set, split, s.Seed(), features...)

	f, loss := nn.Activation(s.Text("activation")), nn.Loss(s.Text("loss"))
	if len(set.Classes) == 0 {
		loss = nn.Squared
	}
	net := experiment.StartingNetwork(sim.problem.Width(), s.Ints("hidden"), sim.problem.Outputs(), f, experiment.OutputFor(sim.problem), s.Seed())
	if spread := s.Text("init"); spread != "auto" {
		net.Initialize(nn.Initializer(spread), random.New(s.Seed(), random.Weights))
	}
	sim.trainer = &mlp.Trainer{
		Net: net, Loss: loss, Optimizer: nn.Optimizer{Method: nn.Method(s.Text("optimizer"))},
		Order: nn.Order{Shuffle: true, Seed: s.Seed()},
	}
	sim.record()
	return sim, nil
}

func mlpData(s player.Settings) (experiment.Source, *dataset.Set, error) {
	if usesFile(s) {
		set, err := experiment.TableSet(player.AnyTable, s)
		return experiment.FileSource, set, err
	}
	source, err := experiment.NetworkSources.Find(s.Text("data"))
	if err != nil {
		return source, nil, err
	}
	draw := experiment.Draw{Count: s.Int("count"), Noise: s.Number("noise"), Classes: s.Int("classes"), Seed: s.Seed()}
	return source, source.Make(draw), nil
}

func (sim *mlpSim) drawn() bool  { return sim.source.Name == "draw" }
func (sim *mlpSim) tested() bool { return len(sim.problem.Test.Rows) > 0 }

func (sim *mlpSim) Step(s player.Settings, yield func()) player.Outcome {
	t := sim.trainer
	t.Optimizer.Rate, t.Optimizer.L1, t.Optimizer.L2 = s.Number("rate"), s.Number("l1"), s.Number("l2")
	t.Batch, t.Yield = s.Int("batch"), yield
	for l := range t.Net.Layers {
		t.Net.Layers[l].Frozen = isFrozen(s, l)
	}
	t.Epoch(sim.problem.Train.X, sim.problem.Train.T)
	sim.record()
	t.Yield = nil
	if !t.Optimizer.Sound(t.Net.Params) || !nn.Bounded(sim.Train.Last, sim.Test.Last) {
		return player.Diverged
	}
	return player.Ordinary
}

// isFrozen relies on layers having numbers of one digit.
func isFrozen(s player.Settings, layer int) bool {
	return strings.ContainsRune(s.Text("frozen"), rune('1'+layer))
}

// parameter returns a neuron's weight for an input or, for the input after the last, its bias.
func (sim *mlpSim) parameter(at neuronAt, input int) *float64 {
	return forwardParameter(sim.trainer.Net, at.layer+1, at.index, input)
}

func (sim *mlpSim) Apply(gesture string, numbers []float64) error {
	if gesture == "weight" {
		layers := sim.trainer.Net.Layers
		if err := whole(1, float64(len(layers))).Check("the layer", numbers[0]); err != nil {
			return err
		}
		l := int(numbers[0]) - 1
		err := errors.Join(whole(0, float64(layers[l].Outputs-1)).Check("the neuron", numbers[1]),
			whole(0, float64(layers[l].Inputs)).Check("the input", numbers[2]))
		if err != nil {
			return err
		}
		*sim.parameter(neuronAt{l, int(numbers[1])}, int(numbers[2])) = numbers[3]
	} else {
		if !sim.drawn() {
			return errors.New("points can be changed only when data is draw")
		}
		set, err := editSet(sim.problem.Set, gesture, numbers)
		if err != nil {
			return err
		}
		sim.problem, sim.spans = experiment.Prepare(set, 0, 0, sim.problem.Features...), mlpSpans(set)
	}
	sim.unscored = true
	return nil
}

// Settle makes the errors on show those of the network on show.
func (sim *mlpSim) Settle() {
	if !sim.unscored {
		return
	}
	if sim.trainer.Epochs == 0 { // an edit before training only moves the start of the chart
		sim.Train, sim.Test = player.History{}, player.History{}
		sim.record()
	} else {
		train, test := sim.score()
		sim.Train.Revise(train)
		sim.Test.Revise(test)
	}
	sim.Edited, sim.unscored = sim.trainer.Epochs+1, false
}

func (sim *mlpSim) score() (trainLoss, testLoss float64) {
	train := sim.trainer.Score(sim.problem.Train.X, sim.problem.Train.T)
	test := sim.trainer.Score(sim.problem.Test.X, sim.problem.Test.T)
	sim.TrainAccuracy, sim.TestAccuracy, sim.health = train.Accuracy, test.Accuracy, nil
	return train.Loss, test.Loss
}

func (sim *mlpSim) record() {
	train, test := sim.score()
	sim.Train.Add(train)
	sim.Test.Add(test)
}

// Meaningless says that regression has no accuracy.
func (sim *mlpSim) Meaningless() []string {
	if len(sim.problem.Set.Classes) > 0 {
		return nil
	}
	return []string{"train_accuracy", "test_accuracy"}
}

func (sim *mlpSim) Done() bool { return len(sim.problem.Train.Rows) == 0 }

func (sim *mlpSim) Clone() player.Sim {
	clone := *sim
	clone.trainer, clone.Train, clone.Test = sim.trainer.Clone(), sim.Train.Clone(), sim.Test.Clone()
	clone.health = nil
	return &clone
}

func (sim *mlpSim) Cost() player.Cost { return networkCost(sim.trainer.Net, sim.problem.Set.Len()) }

type mlpState struct {
	trainerState
	mlpRecord
}

func (sim *mlpSim) Save() any { return mlpState{saveTrainer(sim.trainer), sim.mlpRecord} }

func (sim *mlpSim) Restore(decode func(any) error) error {
	var state mlpState
	if err := decode(&state); err != nil {
		return err
	}
	sim.mlpRecord, sim.health = state.mlpRecord, nil
	return errors.Join(state.restore(sim.trainer), state.Train.Check(state.Epochs+1), state.Test.Check(state.Epochs+1))
}

func (sim *mlpSim) Epochs() int { return sim.trainer.Epochs }

func (sim *mlpSim) Report() experiment.Result {
	return experiment.ProblemResult(sim.trainer, sim.problem)
}
