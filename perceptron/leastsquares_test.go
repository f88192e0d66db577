package perceptron_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
)

// bowlCase returns random samples and a start. In every third case the last input
// copies the first, and some cases have fewer samples than parameters.
func bowlCase(seed uint64) ([]perceptron.Sample, perceptron.Neuron) {
	rng := rand.New(rand.NewPCG(seed, 9))
	draw := func(n int) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = 0.3 + rng.NormFloat64()
		}
		return v
	}
	inputs := 1 + rng.IntN(6)
	samples := make([]perceptron.Sample, []int{1, 2, 25, 40}[rng.IntN(4)])
	for i := range samples {
		samples[i] = perceptron.Sample{X: draw(inputs), Class: rng.IntN(2)}
		if seed%3 == 0 {
			samples[i].X[inputs-1] = samples[i].X[0]
		}
	}
	return samples, perceptron.NeuronOf(draw(inputs + 1))
}

func bowlDistance(a, b []float64) float64 {
	a = slices.Clone(a)
	nn.AddScaled(a, -1, b)
	return nn.Norm(a)
}

func TestBatchDescentConvergesBelowTheRateLimitAndDivergesAbove(t *testing.T) {
	for seed := range uint64(60) {
		samples, start := bowlCase(seed)
		bowl := perceptron.LeastSquares(samples, len(start.W))
		distanceAfterDescent := func(share float64) float64 {
			a := perceptron.Adaline{Neuron: start.Clone(), Rate: share * bowl.RateLimit()}
			for range 1500 {
				a.Epoch(samples)
			}
			return bowlDistance(a.Neuron.Vector(), bowl.Nearest(start.Vector()))
		}
		if distance := distanceAfterDescent(0.99); !(distance < 1e-8) {
			t.Errorf("seed %d: just below the limit it ends %g from the answer", seed, distance)
		}
		if distance := distanceAfterDescent(1.01); distance < 1e6 {
			t.Errorf("seed %d: just above the limit it ends only %g from the answer", seed, distance)
		}
	}
}

func TestBowlAndSectionGiveTheSquaredError(t *testing.T) {
	for seed := range uint64(60) {
		samples, n := bowlCase(seed)
		want := n.SquaredError(samples)
		for free := 1; free <= len(n.W)+1; free++ {
			if got := perceptron.Section(samples, n, free).Height(n.Vector()[:free]); math.Abs(got-want) > 1e-11*(1+want) {
				t.Errorf("seed %d, %d free: height %g, error %g", seed, free, got, want)
			}
		}
	}
}

func TestLeastSquaresOfDegenerateSamples(t *testing.T) {
	at := func(class int, x ...float64) perceptron.Sample { return perceptron.Sample{X: x, Class: class} }
	for name, c := range map[string]struct {
		samples []perceptron.Sample
		bottom  []float64
		floor   float64
		unique  bool
	}{
		"none":            {nil, []float64{0, 0, 0}, 0, false},
		"one":             {[]perceptron.Sample{at(1, 1, 0)}, []float64{0.5, 0, 0.5}, 0, false},
		"in both classes": {[]perceptron.Sample{at(1, 2, 3), at(0, 2, 3)}, []float64{0, 0, 0}, 0.5, false},
		"one class":       {[]perceptron.Sample{at(0, 0, 0), at(0, 1, 0), at(0, 0, 1)}, []float64{0, 0, -1}, 0, true},
		"XOR":             {[]perceptron.Sample{at(0, 0, 0), at(1, 0, 1), at(1, 1, 0), at(0, 1, 1)}, []float64{0, 0, 0}, 0.5, true},
		"far from zero":   {[]perceptron.Sample{at(0, 1000, 1000), at(1, 1010, 1000), at(0, 1000, 1010)}, []float64{0.2, 0, -201}, 0, true},
	} {
		b := perceptron.LeastSquares(c.samples, 2)
		if !(bowlDistance(b.Bottom, c.bottom) < 1e-8 && math.Abs(b.Floor-c.floor) < 1e-12) || b.Unique() != c.unique {
			t.Errorf("%s: bottom %v, floor %g, unique %v", name, b.Bottom, b.Floor, b.Unique())
		}
	}
}

func TestAdalineCloneTakesTheSameStepsFromMidEpoch(t *testing.T) {
	samples, start := bowlCase(1)
	samples = slices.Repeat(samples, 7)
	a := &perceptron.Adaline{Neuron: start, Rate: 0.01, Batch: 3, Order: nn.Order{Shuffle: true, Seed: 4}}
	a.Step(samples)
	clone := a.Clone()
	for _, learner := range []*perceptron.Adaline{a, clone} {
		learner.Epoch(samples)
		learner.Epoch(samples)
	}
	if !slices.Equal(a.Neuron.Vector(), clone.Neuron.Vector()) || clone.Epochs != 2 {
		t.Errorf("%v, but the clone has %v after %d epochs", a.Neuron, clone.Neuron, clone.Epochs)
	}
}

func ExampleLeastSquares() {
	and := []perceptron.Sample{
		{X: []float64{0, 0}, Class: 0}, {X: []float64{0, 1}, Class: 0},
		{X: []float64{1, 0}, Class: 0}, {X: []float64{1, 1}, Class: 1},
	}
	bowl := perceptron.LeastSquares(and, 2)
	fmt.Printf("answer %.3f, error %.3f, rate limit %.3f\n", bowl.Bottom, bowl.Floor, bowl.RateLimit())

	a := perceptron.Adaline{Neuron: perceptron.Neuron{W: make([]float64, 2)}, Rate: 1}
	for range 100 {
		a.Epoch(and)
	}
	fmt.Printf("descent %.3f\n", a.Neuron.Vector())
	// Output:
	// answer [1.000 1.000 -1.500], error 0.125, rate limit 1.255
	// descent [1.000 1.000 -1.500]
}

func TestAWideBowlHasTheErrorOfItsSamples(t *testing.T) {
	const inputs = 100
	rng := rand.New(rand.NewPCG(1, 1))
	draw := func(count int) []float64 {
		v := make([]float64, count)
		for i := range v {
			v[i] = rng.NormFloat64()
		}
		return v
	}
	samples := make([]perceptron.Sample, 301)
	for i := range samples {
		x := draw(inputs)
		x[3], x[70] = 0, x[1]+x[2]
		samples[i] = perceptron.Sample{X: x, Class: rng.IntN(2)}
	}
	bowl := perceptron.LeastSquares(samples, inputs)
	if flat := len(bowl.Curvatures) - slices.Index(bowl.Curvatures, 0); flat != 2 {
		t.Errorf("%d directions are flat", flat)
	}
	for _, v := range [][]float64{bowl.Bottom, draw(inputs + 1), draw(inputs + 1)} {
		if got, want := bowl.Height(v), perceptron.NeuronOf(v).SquaredError(samples); math.Abs(got-want) > 1e-11*want {
			t.Errorf("the height is %v, and the error %v", got, want)
		}
	}
}
