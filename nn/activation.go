package nn

// Activation is the function f in a = f(z).
type Activation string

// The activations.
const (
	Sigmoid   Activation = "sigmoid"    // 1 / (1 + e⁻ᶻ)
	Tanh      Activation = "tanh"       // (eᶻ − e⁻ᶻ) / (eᶻ + e⁻ᶻ)
	ReLU      Activation = "relu"       // max(0, z), with slope 0 at 0
	LeakyReLU Activation = "leaky-relu" // z above 0, else 0.01 z
	GELU      Activation = "gelu"       // z Φ(z), with Φ the normal distribution function
	Softplus  Activation = "softplus"   // ln(1 + eᶻ)
	Linear    Activation = "linear"     // z
	Step      Activation = "step"       // 1 above 0, else 0; its slope is taken as 0 everywhere
	Softmax   Activation = "softmax"    // exp(zₖ) / Σⱼ exp(zⱼ), over a whole layer
)

// Trainable lists the activations that a hidden layer can learn through.
var Trainable = []Activation{Sigmoid, Tanh, ReLU, LeakyReLU, GELU, Softplus, Linear}

const leak = 0.01

// At returns f(z).
func (f Activation) At(z float64) float64 {
	a := []float64{0}
	f.Apply(a, []float64{z}, 1)
	return a[0]
}

// Slope returns f′(z).
func (f Activation) Slope(z float64) float64 {
	grad := []float64{1}
	f.Chain(grad, []float64{z}, []float64{f.At(z)}, 1)
	return grad[0]
}

// Apply overwrites a with f(z), for a batch whose rows hold width neurons.
// a and z must not overlap, unless f is the sigmoid, tanh or ReLU and they are the same slice.
// It panics if f is none of the constants above.
func (f Activation) Apply(a, z []float64, width int) {
	a = a[:len(z)]
	switch f {
	case Sigmoid:
		sigmoidOf(a, z)
	case Tanh:
		tanhOf(a, z)
	case ReLU:
		reluOf(a, z)
	case LeakyReLU:
		for i, v := range z {
			a[i] = max(leak*v, v)
		}
	case GELU:
		geluOf(a, z)
	case Softplus:
		softplusOf(a, z)
	case Linear:
		copy(a, z)
	case Step:
		for i, v := range z {
			a[i] = above(v, 1, 0)
		}
	case Softmax:
		// The largest score is taken out of each row, so that no term overflows.
		for row := 0; row < len(z); row += width {
			top := largest(z[row : row+width])
			for i := row; i < row+width; i++ {
				a[i] = z[i] - top
			}
		}
		expOf(a, a)
		for row := 0; row < len(z); row += width {
			total := 0.0
			for _, v := range a[row : row+width] {
				total += v
			}
			for i := row; i < row+width; i++ {
				a[i] /= total
			}
		}
	default:
		panic("nn: unknown activation " + f)
	}
}

// Chain is the chain rule through f: it turns grad from ∂E/∂a into ∂E/∂z.
// z and a are as Apply left them.
func (f Activation) Chain(grad, z, a []float64, width int) {
	z, a = z[:len(grad)], a[:len(grad)]
	switch f {
	case Sigmoid:
		sigmoidChain(grad, a)
	case Tanh:
		tanhChain(grad, a)
	case ReLU:
		reluChain(grad, a)
	case LeakyReLU:
		for i, v := range z {
			grad[i] *= above(v, 1, leak)
		}
	case GELU:
		geluChain(grad, z, a)
	case Softplus:
		// Its slope is the sigmoid.
		var slopes [256]float64
		for start := 0; start < len(z); start += len(slopes) {
			end := min(start+len(slopes), len(z))
			sigmoidOf(slopes[:], z[start:end])
			multiply(grad[start:end], grad[start:end], slopes[:])
		}
	case Linear:
	case Step:
		clear(grad)
	case Softmax:
		// Every output depends on every z: ∂aₖ/∂zⱼ = aₖ ([k = j] − aⱼ).
		for row := 0; row < len(grad); row += width {
			shared := Dot(grad[row:row+width], a[row:row+width])
			for i := row; i < row+width; i++ {
				grad[i] = a[i] * (grad[i] - shared)
			}
		}
	}
}

func largest(values []float64) float64 {
	top := values[0]
	for _, v := range values[1:] {
		if v > top {
			top = v
		}
	}
	return top
}

func above(z, then, otherwise float64) float64 {
	if z > 0 {
		return then
	}
	return otherwise
}
