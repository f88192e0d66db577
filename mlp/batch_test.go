package mlp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
)

func TestALargeBatchStepsByItsMeanGradient(t *testing.T) {
	const samples = 5000
	rng := rand.New(rand.NewPCG(1, 1))
	x, targets := make([]float64, samples), make([]float64, samples)
	for i := range x {
		x[i], targets[i] = rng.NormFloat64(), float64(i)/samples
	}
	net := mlp.New(1, []int{3}, 1, nn.Tanh, nn.Linear)
	net.Initialize(nn.InitializerFor(nn.Tanh), rng)
	var whole mlp.Pass
	whole.Forward(net, x)
	whole.Backward(net, nn.Squared, targets)

	trainer := mlp.Trainer{Net: net.Clone(), Loss: nn.Squared, Optimizer: nn.Optimizer{Method: nn.SGD, Rate: 1}, Order: nn.Order{Shuffle: true}}
	trainer.Epoch(x, targets)
	for i, got := range trainer.Net.Params {
		if want := net.Params[i] - whole.Grads[i]; math.Abs(got-want) > 1e-12 {
			t.Errorf("parameter %d is %v, not %v", i, got, want)
		}
	}
}
