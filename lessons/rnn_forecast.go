package lessons

import (
	"errors"
	"math"
	"time"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
)

const (
	rnnUpdatesInStep = 5
	rnnBatch         = 16
)

// rnnForecast trains two networks of one shape, from the same weights and on the same times. The
// first reads k values. The second reads one, so its loop is never used and it has no memory.
type rnnForecast struct {
	problem  *rnnProblem
	drawn    bool
	trainers [2]*rnn.Trainer
	errors   [2]player.History // root mean square on the held-out values, in the series' units
	order    nn.Order
	batch    [rnnBatch]rnn.Sequence
}

func newRNNForecast(s player.Settings, series []float64) *rnnForecast {
	sim := &rnnForecast{
		problem: newRNNProblem(series, s.Int("k")), drawn: s.Text("data") == "draw", order: nn.Order{Shuffle: true, Seed: s.Seed()},
	}
	shape := rnn.Shape{Cell: rnn.Plain, Inputs: 1, Hidden: s.Int("hidden"), Outputs: 1}
	for i := range sim.trainers {
		sim.trainers[i] = &rnn.Trainer{Net: experiment.StartingRecurrent(shape, s.Seed()), Loss: nn.Squared, Optimizer: nn.Optimizer{Method: nn.Adam}}
		sim.record(i)
	}
	return sim
}

func (sim *rnnForecast) record(i int) {
	loss := sim.trainers[i].Score(sim.problem.test.samples[i]).Loss
	sim.errors[i].Add(math.Sqrt(2*loss) * sim.problem.scaling.Deviation)
}

func (sim *rnnForecast) updates() int { return sim.trainers[0].Optimizer.Memory.Updates }

// Step makes a fixed number of updates, so that a long series plays as fast as a short one.
func (sim *rnnForecast) Step(s player.Settings, yield func()) player.Outcome {
	order := sim.order.Of(len(sim.problem.train.times), sim.updates()/rnnUpdatesInStep)
	for i, t := range sim.trainers {
		t.Optimizer.Rate, t.Optimizer.Clip, t.Truncate, t.Yield = s.Number("adam_rate"), s.Number("clip"), s.Int("truncate"), yield
		for update := range rnnUpdatesInStep {
			for place := range sim.batch {
				sim.batch[place] = sim.problem.train.samples[i][order[(update*rnnBatch+place)%len(order)]]
			}
			t.Update(sim.batch[:])
		}
		sim.record(i)
		if t.Yield = nil; !t.Optimizer.Sound(t.Net.Params) || !nn.Bounded(sim.errors[i].Last) {
			return player.Diverged
		}
	}
	// The stage's pace suits reading a trace. No one step of training needs that long.
	return player.Quiet
}

// Apply ignores the weights of the one neuron, which are kept for a return to the trace.
func (sim *rnnForecast) Apply(string, []float64) error { return nil }

func (sim *rnnForecast) Done() bool { return sim.problem.obstacle() != "" }

func (sim *rnnForecast) Clone() player.Sim {
	clone := *sim
	clone.order = sim.order.Clone()
	for i := range sim.trainers {
		clone.trainers[i], clone.errors[i] = sim.trainers[i].Clone(), sim.errors[i].Clone()
	}
	return &clone
}

func (sim *rnnForecast) Cost() player.Cost {
	const perParam, perNeuron = 1, 20 // nanoseconds, for each step of a forward pass
	net := sim.trainers[0].Net
	passes := 3*rnnUpdatesInStep*rnnBatch + len(sim.problem.test.times)
	return player.Cost{
		Step:  time.Duration(passes * (sim.problem.k + 1) * (perParam*len(net.Params) + perNeuron*net.Hidden)),
		Bytes: 8192 + 2*3*8*len(net.Params),
	}
}

type rnnForecastState struct {
	Trainers [2]trainerState   `json:"trainers"`
	Errors   [2]player.History `json:"errors"`
}

func (sim *rnnForecast) Save() any {
	return rnnForecastState{[2]trainerState{saveRNNTrainer(sim.trainers[0]), saveRNNTrainer(sim.trainers[1])}, sim.errors}
}

func (sim *rnnForecast) Restore(decode func(any) error) error {
	var state rnnForecastState
	err := decode(&state)
	sim.errors = state.Errors
	for i := 0; i < len(sim.trainers) && err == nil; i++ {
		err = errors.Join(restoreRNNTrainer(sim.trainers[i], state.Trainers[i]), sim.errors[i].Check(sim.updates()/rnnUpdatesInStep+1))
	}
	return err
}
