package lessons

import (
	"errors"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
)

// Controls and checks that several lessons share.

func seedControl(initial int) player.Control {
	return player.Control{
		Name: "seed", Label: "Seed", Help: "Decides the generated points, the starting weights and the order of samples.",
		Widget: player.Dice, Default: player.Join(initial), Range: whole(0, limits.Seed),
	}
}

var rateStops = []float64{0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10}

// rateControl is the learning rate. Its slider runs from least to most.
func rateControl(initial, least, most float64) player.Control {
	return player.Control{
		Name: "rate", Label: "Rate η", Help: "The learning rate: the size of each update.",
		Effect: player.Live, Widget: player.Slider, Default: player.Join(initial), Range: between(1e-6, most),
		Stops: slices.DeleteFunc(slices.Clone(rateStops), func(v float64) bool { return v < least || v > most }),
	}
}

func dataControl(sources experiment.Sources) player.Control {
	c := player.Control{
		Name: "data", Label: "Data", Help: "The samples to learn from.",
		Kind: player.Choice, Widget: player.Chips, Default: sources[0].Name,
	}
	for _, source := range sources {
		c.Options = append(c.Options, player.Option{Value: source.Name, Label: source.Label})
	}
	return c
}

var activationLabels = map[nn.Activation]string{
	nn.Sigmoid: "sigmoid", nn.Tanh: "tanh", nn.ReLU: "ReLU", nn.LeakyReLU: "leaky ReLU", nn.GELU: "GELU",
	nn.Softplus: "softplus", nn.Linear: "linear", nn.Step: "step", nn.Softmax: "softmax",
}

// activationTeX returns the name of f as it stands before its bracket in a formula.
func activationTeX(f nn.Activation) string {
	switch f {
	case nn.Sigmoid:
		return `\sigma`
	case nn.LeakyReLU:
		return `\operatorname{LReLU}`
	default:
		return `\operatorname{` + activationLabels[f] + `}`
	}
}

func activationOptions(functions ...nn.Activation) []player.Option {
	options := make([]player.Option, len(functions))
	for i, f := range functions {
		options[i] = player.Option{Value: string(f), Label: activationLabels[f]}
	}
	return options
}

// grouped puts controls under a heading in the form.
func grouped(heading string, controls ...player.Control) []player.Control {
	for i := range controls {
		controls[i].Group = heading
	}
	return controls
}

// options takes a value and a label for each option.
func options(pairs ...string) []player.Option {
	var options []player.Option
	for pair := range slices.Chunk(pairs, 2) {
		options = append(options, player.Option{Value: pair[0], Label: pair[1]})
	}
	return options
}

func between(least, most float64) limits.Range { return limits.Range{Min: least, Max: most} }

func whole(least, most float64) limits.Range { return limits.Range{Min: least, Max: most, Whole: true} }

// restoreNumbers copies numbers from a snapshot over those of a new simulation.
func restoreNumbers(into, saved []float64) error {
	if len(saved) != len(into) || !nn.Bounded(saved...) {
		return errors.New("its weights do not fit the settings")
	}
	copy(into, saved)
	return nil
}

// typed writes numbers for a control's boxes, without the last digits' rounding noise.
func typed(numbers ...float64) string {
	rounded := make([]float64, len(numbers))
	for i, v := range numbers {
		rounded[i] = math.Round(v*1e6) / 1e6
	}
	return player.Join(rounded...)
}

func withEffect(c player.Control, effect player.Effect, help string) player.Control {
	c.Effect, c.Help = effect, help
	return c
}
