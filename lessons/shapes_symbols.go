package lessons

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/experiment/sequences"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// Twelve digits need 40 bits. In a link, an unescaped + arrives as a space.
var shapesSumPattern = regexp.MustCompile(`^(\d{1,12})(?: *\+ *| +)(\d{1,12})$`)

// drawAddition is many to many, aligned: the network adds the learner's numbers.
func (sim *shapesSim) drawAddition(f *view.Frame, s player.Settings) {
	match := shapesSumPattern.FindStringSubmatch(strings.ReplaceAll(s.Text("sum"), ",", ""))
	if match == nil {
		shapesRefuse(f, "Type two whole numbers of up to 12 digits with + between them, such as 1500 + 727")
		return
	}
	a, _ := strconv.ParseUint(match[1], 10, 64) // the pattern has checked both
	b, _ := strconv.ParseUint(match[2], 10, 64)
	length := max(1, bits.Len64(a|b))
	sample := sequences.Addition(a, b, length)
	trial := shapesTry(sim.net(), sample)

	digits := func(n uint64) []string {
		texts := make([]string, trial.steps)
		for t := range texts {
			texts[t] = strconv.FormatUint(n>>t&1, 10)
		}
		return texts
	}
	var answer uint64
	for t := range trial.steps {
		answer |= uint64(mlp.Class(trial.Output(0, t))) << t
	}
	wrong, outputs := answer^(a+b), shapesTokens("out", view.Ink, digits(answer))
	for t := range trial.steps {
		if wrong>>t&1 == 1 {
			outputs.Marks[t] = view.Error
		}
	}
	f.Flag("right", wrong == 0)
	f.Measure("length", float64(length))

	lit := trial.inspected(s, 0)
	f.Strip("strip", trial.strip(lit, outputs, trial.stateRow("h", rnn.Forwards, 0, nil), shapesInputRow("a", digits(a)), shapesTokens("b", view.Input, digits(b))))
	f.Caption("strip", view.Caption{
		Title: "Your sum, lowest bit first", Keys: []view.Key{shapesWrongKey},
		Alt: fmt.Sprintf("The bits of %d and %d, the network's state at each, and the bits of its answer, %d.", a, b, answer),
	})
	sim.drawCarry(f, trial, sample, lit)
	verdict := "which is exact"
	if wrong != 0 {
		verdict = fmt.Sprintf("with %s wrong: the sum is %d", view.Count(bits.OnesCount64(wrong), "bit"), a+b)
	}
	carry := ((a + b) ^ a ^ b) >> lit & 1
	f.Formula("formula", sim.say("The network says %d + %d = %d, %s.", a, b, answer, verdict),
		view.Line("Target", `(\input{@} + \input{@} + \text{carry in }@) \bmod 2 = @`, int(a>>lit&1), int(b>>lit&1), int(carry), int(sample.T[lit])),
		trial.sigmoidLine("Output", lit))
}

const shapesEnd = "end"

// drawRepeats is many to many with different lengths: the network reads the learner's letters, and then writes.
func (sim *shapesSim) drawRepeats(f *view.Frame, s player.Settings) {
	text := strings.ToLower(strings.Join(strings.Fields(s.Text("letters")), ""))
	if text == "" {
		shapesRefuse(f, "There are no letters to read. Type some from a to d, such as aaabcc")
		return
	}
	symbols := append(strings.Split(sequences.Letters, ""), shapesEnd)
	tokens := append(strings.Split(text, ""), shapesEnd)
	read := len(tokens) - 1

	// No right answer is longer than its input, so a network that never ends is stopped there.
	trial := &shapesTrial{net: sim.net()}
	trial.Generate(trial.net, sequences.Spell(text), 2*read+1, func(x, o []float64) bool {
		next := mlp.Class(o)
		if x[next] = 1; next != sequences.End {
			tokens = append(tokens, symbols[next])
		}
		return next != sequences.End
	})
	trial.steps = len(tokens)

	wanted := sequences.Squeeze(text)
	targets, outputs := append(strings.Split(wanted, ""), shapesEnd), shapesTokens("out", view.Ink, make([]string, trial.steps))
	for t := read; t < trial.steps; t++ {
		if outputs.Texts[t] = symbols[mlp.Class(trial.Output(0, t))]; t-read >= len(targets) || outputs.Texts[t] != targets[t-read] {
			outputs.Marks[t] = view.Error
		}
	}
	answer, ended := strings.CutSuffix(strings.Join(outputs.Texts, ""), shapesEnd)
	f.Flag("right", ended && answer == wanted)
	f.Measure("length", float64(len(targets)-1))

	inputs, caption := shapesReading(tokens, func(token string) bool { return slices.Contains(symbols, token) }, "in")
	for t := read + 1; t < trial.steps; t++ {
		inputs.Marks[t] = view.Muted
	}
	lit := trial.inspected(s, read)
	f.Strip("strip", trial.strip(lit, outputs, trial.stateRow("h", rnn.Forwards, 0, nil), inputs))
	if caption.Note != "" {
		caption.Note += " It knows a, b, c and d."
	}
	caption.Keys = append(caption.Keys, view.Key{Label: "fed back", Color: view.Muted, Dot: true}, shapesWrongKey)
	caption.Alt = fmt.Sprintf("The network reads %s, and then writes %s.", view.Count(read, "letter"), view.Count(len(answer), "letter"))
	f.Caption("strip", caption)

	verdict := "which is right"
	if !ended {
		verdict = "and does not end"
	} else if answer != wanted {
		verdict = "not “" + wanted + "”"
	}
	f.Formula("formula", sim.say("It reads %s and writes “%s”, %s.", view.Count(read, "letter"), answer, verdict),
		trial.softmaxLine("Top symbol", lit, mlp.Class(trial.Output(0, lit))))
}
