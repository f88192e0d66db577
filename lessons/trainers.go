package lessons

import (
	"errors"
	"time"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
)

// What the player needs to know of a trainer: its cost, and its state.

// networkCost estimates an epoch over some samples, with its scoring.
func networkCost(net *mlp.Network, samples int) player.Cost {
	const perParam, perNeuron = 1, 20 // nanoseconds, for each sample
	each := perParam * len(net.Params)
	for _, layer := range net.Layers {
		each += perNeuron * layer.Outputs
	}
	// The optimiser may remember two numbers for each parameter.
	return player.Cost{Step: time.Duration(samples * each), Bytes: 1024 + 3*8*len(net.Params)}
}

// trainerState is all that training changes in a trainer.
type trainerState struct {
	Epochs  int       `json:"epochs"`
	Params  []float64 `json:"params"`
	Updates int       `json:"updates"`
	Mean    []float64 `json:"mean,omitempty"`
	Square  []float64 `json:"square,omitempty"`
}

func newTrainerState(epochs int, params []float64, memory nn.Memory) trainerState {
	return trainerState{epochs, params, memory.Updates, memory.Mean, memory.Square}
}

func (state trainerState) restoreInto(epochs *int, params []float64, memory *nn.Memory) error {
	for _, numbers := range [][]float64{state.Mean, state.Square} {
		if len(numbers) != 0 && len(numbers) != len(params) {
			return errors.New("its optimiser does not fit the network")
		}
	}
	if state.Epochs < 0 || state.Updates < 0 {
		return errors.New("its counts are negative")
	}
	*epochs, *memory = state.Epochs, nn.Memory{Updates: state.Updates, Mean: state.Mean, Square: state.Square}
	return restoreNumbers(params, state.Params)
}

func saveTrainer(t *mlp.Trainer) trainerState {
	return newTrainerState(t.Epochs, t.Net.Params, t.Optimizer.Memory)
}

func (state trainerState) restore(t *mlp.Trainer) error {
	return state.restoreInto(&t.Epochs, t.Net.Params, &t.Optimizer.Memory)
}

func saveRNNTrainer(t *rnn.Trainer) trainerState {
	return newTrainerState(t.Epochs, t.Net.Params, t.Optimizer.Memory)
}

func restoreRNNTrainer(t *rnn.Trainer, state trainerState) error {
	return state.restoreInto(&t.Epochs, t.Net.Params, &t.Optimizer.Memory)
}
