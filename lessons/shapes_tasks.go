package lessons

import (
	"fmt"
	"slices"

	"github.com/hyperplane/hyperplane/experiment/sequences"
	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// shapesTask is all that differs between the shapes. Steps do not change it, so clones share it.
type shapesTask struct {
	*sequences.Task
	bidirectional []bool   // one for each network
	stride        int      // updates in a step: few where learning is quick, so that it can be watched
	controls      []string // those of shapesInputs that it uses
	about         string   // where its data comes from
	scored        string   // what the chart counts
	score         func(*rnn.Trainer, *rnn.Pass, []rnn.Sequence) float64
	curves        [2]shapesCurve
	draw          func(*shapesSim, *view.Frame, player.Settings) // tries the learner's input
}

// shapesCurve is the score of one network on some samples.
type shapesCurve struct {
	series  int // of shapesChart
	network int
	samples []rnn.Sequence
}

// The series of shapesChart.
const (
	shapesHeldOut = iota
	shapesTraining
	shapesNegated
	shapesBothWays
	shapesOneWay
)

var shapesChart = view.ChartSpec{X: "update", Y: "% right", Series: []view.Series{
	shapesHeldOut:  {Name: "held out", Color: view.Cyan},
	shapesTraining: {Name: "training", Color: view.Muted, Dashed: true},
	shapesNegated:  {Name: "negated", Color: view.Pink, Dashed: true},
	shapesBothWays: {Name: "bidirectional", Color: view.Cyan},
	shapesOneWay:   {Name: "one-way", Color: view.Pink, Dashed: true},
}}

func shapesTargetsRight(t *rnn.Trainer, _ *rnn.Pass, samples []rnn.Sequence) float64 {
	return t.Score(samples).Accuracy
}

func shapesWhollyRight(t *rnn.Trainer, _ *rnn.Pass, samples []rnn.Sequence) float64 {
	return t.Score(samples).Exact
}

// newShapesTaskOn returns the usual task: one network, scored on the held-out samples and on a part of the others.
func newShapesTaskOn(data *sequences.Task, stride int, scored string, controls ...string) *shapesTask {
	const trainingScored = 100
	return &shapesTask{
		Task: data, bidirectional: []bool{false}, stride: stride, controls: controls, scored: scored, score: shapesWhollyRight,
		curves: [2]shapesCurve{
			{series: shapesHeldOut, samples: data.Test},
			{series: shapesTraining, samples: data.Train[:min(len(data.Train), trainingScored)]},
		},
	}
}

func newShapesTask(s player.Settings) (task *shapesTask) {
	rng := random.New(s.Seed(), random.Data)
	const sentences = "Made for the lesson, with generated labels."
	switch s.Text("task") {
	case "melody":
		tune := sequences.Tune(s.Ints("tune"))
		task = newShapesTaskOn(sequences.Melodies(tune), 2, "Notes", "note", "tune")
		task.draw, task.score = (*shapesSim).drawMelody, shapesNotesRight(tune)
		task.about = "Generated tunes; E4 and A4 are held out."
	case "sentiment":
		task = newShapesTaskOn(sequences.Sentiment(rng), 3, "Sentences", "sentence")
		negated := slices.DeleteFunc(slices.Clone(task.Test), func(sample rnn.Sequence) bool { return !sequences.Negated(sample) })
		task.curves[1] = shapesCurve{series: shapesNegated, samples: negated}
		task.draw, task.about = (*shapesSim).drawSentiment, sentences
	case "addition":
		task = newShapesTaskOn(sequences.Additions(rng), 6, "Whole sums", "sum")
		task.draw, task.about = (*shapesSim).drawAddition, "Generated sums. Every bit must be right."
	case "repeats":
		task = newShapesTaskOn(sequences.Repeats(rng), 10, "Whole answers", "letters")
		task.draw, task.about = (*shapesSim).drawRepeats, "Generated strings of the letters a to d."
	case "tags":
		task = newShapesTaskOn(sequences.Questions(rng), 3, "Held-out tags", "text")
		task.bidirectional, task.score = []bool{true, false}, shapesTargetsRight
		task.curves = [2]shapesCurve{{shapesBothWays, 0, task.Test}, {shapesOneWay, 1, task.Test}}
		task.draw, task.about = (*shapesSim).drawTags, sentences
	default:
		task = newShapesTaskOn(sequences.Pitches(rng), 6, "Pitches", "pitch")
		task.draw, task.about = (*shapesSim).drawPitch, fmt.Sprintf("Generated pitches; %d are held out.", sequences.TestSize)
	}
	return task
}
