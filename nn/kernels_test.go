package nn

import (
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
)

// These tests compare the kernels that this processor uses with their portable twins.

var awkward = []float64{0, math.Copysign(0, -1), 5e-324, 1e-300, 1e-9, 18.5, -19, 40, -700, 800, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}

func mixed(rng *rand.Rand, n int, awkwardShare float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		if values[i] = 3 * rng.NormFloat64(); rng.Float64() < awkwardShare {
			values[i] = awkward[rng.IntN(len(awkward))]
		}
	}
	return values
}

func near(tolerance, floor float64) func(a, b float64) bool {
	return func(a, b float64) bool {
		return a == b || math.IsNaN(a) && math.IsNaN(b) || math.Abs(a-b) <= tolerance*(math.Abs(b)+floor)
	}
}

// twins runs two kernels on copies of the same slices, and compares all of them afterwards.
func twins(t *testing.T, name string, same func(a, b float64) bool, kernel, portable func(s [][]float64), given ...[]float64) {
	t.Helper()
	const guard = 12345.0
	var results [2][][]float64
	for i, run := range []func([][]float64){kernel, portable} {
		for _, values := range given {
			results[i] = append(results[i], append(slices.Clone(values), guard)[:len(values)])
		}
		run(results[i])
	}
	for i, got := range results[0] {
		if !slices.EqualFunc(got, results[1][i], same) || got[:len(got)+1][len(got)] != guard {
			t.Fatalf("%s: slice %d is %v, want %v", name, i, got, results[1][i])
		}
	}
}

func TestElementwiseKernelsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, pair := range map[string][2]func(to, from []float64){
		"tanh": {tanhOf, tanhPortable}, "sigmoid": {sigmoidOf, sigmoidPortable}, "exp": {expOf, expPortable}, "relu": {reluOf, reluPortable},
		"softplus":   {softplusOf, softplusPortable},
		"tanh chain": {tanhChain, tanhChainPortable}, "sigmoid chain": {sigmoidChain, sigmoidChainPortable}, "relu chain": {reluChain, reluChainPortable},
		"add scaled":     {func(y, x []float64) { addScaled(y, 0.3, x) }, func(y, x []float64) { addScaledPortable(y, 0.3, x) }},
		"multiply":       {func(y, x []float64) { multiply(y, y, x) }, func(y, x []float64) { multiplyPortable(y, y, x) }},
		"add multiplied": {func(y, x []float64) { addMultiplied(y, y, x) }, func(y, x []float64) { addMultipliedPortable(y, y, x) }},
		"scale":          {func(y, _ []float64) { scaleBy(y, 0.3) }, func(y, _ []float64) { scalePortable(y, 0.3) }},
	} {
		for n := range 400 {
			twins(t, name, near(1e-14, 0), func(s [][]float64) { pair[0](s[0], s[1]) }, func(s [][]float64) { pair[1](s[0], s[1]) },
				mixed(rng, n%41, 0.2), mixed(rng, n%41, 0.2))
		}
	}
	for n := range 41 {
		twins(t, "adam", near(1e-14, 1), func(s [][]float64) { adamStep(s[0], s[1], s[2], s[3], 0.1, 2) },
			func(s [][]float64) { adamPortable(s[0], s[1], s[2], s[3], 0.1, 2) },
			mixed(rng, n, 0.1), mixed(rng, n, 0.1), mixed(rng, n, 0.1), mixed(rng, n, 0.1))
	}
}

func TestProductsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for round := range 600 {
		n, inputs, outputs := rng.IntN(12), 1+rng.IntN(40), 1+rng.IntN(40)
		if round%20 == 0 {
			inputs = 120 + rng.IntN(300)
		}
		x, w, b, delta := mixed(rng, n*inputs, 0), mixed(rng, outputs*inputs, 0), mixed(rng, outputs, 0), mixed(rng, n*outputs, 0)
		if round%3 == 0 && n > 0 {
			x[rng.IntN(len(x))], delta[rng.IntN(len(delta))] = math.Inf(1), math.NaN()
		}
		same := near(1e-12, 10)
		twins(t, "affine", same, func(s [][]float64) { affine(s[0], x, w, b, inputs) },
			func(s [][]float64) { affinePortable(s[0], x, w, b, inputs) }, mixed(rng, n*outputs, 0.5))
		twins(t, "affine in place", same, func(s [][]float64) { affine(s[0], x, w, s[0], inputs) },
			func(s [][]float64) { affinePortable(s[0], x, w, s[0], inputs) }, mixed(rng, n*outputs, 0))
		add := round%2 == 0
		twins(t, "input gradient", same, func(s [][]float64) { inputGradient(s[0], delta, w, inputs, add) },
			func(s [][]float64) { inputGradientPortable(s[0], delta, w, inputs, add) }, mixed(rng, n*inputs, 0.5))
		twins(t, "weight gradient", same, func(s [][]float64) { AddWeightGradient(s[0], s[1], delta, x) },
			func(s [][]float64) { addOuterProductsPortable(s[0], delta, x, inputs); addRowSumsPortable(s[1], delta) }, w, b)
	}
}

func TestCurvesMatchTheStandardLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	z := slices.Clone(awkward)
	for range 100_000 {
		z = append(z, rng.NormFloat64()*math.Pow(10, 4*rng.Float64()-2.5))
	}
	for name, curve := range map[string]struct {
		kernel func(a, z []float64)
		exact  func(float64) float64
	}{
		"tanh":     {tanhOf, math.Tanh},
		"sigmoid":  {sigmoidOf, func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }},
		"softplus": {softplusOf, func(z float64) float64 { return max(0, z) + math.Log1p(math.Exp(-math.Abs(z))) }},
		"exp":      {expOf, func(z float64) float64 { return math.Exp(min(z, 708)) }},
	} {
		a := make([]float64, len(z))
		curve.kernel(a, z)
		for i, got := range a {
			if want := curve.exact(z[i]); !near(2e-15, 1e-290)(got, want) || (name == "tanh" || name == "sigmoid") && math.Abs(got) > 1 {
				t.Fatalf("%s(%v) = %v, want %v", name, z[i], got, want)
			}
		}
	}
}

// The portable GELU is the standard library's. In the far tail, a change in the last bit of z
// changes Φ(z) by z² such bits, so neither is closer than that to the truth.
func TestGELUMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for round := range 2000 {
		z, grad := mixed(rng, round%41, 0.1), mixed(rng, round%41, 0)
		Scale(z, []float64{1, 1e-3, 5}[round%3])
		a := make([]float64, len(z))
		twins(t, "gelu", near(1e-15, 1), func(s [][]float64) { geluOf(s[0], z) }, func(s [][]float64) { geluPortable(s[0], z) }, a)
		geluOf(a, z)
		for i, v := range z {
			if want := v * math.Erfc(-v/math.Sqrt2) / 2; !near(2e-15+3e-16*min(v*v, 2000), 1e-280)(a[i], want) {
				t.Fatalf("gelu(%v) = %v, want %v", v, a[i], want)
			}
		}
		twins(t, "gelu chain", near(2e-15, 1), func(s [][]float64) { geluChain(s[0], z, a) }, func(s [][]float64) { geluChainPortable(s[0], z, a) }, grad)
	}
}

// avo takes these registers when it runs short, and a processor without AVX-512 would fault on them.
func TestAssemblyUsesSixteenVectorRegisters(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if high := regexp.MustCompile(`\b[XYZ](1[6-9]|[23]\d)\b`).Find(source); high != nil {
		t.Errorf("the assembly uses %s", high)
	}
}
