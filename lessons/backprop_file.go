package lessons

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
)

// backpropFile is a run file with one sample and the weights of a network.
type backpropFile struct {
	Version            int
	Model              string
	Hidden             []int
	Activation, Output nn.Activation
	Loss               nn.Loss
	Rate               float64
	Data               struct{ X, Y [][]float64 }
	Weights            map[string]json.RawMessage
}

func backpropRead(text []byte) (*backpropProblem, *mlp.Network, error) {
	file := backpropFile{Version: 1}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, nil, fmt.Errorf("it is not a run file of one sample (%.100w)", err)
	}
	if err := file.check(); err != nil {
		return nil, nil, err
	}
	net := mlp.New(len(file.Data.X[0]), file.Hidden, len(file.Data.Y[0]), file.Activation, file.Output)
	for l, layer := range net.Layers {
		var w [][]float64
		var b []float64
		n := strconv.Itoa(l + 1)
		if errors.Join(json.Unmarshal(file.Weights["W"+n], &w), json.Unmarshal(file.Weights["b"+n], &b)) != nil ||
			len(w) != layer.Outputs || len(b) != layer.Outputs ||
			slices.ContainsFunc(w, func(row []float64) bool { return len(row) != layer.Inputs }) {
			return nil, nil, fmt.Errorf("the weights need W%s of shape %d×%d, and b%[1]s of length %[2]d", n, layer.Outputs, layer.Inputs)
		}
		copy(layer.Weights(net.Params), slices.Concat(w...))
		copy(layer.Biases(net.Params), b)
	}
	return &backpropProblem{preset: "file", x: file.Data.X, t: file.Data.Y, loss: file.Loss, runRate: file.Rate}, net, nil
}

func (file *backpropFile) check() error {
	switch x, y := file.Data.X, file.Data.Y; {
	case file.Version != 1 || file.Model != "mlp":
		return errors.New(`it needs version 1 and the model "mlp"`)
	case len(x) != 1 || len(y) != 1 || !nn.Bounded(x[0]...) || !nn.Bounded(y[0]...):
		return errors.New("its data must be one sample")
	case !slices.Contains(nn.Trainable, file.Activation):
		return limits.Refuse("activation", fmt.Sprint("one of ", nn.Trainable), string(file.Activation))
	case !slices.Contains(nn.Trainable, file.Output) && file.Output != nn.Softmax:
		return limits.Refuse("output", "an activation or softmax", string(file.Output))
	case file.Loss != nn.Squared && file.Loss != nn.CrossEntropy:
		return limits.Refuse("loss", "squared or cross-entropy", string(file.Loss))
	case len(file.Weights) != 2*len(file.Hidden)+2:
		return errors.New("its weights must be one W and one b for each layer")
	}
	return errors.Join(
		file.Loss.Check(file.Output),
		between(0, 1000).Check("rate", file.Rate),
		whole(0, limits.Layers).Check("the number of hidden layers", float64(len(file.Hidden))),
		whole(1, limits.Width).Check("a hidden layer's size", float64(slices.Min(append([]int{1}, file.Hidden...)))),
		whole(1, limits.Width).Check("a hidden layer's size", float64(slices.Max(append([]int{1}, file.Hidden...)))),
		whole(1, limits.FileWidth).Check("the number of inputs", float64(len(file.Data.X[0]))),
		whole(1, limits.Width).Check("the number of outputs", float64(len(file.Data.Y[0]))),
	)
}
