package lessons

import (
	"fmt"
	"slices"

	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
)

// backpropProblem is what a network is to learn. It never changes, so clones share it.
type backpropProblem struct {
	preset  string      // "file" if it came from one
	x, t    [][]float64 // a row for each sample
	loss    nn.Loss
	runRate float64 // of the run that a file came from
}

func (p *backpropProblem) rateUnder(s player.Settings) float64 {
	if p.preset == "file" && s.On("same_rate") {
		return p.runRate
	}
	return s.Number("rate")
}

// The worked example, with its parameters in the order W₁, b₁, W₂, b₂.
var (
	backpropExampleSizes  = []int{2, 2, 2}
	backpropExampleParams = []float64{0.15, 0.2, 0.25, 0.3, 0.35, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.6}
)

func backpropProblemOf(s player.Settings) (*backpropProblem, *mlp.Network, error) {
	if file := s.File(); file != nil {
		problem, net, err := backpropRead(file.Bytes)
		if err != nil {
			err = fmt.Errorf("the attached run cannot be opened: %w", err)
		}
		return problem, net, err
	}
	p := &backpropProblem{preset: s.Text("preset"), loss: nn.Loss(s.Text("loss"))}
	sizes := p.sizesUnder(s)
	last := len(sizes) - 1
	if p.preset == "example" && (s.Seed() != backpropSeed || !slices.Equal(sizes, backpropExampleSizes)) {
		p.preset = "practice"
	}
	net := mlp.New(sizes[0], sizes[1:last], sizes[last], nn.Activation(s.Text("activation")), nn.Activation(s.Text("output")))
	switch start := s.Text("start"); {
	case start == "ones":
		copy(net.Params, slices.Repeat([]float64{1}, len(net.Params)))
	case start == "given" && p.preset == "example":
		copy(net.Params, backpropExampleParams)
	case start != "zeros":
		initializeInTenths(net, s.Seed())
	}
	p.chooseSamples(s, sizes[0], sizes[last])
	return p, net, p.loss.Check(net.Output().F)
}

func (p *backpropProblem) sizesUnder(s player.Settings) []int {
	sizes := s.Ints("sizes")
	switch {
	case len(sizes) == 0 && p.preset == "xor":
		return []int{2, 3, 1}
	case len(sizes) == 0:
		return backpropExampleSizes
	case len(sizes) == 1:
		sizes = append(sizes, 1)
	}
	if p.preset == "xor" {
		sizes[0], sizes[len(sizes)-1] = 2, 1
	}
	return sizes
}

func (p *backpropProblem) chooseSamples(s player.Settings, inputs, outputs int) {
	if p.preset == "xor" {
		p.x, p.t = [][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, [][]float64{{0}, {1}, {1}, {0}}
		return
	}
	x, t := []float64{0.05, 0.1}, []float64{0.01, 0.99}
	if p.preset == "practice" {
		rng := random.New(s.Seed(), random.Data)
		x, t = make([]float64, inputs), make([]float64, outputs)
		for i := range x {
			x[i] = float64(1+rng.IntN(10)) / 10
		}
		t[rng.IntN(outputs)] = 1
	}
	for name, values := range map[string][]float64{"x": x, "t": t} {
		if typed := s.Numbers(name); len(typed) > 0 {
			clear(values)
			copy(values, typed)
		}
	}
	p.x, p.t = [][]float64{x}, [][]float64{t}
}
