package lessons

import (
	"slices"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

var errorChart = view.ChartSpec{X: "epoch", Y: "error", Pinnable: true, Series: []view.Series{
	{Name: "train", Color: view.Ink},
	{Name: "test", Color: view.Error, Dashed: true},
}}

var mlpStage = &player.Stage{
	Slug: "mlp", Model: "mlp", Pace: 20, New: newMLPSim, Table: player.AnyTable, Exports: mlpExports,
	Panels: []view.Panel{
		{ID: "network", Title: "Network", Kind: view.NetworkView},
		{ID: "confusion", Title: "Confusion matrix", Kind: view.TallyView},
		{ID: "formula", Kind: view.FormulaView, Minor: true},
		{ID: "surface", Title: "Output", Kind: view.PlaneView, Column: view.Side, Large: true},
		{ID: "error", Title: "Error", Kind: view.ChartView, Column: view.Side, Chart: &errorChart},
	},
	Controls: slices.Concat(
		grouped("Data", mlpDataControls()...),
		grouped("Network", mlpNetworkControls()...),
		grouped("Training", mlpTrainingControls()...),
		grouped("Show", mlpDisplayControls()...),
		pointGestures("classes"),
	),
}

func mlpDataControls() []player.Control {
	features := player.Control{
		Name: "features", Label: "Inputs", Help: "What the network receives for a point of the plane.",
		Kind: player.Choices, Default: "x1,x2", MinCount: 1,
	}
	for _, feature := range dataset.Features {
		features.Options = append(features.Options, player.Option{Value: feature.Name, Label: feature.Label})
	}
	return append([]player.Control{
		takingFile(dataControl(experiment.NetworkSources), player.AnyTable),
		features,
		{
			Name: "count", Label: "Points", Help: "How many points to generate.", Widget: player.Slider,
			Default: player.Join(experiment.NetworkCount), Range: whole(10, limits.Points),
			Stops: []float64{10, 20, 40, 60, 100, 200, 300, 500, 1000, 2000},
		},
		{
			Name: "noise", Label: "Noise", Help: "The standard deviation of the noise added to each generated input.",
			Widget: player.Slider, Default: player.Join(experiment.NetworkNoise), Range: between(0, 1), Step: 0.05,
		},
		{
			Name: "split", Label: "Test share", Help: "The share of the samples that is held out for testing.",
			Widget: player.Slider, Default: player.Join(experiment.TestShare), Range: between(0, 0.9), Step: 0.05,
		},
		{Name: "classes", Label: "Classes", Help: "How many classes can be drawn.", Widget: player.Slider, Default: "2", Range: whole(2, 5), Step: 1},
		seedControl(experiment.Seed),
	}, tableControls(player.AnyTable)...)
}

func mlpNetworkControls() []player.Control {
	frozen := player.Control{
		Name: "frozen", Label: "Freeze", Help: "The layers that training leaves alone, counted from 1.", Kind: player.Choices, Effect: player.Live,
	}
	for l := range limits.Layers + 1 {
		frozen.Options = append(frozen.Options, player.Option{Value: player.Join(l + 1), Label: player.Join(l + 1)})
	}
	return []player.Control{
		{
			Name: "hidden", Label: "Hidden layers", Help: "The number of neurons in each hidden layer.", Kind: player.Numbers,
			Default: player.Join(experiment.PlaneNetwork.Hidden...), Range: whole(1, limits.Width), MaxCount: limits.Layers,
		},
		{
			Name: "activation", Label: "Activation", Help: "The activation of the hidden layers.",
			Kind: player.Choice, Default: "tanh", Options: activationOptions(nn.Trainable...),
		},
		{
			Name: "init", Label: "First weights", Help: "The spread of the starting weights. Automatic is He for ReLU and its relatives, and otherwise Glorot.",
			Kind: player.Choice, Default: "auto",
			Options: options("auto", "automatic", "glorot", "Glorot", "he", "He", "small", "small", "large", "large"),
		},
		frozen,
		{
			Name: "weight", Label: "Selected weight", Kind: player.Numbers, Effect: player.Gesture, Widget: player.Slider,
			Help:  "Sets one parameter: its layer from 1, its neuron and input from 0, and the value. The input after the last is the bias.",
			Range: between(-1e6, 1e6), MinCount: 4, MaxCount: 4, Subject: 3, Merges: true,
			Stops:     []float64{-8, -5, -4, -3, -2.5, -2, -1.5, -1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 8},
			ClearedBy: []string{"data", "features", "classes", "hidden", "init", "seed"},
		},
	}
}

func mlpTrainingControls() []player.Control {
	penalty := func(name, label, help string) player.Control {
		return player.Control{
			Name: name, Label: label, Help: help, Effect: player.Live, Widget: player.Slider, Default: "0", Range: between(0, 10),
			Stops: []float64{0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1},
		}
	}
	return []player.Control{
		rateControl(experiment.PlaneNetwork.Rate, 0.0001, 10),
		{
			Name: "optimizer", Label: "Optimiser", Help: "The rule that turns a gradient into an update.",
			Kind: player.Choice, Default: "sgd", Options: options("sgd", "SGD", "momentum", "momentum", "adam", "Adam"),
		},
		{
			Name: "loss", Label: "Loss", Help: "The error to lower, for classes. A regression always uses the squared error.",
			Kind: player.Choice, Default: "cross-entropy", Options: options("cross-entropy", "cross-entropy", "squared", "squared"),
		},
		{
			Name: "batch", Label: "Batch", Help: "The number of samples in each update.", Effect: player.Live, Widget: player.Slider,
			Default: player.Join(experiment.PlaneNetwork.Batch), Range: whole(1, limits.Rows),
			Stops: []float64{1, 2, 5, 10, 20, 32, 64, 128, 256, 1000},
		},
		penalty("l2", "L2 penalty", "Pulls each weight toward 0 in proportion to its size."),
		penalty("l1", "L1 penalty", "Pulls each weight toward 0 by a fixed amount."),
	}
}

func mlpDisplayControls() []player.Control {
	toggle := func(name, label, help, initial string) player.Control {
		return player.Control{Name: name, Label: label, Help: help, Kind: player.Toggle, Effect: player.Display, Default: initial}
	}
	return []player.Control{
		{
			Name: "edges", Label: "Edges show", Help: "Whether an edge shows its weight, or the gradient of the error for that weight.",
			Kind: player.Choice, Effect: player.Display, Widget: player.Chips, Default: "weight", Options: options("weight", "weight", "gradient", "gradient"),
		},
		toggle("test", "Test points", "Shows the points that are held out.", "on"),
		toggle("discrete", "Discrete output", "Shows only the predicted class, or the side of the middle value.", "off"),
		toggle("log", "Logarithmic error", "Shows the error on a logarithmic axis.", "off"),
		toggle("confusion", "Confusion matrix", "Shows how often each class is taken for each other.", "off"),
		{
			Name: "sample", Label: "Sample", Help: "The sample to inspect, counted from 1, or 0 for none. A slice passes through it.",
			Effect: player.Display, Default: "0", Range: whole(0, limits.Rows),
		},
		{
			Name: "neuron", Help: "What to inspect: a layer from 1 and a neuron from 0, and then, for a weight, its input from 0.",
			Kind: player.Numbers, Effect: player.Display, Widget: player.Unseen, Range: whole(0, limits.FileWidth), MaxCount: 3,
		},
	}
}
