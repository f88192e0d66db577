package lessons

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
)

const (
	gatesUpdatesInStep = 10
	gatesBatch         = 8
	gatesHeldOut       = 200
)

// gatesRace trains each of rnn.Cells on the same batches to recall the first value of a sequence.
type gatesRace struct {
	lag, budget int
	trainers    [3]*rnn.Trainer
	accuracies  [3]player.History // on heldOut, after each step
	heldOut     []rnn.Sequence    // never changed, so clones share it
	batch       []rnn.Sequence
	source      rand.PCG
}

func newGatesRace(s player.Settings) *gatesRace {
	sim := &gatesRace{lag: s.Int("lag"), budget: s.Int("budget")}
	sim.heldOut, sim.batch = sim.blank(gatesHeldOut), sim.blank(gatesBatch)
	random.Seed(&sim.source, s.Seed(), random.Split, 0)
	sim.generate(sim.heldOut)
	for i, cell := range rnn.Cells {
		shape := rnn.Shape{Cell: cell, Inputs: gatesInputs, Hidden: s.Int("units"), Outputs: 1, Output: nn.Sigmoid}
		net := experiment.StartingRecurrent(shape, s.Seed())
		nn.Scale(net.Params, s.Number("spread"))
		net.SetMemoryBias(s.Number("bias"))
		sim.trainers[i] = &rnn.Trainer{Net: net, Loss: nn.CrossEntropy, Optimizer: nn.Optimizer{Method: nn.Adam, Clip: 1}}
		sim.accuracies[i].Add(sim.trainers[i].Score(sim.heldOut).Accuracy)
	}
	return sim
}

func (sim *gatesRace) blank(count int) []rnn.Sequence {
	sequences := make([]rnn.Sequence, count)
	for i := range sequences {
		sequences[i] = rnn.Sequence{X: make([]float64, gatesInputs*(sim.lag+1)), T: make([]float64, 1)}
	}
	return sequences
}

// generate fills sequences with a marked value and then random distractors, all of them ±1.
// The marked values alternate, so that a constant answer is right exactly half of the time.
func (sim *gatesRace) generate(sequences []rnn.Sequence) {
	for i, sequence := range sequences {
		sequence.T[0] = float64(1 - i%2)
		sequence.X[0], sequence.X[1] = 2*sequence.T[0]-1, 1
		for t := 1; t <= sim.lag; t++ {
			sequence.X[gatesInputs*t] = 2*float64(sim.source.Uint64()>>63) - 1
		}
	}
}

func (sim *gatesRace) updates() int { return sim.trainers[0].Optimizer.Memory.Updates }

func (sim *gatesRace) Step(s player.Settings, yield func()) player.Outcome {
	for _, t := range sim.trainers {
		t.Optimizer.Rate, t.Yield = s.Number("rate"), yield
	}
	for range min(gatesUpdatesInStep, sim.budget-sim.updates()) {
		random.Seed(&sim.source, s.Seed(), random.Data, sim.updates())
		sim.generate(sim.batch)
		for _, t := range sim.trainers {
			t.Update(sim.batch)
		}
	}
	for i, t := range sim.trainers {
		sim.accuracies[i].Add(t.Score(sim.heldOut).Accuracy)
		if t.Yield = nil; !t.Optimizer.Sound(t.Net.Params) {
			return player.Diverged
		}
	}
	// The stage's pace suits reading a circuit. A step of training needs far less time on show.
	return player.Quiet
}

func (sim *gatesRace) Done() bool { return sim.updates() >= sim.budget }

func (sim *gatesRace) Clone() player.Sim {
	clone := *sim
	clone.batch = sim.blank(gatesBatch)
	for i, t := range sim.trainers {
		clone.trainers[i], clone.accuracies[i] = t.Clone(), sim.accuracies[i].Clone()
	}
	return &clone
}

func (sim *gatesRace) Cost() player.Cost {
	const passes = 3*gatesUpdatesInStep*gatesBatch + gatesHeldOut
	cost := player.Cost{Bytes: 16384 + 8*gatesBatch*gatesInputs*(sim.lag+1)}
	for _, t := range sim.trainers {
		forward := len(t.Net.Params)/2 + 5*len(t.Net.Cell.Gates())*t.Net.Hidden // nanoseconds, for one step of a sequence
		cost.Step += time.Duration(passes * (sim.lag + 1) * forward)
		cost.Bytes += 3 * 8 * len(t.Net.Params)
	}
	return cost
}

type gatesRaceState struct {
	Trainers   [3]trainerState   `json:"trainers"`
	Accuracies [3]player.History `json:"accuracies"`
}

func (sim *gatesRace) Save() any {
	state := gatesRaceState{Accuracies: sim.accuracies}
	for i, t := range sim.trainers {
		state.Trainers[i] = saveRNNTrainer(t)
	}
	return state
}

func (sim *gatesRace) Restore(decode func(any) error) error {
	var state gatesRaceState
	if err := decode(&state); err != nil {
		return err
	}
	sim.accuracies = state.Accuracies
	steps := (state.Trainers[0].Updates + gatesUpdatesInStep - 1) / gatesUpdatesInStep
	for i, t := range sim.trainers {
		if err := errors.Join(restoreRNNTrainer(t, state.Trainers[i]), sim.accuracies[i].Check(steps+1)); err != nil {
			return err
		}
		if state.Trainers[i].Updates != sim.updates() {
			return errors.New("its cells have had different numbers of updates")
		}
	}
	return nil
}
