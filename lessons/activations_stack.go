package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// drawStack shows what a few layers compute, with and without a bend between them.
func drawStack(f *view.Frame, s player.Settings) {
	between, layers := nn.Activation(s.Text("between")), s.Int("layers")
	net := randomStack(between, layers, s.Seed())
	slope, intercept := collapse(net)
	axis := view.Span("x", 3)
	output := view.Curve(axis, 121, func(x float64) float64 { return net.Predict([]float64{x})[0] })

	// The bend is the furthest that the output strays from the line between its ends.
	var heights []float64
	bend, first, last := 0.0, output.At[1], output.At[len(output.At)-1]
	for point := range slices.Chunk(output.At, 2) {
		heights = append(heights, point[1])
		bend = max(bend, math.Abs(point[1]-first-(last-first)*(point[0]-axis.Min)/(axis.Max-axis.Min)))
	}
	f.Measure("bend", bend)
	scene := f.Scene("stack", view.Axes{X: axis, Y: view.Around("output y", heights)})
	scene.Add(view.Path([]float64{axis.Min, first, axis.Max, last}).In(view.Muted).Dashed(),
		output.In(view.Positive).Sized(1.5).Gliding("output"))
	f.Caption("stack", view.Caption{
		Title: "A 1-" + strings.Repeat("3-", layers) + "1 network",
		Keys:  []view.Key{{Label: "its output", Color: view.Positive}, {Label: "a straight line", Color: view.Muted, Dashed: true}},
		Alt:   "The output of the stack against x. It strays " + view.Fixed(bend, 2) + " from a straight line.",
	})

	var product strings.Builder
	for l := layers + 1; l >= 1; l-- {
		fmt.Fprintf(&product, `\W_%d`, l)
	}
	rows := []view.Row{view.Line("Each layer", `\mathbf{a}_l = f(\W_l\mathbf{a}_{l-1} + \weight{\mathbf{b}}_l)`)}
	sentence := view.Say("With %s between the layers, the output strays %s from a straight line.", activationLabels[between], view.Fixed(bend, 2))
	if between == nn.Linear {
		rows = append(rows, view.Line("Product", product.String()+` = \weight{@}`, slope),
			view.Line("All layers", `y = \weight{@}\,\input{x}\;\weight{@}`, slope, view.Term(intercept, 2)))
		sentence = view.Say("These %d weights and biases do no more than one of each.", len(net.Params))
	}
	f.Formula("collapse", sentence, rows...)
}

// collapse multiplies out a one-input network's layers, as if none had an activation.
func collapse(net *mlp.Network) (slope, intercept float64) {
	weights, biases := []float64{1}, []float64{0}
	for _, layer := range net.Layers {
		nextWeights, nextBiases := make([]float64, layer.Outputs), make([]float64, layer.Outputs)
		nn.Affine(nextWeights, weights, layer.Weights(net.Params), make([]float64, layer.Outputs), layer.Inputs)
		nn.Affine(nextBiases, biases, layer.Weights(net.Params), layer.Biases(net.Params), layer.Inputs)
		weights, biases = nextWeights, nextBiases
	}
	return weights[0], biases[0]
}

// randomStack has weights and biases large enough to show each bend.
func randomStack(between nn.Activation, layers int, seed uint64) *mlp.Network {
	net := mlp.New(1, slices.Repeat([]int{3}, layers), 1, between, nn.Linear)
	rng := random.New(seed, random.Weights)
	for i := range net.Params {
		net.Params[i] = 1.5 * rng.NormFloat64()
	}
	return net
}
