package runfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
)

// A file's own samples and weights reach a page as the gestures that would enter them by hand.
// From then on it is a run like any other, which can be edited, linked to and saved.

const workedExampleSlug = "backprop"

// drawnData is the empty set to which a learner adds points.
var drawnData = &Data{Name: "draw"}

func (f *File) hasSamples() bool { return f.Data != nil && (f.Data.X != nil || f.Data.Y != nil) }

// isWorkedExample reports whether the file is a network with one sample, which is best followed number by number.
func (f *File) isWorkedExample() bool {
	if f.Lesson != "" || f.Model != "mlp" || !f.hasSamples() {
		return false
	}
	y, err := readArray("", f.Data.Y, 2, "")
	return err == nil && y.shape[0] == 1
}

// gesture adds an edit at step 0. It stops just past the limit, which is reported when the edits are read.
func (f *File) gesture(name string, numbers ...float64) {
	if len(f.Edits) <= limits.Edits {
		f.Edits = append(f.Edits, "0:"+name+":"+player.Join(numbers...))
	}
}

// runByGestures returns the run that gives the same numbers as [File.Train], or says why a page has none.
func (f *File) runByGestures(stage *player.Stage) (run player.Run, err error) {
	var shown *File
	switch j := f.job(nil, nil); {
	case f.Model == "perceptron" || f.Model == "adaline":
		shown, err = j.showNeuron(stage)
	case f.Model != "mlp":
		err = fmt.Errorf("no lesson shows the samples or weights of model %s", limits.Quote(f.Model))
	case f.Hidden != nil && (len(*f.Hidden) > limits.Layers || slices.ContainsFunc(*f.Hidden, func(size float64) bool { return size > limits.Width })):
		err = fmt.Errorf("a page shows at most %d hidden layers, of %d neurons", limits.Layers, limits.Width)
	case f.isWorkedExample():
		shown, err = j.showWorkedExample()
	default:
		shown, err = j.showNetwork()
	}
	if err == nil {
		run, err = shown.Run(stage)
	}
	if err != nil {
		return run, fmt.Errorf("%w (hyperplane train runs more kinds of file than a page can show)", err)
	}
	return run, nil
}

var errTooManyPoints = fmt.Errorf("a page shows at most %d samples from x and y", limits.MovablePoints)

func (j *job) showNeuron(stage *player.Stage) (*File, error) {
	start, samples, _, err := j.neuron()
	if err != nil {
		return nil, err
	}
	shown := &File{Model: j.Model, Data: j.Data, Rate: j.Rate, Shuffle: j.Shuffle, Seed: j.Seed}
	if j.Model == "adaline" {
		shown.Batch = j.Batch
	}
	if j.hasSamples() {
		switch inputs := len(start.W); {
		case len(samples) > limits.MovablePoints:
			return nil, errTooManyPoints
		case inputs == 3 && stage.Control("features") != nil:
			shown.Settings = map[string]string{"features": "3"}
		case inputs != 2:
			return nil, fmt.Errorf("a page shows samples of 2 inputs, or 3 for a perceptron, and these have %d", inputs)
		}
		shown.Data = drawnData
		for _, s := range samples {
			shown.gesture("add", append([]float64{float64(s.Class)}, s.X...)...)
		}
	}
	if j.Weights != nil {
		shown.gesture("w", start.W...)
		shown.gesture("b", start.B)
	}
	return shown, nil
}

func (j *job) showNetwork() (*File, error) {
	t, train, problem, err := j.network()
	if err != nil {
		return nil, err
	}
	shown := &File{
		Model: j.Model, Data: j.Data, Hidden: j.Hidden, Activation: j.Activation, Loss: new(string(t.Loss)),
		Optimizer: j.Optimizer, Rate: j.Rate, Batch: j.Batch, L1: j.L1, L2: j.L2, Seed: j.Seed,
	}
	outputs := t.Net.Output().Outputs
	output := experiment.ClassOutput(outputs)
	if problem != nil {
		output = experiment.OutputFor(problem)
	} else if err := shown.drawClasses(train.X, train.T, t.Net.Inputs(), outputs); err != nil {
		return nil, err
	}
	if t.Net.Output().F != output || !t.Order.Shuffle || j.Clip != nil {
		return nil, fmt.Errorf("a page trains on this data with output %s, with shuffle, and without clip", output)
	}
	if j.Weights != nil {
		eachParameter(t.Net, func(layer, neuron, input int, value float64) {
			shown.gesture("weight", float64(layer+1), float64(neuron), float64(input), value)
		})
	}
	return shown, nil
}

// drawClasses adds points of the plane, whose targets must be classes as the laboratory encodes them.
func (f *File) drawClasses(x, targets []float64, inputs, outputs int) error {
	if len(x) > inputs*limits.MovablePoints {
		return errTooManyPoints
	}
	f.Data, f.Settings = drawnData, map[string]string{"classes": player.Join(max(outputs, 2))}
	for target := range slices.Chunk(targets, outputs) {
		class, encoded := mlp.Class(target), make([]float64, outputs)
		if outputs > 1 || class == 1 {
			encoded[min(class, outputs-1)] = 1
		}
		if inputs != 2 || outputs == 2 || !slices.Equal(target, encoded) {
			return errors.New("a page shows a network's samples if they have 2 inputs, and as the target either a single 0 or 1, or a 1 among two or more 0s")
		}
		f.gesture("add", float64(class), x[0], x[1])
		x = x[inputs:]
	}
	return nil
}

func (j *job) showWorkedExample() (*File, error) {
	t, sample, _, err := j.network()
	if err != nil {
		return nil, err
	}
	if o := t.Optimizer; o.Method != nn.SGD || o.L1 != 0 || o.L2 != 0 || o.Clip != 0 {
		return nil, errors.New("a page follows one sample with optimizer sgd, and without l1, l2 or clip")
	}
	sizes := []int{t.Net.Inputs()}
	for _, layer := range t.Net.Layers {
		sizes = append(sizes, layer.Outputs)
	}
	shown := &File{Settings: map[string]string{
		"preset": "practice", "sizes": player.Join(sizes...), "x": player.Join(sample.X...), "t": player.Join(sample.T...),
		"output": string(t.Net.Output().F), "loss": string(t.Loss), "rate": player.Join(t.Optimizer.Rate), "until": "0",
	}}
	if len(t.Net.Layers) > 1 {
		shown.Settings["activation"] = string(t.Net.Layers[0].F)
	}
	eachParameter(t.Net, func(layer, neuron, input int, value float64) {
		// This lesson counts from 1, and has the bias as input 0.
		shown.gesture("weight", float64(layer+1), float64(neuron+1), float64((input+1)%(sizes[layer]+1)), value)
	})
	return shown, nil
}

// eachParameter counts from 0. The input after a neuron's last is its bias.
func eachParameter(net *mlp.Network, visit func(layer, neuron, input int, value float64)) {
	for l, layer := range net.Layers {
		for neuron, bias := range layer.Biases(net.Params) {
			for input, weight := range layer.Weights(net.Params)[neuron*layer.Inputs:][:layer.Inputs] {
				visit(l, neuron, input, weight)
			}
			visit(l, neuron, layer.Inputs, bias)
		}
	}
}
