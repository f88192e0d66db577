package lessons

import (
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
)

// vanishingNet is one deep network, with the sizes of its gradients at its present weights.
type vanishingNet struct {
	trainer *mlp.Trainer
	errors  player.History
	// diverged stops this network at its last finite epoch, while the others go on.
	diverged bool

	loss     float64
	gradient float64 // the length of the whole gradient
	layers   [vanishingDepth + 1]vanishingLayer
	start    [vanishingDepth + 1]vanishingLayer // as they were before training

	scratch vanishingScratch
}

// vanishingLayer holds the lengths of one layer's gradients. Those that
// differ from sample to sample are root mean squares over the samples.
type vanishingLayer struct {
	arriving float64 // ‖Wᵀδ‖ from the layer after: what comes back, before the slope f′
	delta    float64 // ‖δ‖
	weights  float64 // ‖∂E/∂W‖
}

type vanishingScratch struct {
	pass     mlp.Pass
	before   []float64 // the parameters to go back to
	arriving []float64 // Wᵀδ for each sample
}

func (n *vanishingNet) epoch(samples dataset.Samples) {
	t := n.trainer
	n.scratch.before = append(n.scratch.before[:0], t.Net.Params...)
	t.Epoch(samples.X, samples.T)
	if n.diverged = !t.Optimizer.Sound(t.Net.Params) || !n.measure(samples); n.diverged {
		copy(t.Net.Params, n.scratch.before)
		t.Epochs--
		n.measure(samples)
		return
	}
	n.errors.Add(n.loss)
}

// measure backpropagates all the samples, and reports whether every size is in range.
func (n *vanishingNet) measure(samples dataset.Samples) bool {
	net, pass, count := n.trainer.Net, &n.scratch.pass, float64(len(samples.T))
	pass.Forward(net, samples.X)
	pass.Backward(net, n.trainer.Loss, samples.T)
	n.loss, n.gradient = pass.Loss(net, n.trainer.Loss, samples.T)/count, nn.Norm(pass.Grads)
	bounded := nn.Bounded(n.loss, n.gradient)
	for l, layer := range net.Layers {
		delta := pass.Layers[l].Delta
		sizes := vanishingLayer{delta: nn.Norm(delta) / math.Sqrt(count), weights: nn.Norm(layer.Weights(pass.Grads))}
		if l+1 < len(net.Layers) {
			// The pass keeps δ only after the slope, so the first half of its step is taken again.
			arriving := slices.Grow(n.scratch.arriving[:0], len(delta))[:len(delta)]
			nn.InputGradient(arriving, pass.Layers[l+1].Delta, net.Layers[l+1].Weights(net.Params), layer.Outputs)
			n.scratch.arriving, sizes.arriving = arriving, nn.Norm(arriving)/math.Sqrt(count)
		}
		n.layers[l], bounded = sizes, bounded && nn.Bounded(sizes.arriving, sizes.delta)
	}
	return bounded
}

// depth returns the number of hidden layers, which is also the index of the output layer.
func (n *vanishingNet) depth() int { return len(n.trainer.Net.Layers) - 1 }

// factors returns what the weights above hidden layer l, and then its own slopes, multiply ‖δ‖ by.
func (n *vanishingNet) factors(l int) (weights, slopes float64) {
	return vanishingRatio(n.layers[l].arriving, n.layers[l+1].delta), vanishingRatio(n.layers[l].delta, n.layers[l].arriving)
}

// survival returns ‖δ‖ at the first layer over ‖δ‖ at the output.
func (n *vanishingNet) survival() float64 {
	return vanishingRatio(n.layers[0].delta, n.layers[n.depth()].delta)
}

// vanishingRatio is 0 where there was no signal to pass on.
func vanishingRatio(after, before float64) float64 {
	if before == 0 {
		return 0
	}
	return after / before
}
