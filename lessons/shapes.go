package lessons

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/experiment/sequences"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

const (
	shapesBatch     = 16
	shapesMostSteps = 100 // that the learner's input can take
)

var shapesStage = &player.Stage{
	Slug: "sequence-shapes", Pace: 8, New: newShapesSim,
	Panels: []view.Panel{
		{ID: "notes", Title: "Output for each note", Kind: view.PlaneView},
		{ID: "roll", Title: "The melody", Kind: view.RollView},
		{ID: "strip", Title: "Your input", Kind: view.StripView},
		{ID: "formula", Kind: view.FormulaView},
		{ID: "score", Kind: view.ChartView, Column: view.Side, Chart: &shapesChart},
		{ID: "unfolded", Title: "The network, unfolded", Kind: view.StripView, Column: view.Side},
	},
	Controls: []player.Control{
		{
			Name: "task", Label: "Task", Help: "What the network learns. Each task has another shape.", Kind: player.Choice, Default: "pitch",
			Options: options("pitch", "One to one: name a pitch", "melody", "One to many: a melody", "sentiment", "Many to one: sentiment",
				"addition", "Aligned: binary addition", "repeats", "Different lengths: drop repeats", "tags", "Bidirectional: tag words"),
			Clears: []string{"t"},
		},
		{
			Name: "pitch", Label: "Pitch in Hz", Help: "The pitch for the network to name.", Effect: player.Display,
			Widget: player.Slider, Default: "335", Range: between(sequences.LowestPitch, sequences.HighestPitch), Step: 1,
		},
		{
			Name: "note", Label: "First note", Help: "The note that the melody starts from.", Effect: player.Display,
			Kind: player.Choice, Widget: player.Chips, Default: "c4", Options: shapesFirstNotes(),
		},
		{
			Name: "tune", Label: "Tune", Help: "The tune to learn: how many white keys above the first note each later note lies.",
			Kind: player.Numbers, Default: "2,4,3,1,2,4,5,4,2,1,0", Range: whole(-3, 7), MinCount: 1, MaxCount: 15,
		},
		shapesText("sentence", "Sentence", "The sentence for the network to judge. It knows these words: "+strings.Join(sequences.Vocabulary, ", ")+".", "The film was not bad", 90),
		shapesText("sum", "Sum", "Two whole numbers for the network to add, with + between them.", "1500 + 727", 40),
		shapesText("letters", "Letters", "The letters, from a to d, whose repeats the network should drop.", "aaabcc", 16),
		shapesText("text", "Text", "The sentences to tag. Each ends with a full stop or a question mark.", "It was good? It was dull.", 90),
		{
			Name: "cell", Label: "Cell", Help: "The recurrent cell.", Kind: player.Choice, Widget: player.Chips,
			Default: string(rnn.GRU), Options: options(string(rnn.Plain), "Plain", string(rnn.GRU), "GRU", string(rnn.LSTM), "LSTM"),
		},
		{
			Name: "hidden", Label: "Neurons", Help: "The number of neurons in the state of each cell.",
			Widget: player.Slider, Default: "16", Range: whole(1, 32), Step: 1,
		},
		rateControl(experiment.SequenceNetwork.Rate, 0.001, 0.3),
		seedControl(experiment.Seed),
		{
			Name: "t", Label: "Inspect step", Help: "The step whose numbers the formula shows, or 0 to leave the choice to the lesson.",
			Effect: player.Display, Default: "0", Range: whole(0, shapesMostSteps),
		},
	},
}

// shapesText is a line of the learner's own input. Changing it keeps the trained network.
func shapesText(name, label, help, initial string, most int) player.Control {
	return player.Control{Name: name, Label: label, Help: help, Kind: player.Text, Effect: player.Display, Default: initial, MaxCount: most}
}

// shapesSim trains the networks of one task, all on the same batches.
type shapesSim struct {
	task     *shapesTask
	trainers []*rnn.Trainer
	scores   [2]player.History // one for each of the task's curves, from 0 to 1

	order nn.Order
	batch [shapesBatch]rnn.Sequence
	pass  rnn.Pass
}

func newShapesSim(s player.Settings) (player.Sim, error) {
	sim := &shapesSim{task: newShapesTask(s), order: nn.Order{Shuffle: true, Seed: s.Seed()}}
	for _, bidirectional := range sim.task.bidirectional {
		net := experiment.StartingRecurrent(rnn.Shape{
			Cell: rnn.Cell(s.Text("cell")), Inputs: sim.task.Inputs, Hidden: s.Int("hidden"),
			Outputs: sim.task.Outputs, Output: sim.task.Output, Bidirectional: bidirectional,
		}, s.Seed())
		sim.trainers = append(sim.trainers, &rnn.Trainer{Net: net, Loss: sim.task.Loss(), Optimizer: nn.Optimizer{Method: nn.Adam, Clip: 1}})
	}
	sim.record()
	return sim, nil
}

func (sim *shapesSim) record() {
	for i, curve := range sim.task.curves {
		sim.scores[i].Add(sim.task.score(sim.trainers[curve.network], &sim.pass, curve.samples))
	}
}

func (sim *shapesSim) net() *rnn.Network { return sim.trainers[0].Net }

func (sim *shapesSim) updates() int { return sim.trainers[0].Optimizer.Memory.Updates }

func (sim *shapesSim) Step(s player.Settings, yield func()) player.Outcome {
	train := sim.task.Train
	order, batch := sim.order.Of(len(train), sim.updates()/sim.task.stride), sim.batch[:min(shapesBatch, len(train))]
	for update := range sim.task.stride {
		for place := range batch {
			batch[place] = train[order[(update*len(batch)+place)%len(order)]]
		}
		for _, t := range sim.trainers {
			t.Optimizer.Rate = s.Number("rate")
			if t.Update(batch); !t.Optimizer.Sound(t.Net.Params) {
				return player.Diverged
			}
			yield()
		}
	}
	sim.record()
	return player.Ordinary
}

func (sim *shapesSim) Done() bool { return false }

func (sim *shapesSim) Clone() player.Sim {
	clone := &shapesSim{task: sim.task, order: sim.order.Clone(), scores: [2]player.History{sim.scores[0].Clone(), sim.scores[1].Clone()}}
	for _, t := range sim.trainers {
		clone.trainers = append(clone.trainers, t.Clone())
	}
	return clone
}

func (sim *shapesSim) Cost() player.Cost {
	const paramsInNanosecond, perNeuron = 3, 12 // for each step of a forward pass
	forward := func(net *rnn.Network, samples []rnn.Sequence) (nanoseconds int) {
		for _, sample := range samples {
			nanoseconds += net.Steps(sample) * (len(net.Params)/paramsInNanosecond + perNeuron*net.Width()*len(net.Cell.Gates()))
		}
		return nanoseconds
	}
	cost, batch := player.Cost{Bytes: 8192}, sim.task.Train[:min(shapesBatch, len(sim.task.Train))]
	for _, t := range sim.trainers {
		cost.Step += time.Duration(3 * sim.task.stride * forward(t.Net, batch))
		cost.Bytes += 3 * 8 * len(t.Net.Params)
	}
	for _, curve := range sim.task.curves {
		cost.Step += time.Duration(forward(sim.trainers[curve.network].Net, curve.samples))
	}
	return cost
}

type shapesState struct {
	Trainers []trainerState    `json:"trainers"`
	Scores   [2]player.History `json:"scores"`
}

func (sim *shapesSim) Save() any {
	state := shapesState{Scores: sim.scores}
	for _, t := range sim.trainers {
		state.Trainers = append(state.Trainers, saveRNNTrainer(t))
	}
	return state
}

func (sim *shapesSim) Restore(decode func(any) error) error {
	var state shapesState
	if err := decode(&state); err != nil {
		return err
	}
	if len(state.Trainers) != len(sim.trainers) {
		return errors.New("its networks do not fit the task")
	}
	for i, t := range sim.trainers {
		if err := restoreRNNTrainer(t, state.Trainers[i]); err != nil {
			return err
		}
	}
	sim.scores = state.Scores
	count := sim.updates()/sim.task.stride + 1
	return errors.Join(sim.scores[0].Check(count), sim.scores[1].Check(count))
}

// shapesInputs are the controls that belong to one task each.
var shapesInputs = []string{"pitch", "note", "tune", "sentence", "sum", "letters", "text"}

func (sim *shapesSim) Draw(f *view.Frame, s player.Settings) {
	f.Label = "Update " + view.Whole(sim.updates())
	f.Hide(slices.DeleteFunc(slices.Clone(shapesInputs), func(name string) bool { return slices.Contains(sim.task.controls, name) })...)
	sim.drawScores(f)
	sim.task.draw(sim, f, s)
}
