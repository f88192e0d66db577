package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/experiment/sequences"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// shapesReading returns the row of the learner's tokens, with the unknown ones marked, and a caption that names them.
func shapesReading(tokens []string, known func(string) bool, noun string) (view.StripRow, view.Caption) {
	const mostNamed = 3
	row, caption := shapesInputRow(noun, tokens), view.Caption{}
	var unknown []string
	for t, token := range tokens {
		if known(token) {
			continue
		}
		if row.Marks[t] = view.Gold; !slices.Contains(unknown, limits.Quote(token)) {
			unknown = append(unknown, limits.Quote(token))
		}
	}
	if more := len(unknown) - mostNamed; more > 0 {
		unknown = append(unknown[:mostNamed], view.Whole(more)+" more")
	}
	if len(unknown) > 0 {
		caption.Keys = []view.Key{shapesUnknownKey}
		caption.Note = fmt.Sprintf("Unknown, so read as zeros: %s.", strings.Join(unknown, ", "))
	}
	return row, caption
}

func shapesClassColor(output float64) view.Color {
	return []view.Color{view.Negative, view.Positive}[mlp.Class([]float64{output})]
}

// drawSentiment is many to one: the network judges the learner's sentence.
func (sim *shapesSim) drawSentiment(f *view.Frame, s player.Settings) {
	words := sequences.Words(s.Text("sentence"))
	if len(words) == 0 {
		shapesRefuse(f, "There are no words to read. Type a sentence, such as: the food was not good")
		return
	}
	sample := rnn.Sequence{X: sequences.Encode(words)}
	trial, last := shapesTry(sim.net(), sample), len(words)-1
	outputs, lit := trial.outputs(), trial.inspected(s, last)
	f.Measure("output", outputs[last])
	f.Flag("holds_good", slices.Contains(words, "good"))

	scores := view.NumberRow(view.BarRow, "score o", view.Ink, outputs, 2)
	scores.Scale = &view.StripScale{High: 1}
	for _, output := range outputs {
		scores.Marks = append(scores.Marks, shapesClassColor(output))
	}
	state := trial.stateRow("h", rnn.Forwards, 0, nil)
	state.Arrows[1].Faint = rnnStepsWhere(len(words), func(t int) bool { return t < last })
	inputs, caption := shapesReading(words, sequences.Known, "word")
	f.Strip("strip", trial.strip(lit, scores, state, inputs))

	verdict := []string{"negative", "positive"}[mlp.Class(outputs[last:])]
	caption.Keys = append(caption.Keys, view.Key{Label: "positive", Color: view.Positive, Dot: true}, view.Key{Label: "negative", Color: view.Negative, Dot: true})
	caption.Alt = fmt.Sprintf("The network's state and score after each of %s. The last score is %s.", view.Count(len(words), "word"), verdict)
	f.Caption("strip", caption)

	sentence := sim.say("The last score says %s.", verdict)
	switch {
	case !slices.ContainsFunc(words, sequences.IsOpinion):
		opinions := slices.DeleteFunc(slices.Clone(sequences.Vocabulary), func(word string) bool { return !sequences.IsOpinion(word) })
		sentence = view.Say("The score is only a guess. It needs one of: %s.", strings.Join(opinions, ", "))
	case slices.ContainsFunc(sim.task.Train, func(seen rnn.Sequence) bool { return slices.Equal(seen.X, sample.X) }):
		sentence = sentence.Then(view.Say("This sentence is in the training set."))
	default:
		f.Flag("unseen", true)
		sentence = sentence.Then(view.Say("This sentence is not in the training set."))
	}
	f.Formula("formula", sentence, trial.sigmoidLine("Score", lit))
}

// drawTags sets a bidirectional network beside a one-way network, on the learner's text.
func (sim *shapesSim) drawTags(f *view.Frame, s player.Settings) {
	tokens := sequences.Tokens(s.Text("text"))
	sample := sequences.Tagged(tokens)
	if len(sample.At) == 0 {
		shapesRefuse(f, "There is no finished sentence to tag. Type some words and end them with . or ?")
		return
	}
	both, one := shapesTry(sim.net(), sample), shapesTry(sim.trainers[1].Net, sample)
	bothTags, bothRight := both.tagRow("both ways", sample)
	oneTags, oneRight := one.tagRow("one way", sample)
	f.Flag("right", bothRight == len(sample.At))

	untagged := rnnStepsWhere(len(tokens), func(t int) bool { return !slices.Contains(sample.At, t) })
	inputs, caption := shapesReading(tokens, sequences.Known, "word")
	inputs.Arrows = append(inputs.Arrows, view.StripArrows{Heading: view.Upward, Color: view.Weight, Over: 1})
	lit := both.inspected(s, sample.At[0])
	f.Strip("strip", both.strip(lit, oneTags, bothTags,
		both.stateRow("← g", rnn.Backwards, 0, untagged), both.stateRow("h →", rnn.Forwards, 1, untagged), inputs))

	if !sequences.IsMark(tokens[len(tokens)-1]) {
		caption.Note = strings.TrimSpace(caption.Note + " The words after the last . or ? have no tag.")
	}
	caption.Keys = append(caption.Keys, view.Key{Label: "asked", Color: view.Positive, Dot: true}, view.Key{Label: "stated", Color: view.Negative, Dot: true})
	caption.Alt = "Each network's output for each word, above the forward and backward states of the bidirectional one."
	f.Caption("strip", caption)
	f.Formula("formula", sim.say("Right tags for %s: both ways %d, one way %d.", view.Count(len(sample.At), "word"), bothRight, oneRight),
		both.sigmoidLine("Both ways", lit), one.sigmoidLine("One way", lit))
}

// tagRow returns the outputs at the steps with a target, and how many of them are right.
func (trial *shapesTrial) tagRow(name string, sample rnn.Sequence) (row view.StripRow, right int) {
	outputs, marks := slices.Repeat([]float64{math.NaN()}, trial.steps), make([]view.Color, trial.steps)
	for t, target := range trial.net.Targets(sample) {
		outputs[t] = trial.Output(0, t)[0]
		if marks[t] = shapesClassColor(outputs[t]); marks[t] == shapesClassColor(target[0]) {
			right++
		}
	}
	row = view.NumberRow(view.TokenRow, name, view.Ink, outputs, 2)
	row.Marks, row.Scale = marks, &view.StripScale{High: 1}
	return row, right
}
