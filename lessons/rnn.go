package lessons

import (
	"slices"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const rnnMostSteps = 40

var rnnLagChart = view.ChartSpec{X: "lag: steps back from the last", Y: "relative size", Series: []view.Series{
	{Name: "gradient", Color: view.Error},
	{Name: "weight alone", Color: view.Weight, Dashed: true},
}}

var rnnErrorChart = view.ChartSpec{X: "update", Y: "root mean square", Series: []view.Series{
	{Name: "recurrent", Color: view.Positive},
	{Name: "no memory", Color: view.Negative},
	{Name: "last value", Color: view.Muted, Dashed: true},
}}

// rnnStage has two tasks: to trace a cell of one neuron by hand, and to forecast a series.
var rnnStage = &player.Stage{
	Slug: "rnn", Pace: 1.2, New: newRNNSim, Table: player.TableOfSeries, TableSettings: "task=forecast",
	Panels: []view.Panel{
		{ID: "strip", Title: "The loop, unfolded", Kind: view.StripView},
		{ID: "series", Title: "Forecasts", Kind: view.PlaneView},
		{ID: "formula", Kind: view.FormulaView},
		{ID: "lag", Title: "Gradient against lag", Kind: view.ChartView, Column: view.Side, Chart: &rnnLagChart},
		{ID: "error", Title: "Held-out error", Kind: view.ChartView, Column: view.Side, Chart: &rnnErrorChart},
		{ID: "window", Title: "Inside the ringed forecast", Kind: view.StripView, Column: view.Side},
	},
	Controls: slices.Concat([]player.Control{
		{
			Name: "task", Label: "Task", Help: "Follow one neuron step by step, or train a network to forecast a series.",
			Kind: player.Choice, Widget: player.Chips, Default: "trace", Options: options("trace", "One neuron", "forecast", "Forecast"),
		},
		takingFile(player.Control{
			Name: "data", Label: "Series", Help: "The series to forecast: a generated one, or your own.", Kind: player.Choice, Widget: player.Chips,
			Default: "waves", Options: options("waves", "Waves", "pulses", "Pulses", "walk", "Random walk", "draw", "Draw"),
		}, player.TableOfSeries),
		{
			Name: "k", Label: "Steps k", Help: "The number of steps that the loop unfolds into.",
			Widget: player.Slider, Default: "4", Range: whole(1, rnnMostSteps), Step: 1,
		},
		{
			Name: "x", Label: "Inputs x", Help: "The input at each step. Steps past the end of the list get 0.", Kind: player.Numbers,
			Effect: player.Live, Default: "1,-0.5,0.5,1", Range: between(-10, 10), MaxCount: rnnMostSteps,
		},
		{
			Name: "activation", Label: "Activation", Help: "The activation f of the one neuron.", Kind: player.Choice,
			Effect: player.Live, Default: "tanh", Options: activationOptions(nn.Tanh, nn.Linear, nn.Sigmoid, nn.ReLU),
		},
		{Name: "learn", Label: "Go back and learn", Help: "Follows the forward pass with the backward pass and an update.", Kind: player.Toggle, Default: "off"},
		{Name: "target", Label: "Target y", Help: "The output that is wanted after the last step.", Effect: player.Live, Default: "-0.5", Range: between(-10, 10)},
		rateControl(0.1, 0.001, 3),
		{
			Name: "adam_rate", Label: "Adam's rate", Help: "The learning rate of the forecasting networks.", Effect: player.Live,
			Default: player.Join(experiment.SequenceNetwork.Rate), Range: between(1e-6, 1),
		},
		{
			Name: "hidden", Label: "Neurons", Help: "The number of neurons in the state of a forecasting network.",
			Widget: player.Slider, Default: "8", Range: whole(1, 32), Step: 1,
		},
		{
			Name: "truncate", Label: "Truncate", Help: "The most steps that the gradient covers, or 0 for all of them.",
			Effect: player.Live, Default: "0", Range: whole(0, rnnMostSteps),
		},
		{Name: "clip", Label: "Clip", Help: "The longest that the gradient may be, or 0 for no limit.", Effect: player.Live, Default: "0", Range: between(0, 1000)},
		{
			Name: "series", Label: "Drawn values", Help: "The values of the drawn series.", Kind: player.Numbers,
			Default: rnnFirstDrawing(), Range: between(-rnnDrawnReach, rnnDrawnReach), MaxCount: 300,
		},
		seedControl(experiment.Seed),
		{
			Name: "span", Label: "Values on show", Help: "How many of the last values of a long series to draw.",
			Effect: player.Display, Default: "100", Range: whole(10, limits.Rows),
		},
		{
			Name: "at", Label: "Ringed time", Help: "The time of the held-out forecast to look inside; the nearest on show is taken, and for 0 the last.",
			Effect: player.Display, Default: "0", Range: whole(0, limits.Rows),
		},
		{
			Name: "t", Label: "Inspect step", Help: "The step whose numbers the formula shows, or 0 for the present one.",
			Effect: player.Display, Default: "0", Range: whole(0, rnnMostSteps),
		},
		{Name: "shares", Label: "Show the shares", Help: "Shows what each step adds to the gradients.", Kind: player.Toggle, Effect: player.Display, Default: "on"},
		{Name: "log", Label: "Logarithmic axis", Help: "Shows the gradient on a logarithmic axis.", Kind: player.Toggle, Effect: player.Display, Default: "off"},
	}, rnnWeightControls(), tableControls(player.TableOfSeries)),
}

func newRNNSim(s player.Settings) (player.Sim, error) {
	switch {
	case s.Text("task") != "forecast":
		return newRNNTrace(s), nil
	case usesFile(s):
		column, err := experiment.Series(s)
		if err != nil {
			return nil, err
		}
		return newRNNForecast(s, column.Values), nil
	default:
		return newRNNForecast(s, rnnSeries(s)), nil
	}
}
