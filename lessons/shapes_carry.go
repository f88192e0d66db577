package lessons

import (
	"fmt"
	"math"

	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// shapesCarries returns the carry that leaves each step of an addition.
func shapesCarries(sum rnn.Sequence) []float64 {
	carries, carry := make([]float64, len(sum.T)), 0.0
	for t := range carries {
		carry = math.Floor((sum.X[2*t] + sum.X[2*t+1] + carry) / 2)
		carries[t] = carry
	}
	return carries
}

// shapesCarrier is a neuron of the state, read as a guess at the carry.
type shapesCarrier struct {
	neuron int
	above  bool    // it guesses a carry when it is above 0, and not when it is below
	match  float64 // the share of steps at which that is right
}

// shapesFindCarrier returns the neuron whose sign best matches the carry in some sums.
func shapesFindCarrier(net *rnn.Network, sums []rnn.Sequence) (best shapesCarrier) {
	var pass rnn.Pass
	pass.Forward(net, sums)
	agreed, steps := make([]int, net.Hidden), 0
	for s, sum := range sums {
		for t, carry := range shapesCarries(sum) {
			steps++
			for j, h := range pass.At(rnn.Forwards, s, t).H {
				if (h > 0) == (carry == 1) {
					agreed[j]++
				}
			}
		}
	}
	for j, count := range agreed {
		if match := float64(max(count, steps-count)) / float64(steps); match > best.match {
			best = shapesCarrier{neuron: j, above: 2*count > steps, match: match}
		}
	}
	return best
}

// drawCarry sets the true carries of the learner's sum above the neuron that follows the carry best.
func (sim *shapesSim) drawCarry(f *view.Frame, trial *shapesTrial, sum rnn.Sequence, lit int) {
	const searched = 16 // held-out sums
	carrier := shapesFindCarrier(sim.net(), sim.task.Test[:searched])
	f.Measure("carry_match", carrier.match)

	carries := view.StripRow{Kind: view.BarRow, Name: "carry out", Color: view.Gold, Values: shapesCarries(sum), Scale: &view.StripScale{High: 1}}
	neuron := view.StripRow{Kind: view.BarRow, Name: "neuron", Color: view.Ink, Scale: &view.StripScale{Low: -1, High: 1}}
	for t := range trial.steps {
		h, color := trial.At(rnn.Forwards, 0, t).H[carrier.neuron], view.Muted
		if (h > 0) == carrier.above {
			color = view.Gold
		}
		neuron.Values, neuron.Marks = append(neuron.Values, h), append(neuron.Marks, color)
	}
	side := "below"
	if carrier.above {
		side = "above"
	}
	f.Strip("unfolded", trial.strip(lit, carries, neuron))
	f.Caption("unfolded", view.Caption{
		Title: "The neuron most like the carry",
		Note:  fmt.Sprintf("Neuron %d, %s 0 for a carry: %s right.", carrier.neuron+1, side, view.Percent(carrier.match)),
		Alt:   "The true carry out of each step of your sum, and the value of one neuron of the state at that step.",
	})
}
