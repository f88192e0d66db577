package lessons

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// What the lessons on the forward pass and on backpropagation share: a network small enough to work by hand.

// Beyond these sizes the numbers are too small to read.
const (
	smallMostLayers = 5 // with the inputs
	smallMostNodes  = 6
	smallReach      = 100 // of an input, weight or bias
)

// initializeInTenths draws whole tenths, up to 1 in size and never 0, which keep the sums easy to check by hand.
// Each neuron has its own generator and draws its bias first, so resizing a layer leaves the other numbers alone.
func initializeInTenths(net *mlp.Network, seed uint64) {
	source := new(rand.PCG)
	rng := rand.New(source)
	draw := func() float64 { return math.Copysign(float64(1+rng.IntN(10))/10, rng.Float64()-0.4) }
	for l, layer := range net.Layers {
		for j := range layer.Outputs {
			random.Seed(source, seed, random.Weights, l*smallMostNodes+j)
			layer.Biases(net.Params)[j] = draw()
			for i := range layer.Inputs {
				*forwardParameter(net, l+1, j, i) = draw()
			}
		}
	}
}

// parameterAt finds weight i of neuron j in layer l, among a network's parameters or its gradients.
// The inputs are layer 0, places count from 0, and the bias comes after the last weight.
func parameterAt(net *mlp.Network, params []float64, l, j, i int) *float64 {
	layer := net.Layers[l-1]
	if i == layer.Inputs {
		return &layer.Biases(params)[j]
	}
	return &layer.Weights(params)[j*layer.Inputs+i]
}

// forwardParameter is parameterAt, among the parameters that a forward pass uses.
func forwardParameter(net *mlp.Network, l, j, i int) *float64 {
	return parameterAt(net, net.Params, l, j, i)
}

// typedWeightControl receives what is typed into a cell of a matrix.
func typedWeightControl(clearedBy ...string) player.Control {
	return player.Control{
		Name: "weight", Help: "Sets a weight or a bias: the three numbers that select it, then its value.",
		Kind: player.Numbers, Effect: player.Gesture, Widget: player.Unseen, Range: between(-smallReach, smallReach),
		MinCount: 4, MaxCount: 4, Merges: true, Subject: 3, Lasting: true, ClearedBy: clearedBy,
	}
}

// checkTypedWeight returns an error unless that control's numbers name a parameter. Neurons count from first.
func checkTypedWeight(net *mlp.Network, numbers []float64, first float64) error {
	if err := whole(1, float64(len(net.Layers))).Check("the layer", numbers[0]); err != nil {
		return err
	}
	layer := net.Layers[int(numbers[0])-1]
	return errors.Join(
		whole(first, first+float64(layer.Outputs-1)).Check("the neuron", numbers[1]),
		whole(0, float64(layer.Inputs)).Check("the weight", numbers[2]),
	)
}

// layerLetter names the values of layer l: the inputs, hidden activations or outputs.
func layerLetter(l, last int) (string, view.Color) {
	switch l {
	case 0:
		return "x", view.Input
	case last:
		return "o", view.Ink
	default:
		return "a", view.Cyan
	}
}

// shapeName writes the sizes of the layers as in 2-4-3.
func shapeName(sizes []int) string { return strings.ReplaceAll(player.Join(sizes...), ",", "-") }

func weightSignKeys() []view.Key {
	return []view.Key{{Label: "w > 0", Color: view.Positive}, {Label: "w < 0", Color: view.Negative, Dashed: true}}
}
