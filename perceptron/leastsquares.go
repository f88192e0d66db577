package perceptron

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/hyperplane/hyperplane/nn"
)

// Vector returns the neuron's parameters as one new vector, v = (w, b).
func (n Neuron) Vector() []float64 { return append(slices.Clip(n.W), n.B) }

// NeuronOf returns the neuron whose parameters are v = (w, b). It shares them with v.
func NeuronOf(v []float64) Neuron { return Neuron{W: slices.Clip(v[:len(v)-1]), B: v[len(v)-1]} }

// Bowl is ADALINE's error as a function of its parameters v. With a row (x, 1) of X
// for each of N samples, and λᵢ and qᵢ the eigenvalues and eigenvectors of XᵀX/N,
//
//	E(v) = Floor + ½ Σ λᵢ (qᵢ·(v − Bottom))²
type Bowl struct {
	Bottom     []float64   // the least-squares answer; of several, the shortest
	Floor      float64     // the error there
	Curvatures []float64   // λᵢ, largest first; exactly 0 where the bowl is flat
	Directions [][]float64 // qᵢ, of length 1
}

// LeastSquares returns the bowl of some samples with the given number of inputs.
// Any finite samples will do: none, too few, repeated, or all on one line.
func LeastSquares(samples []Sample, inputs int) Bowl {
	return Section(samples, Neuron{W: make([]float64, inputs)}, inputs+1)
}

// Section returns the bowl over the first free parameters of (w, b), while the
// others keep the values that they have in n.
func Section(samples []Sample, n Neuron, free int) Bowl {
	// Rows of zeros change nothing, and give every direction a singular value.
	rows, held := max(len(samples), free), n.Vector()[free:]
	x, t := mat.NewDense(rows, free, nil), make([]float64, rows)
	share := 1 / math.Sqrt(float64(len(samples)))
	var row []float64
	for i, s := range samples {
		row = append(append(row[:0], s.X...), 1)
		nn.AddScaled(x.RawRowView(i), share, row)
		t[i] = share * (s.Sign() - nn.Dot(held, row[free:]))
	}
	if free > many && rows > free {
		x, t = triangle(x, t)
	}
	return fit(x, t)
}

// fit returns the bowl ½ ‖x v − t‖², and overwrites t. It factors x = U Σ Qᵀ, since
// forming xᵀx would lose half the digits. Then λᵢ = σᵢ², and the bottom is Σ (uᵢ·t / σᵢ) qᵢ.
func fit(x *mat.Dense, t []float64) Bowl {
	var svd mat.SVD
	if !svd.Factorize(x, mat.SVDThin) {
		panic("perceptron: the samples are not finite")
	}
	var u, q mat.Dense
	svd.UTo(&u)
	svd.VTo(&q)
	sigmas := svd.Values(nil)
	b := Bowl{Bottom: make([]float64, len(sigmas)), Curvatures: make([]float64, len(sigmas))}
	for i, sigma := range sigmas {
		b.Directions = append(b.Directions, mat.Col(nil, i, &q))
		if sigma <= flat*sigmas[0] || sigma*sigma == 0 {
			continue
		}
		column := mat.Col(nil, i, &u)
		along := nn.Dot(column, t)
		b.Curvatures[i] = sigma * sigma
		nn.AddScaled(b.Bottom, along/sigma, b.Directions[i])
		nn.AddScaled(t, -along, column) // what is left of t, no v can fit
	}
	b.Floor = nn.Dot(t, t) / 2
	return b
}

// Height returns the error at v.
func (b Bowl) Height(v []float64) float64 {
	height := b.Floor
	for i, q := range b.Directions {
		along := nn.Dot(q, v) - nn.Dot(q, b.Bottom)
		height += b.Curvatures[i] * along * along / 2
	}
	return height
}

// Nearest returns the least-squares answer nearest to v. It is the one that batch
// descent reaches from v, since descent never moves along a flat direction.
func (b Bowl) Nearest(v []float64) []float64 {
	nearest := slices.Clone(b.Bottom)
	for i, q := range b.Directions {
		if b.Curvatures[i] == 0 {
			nn.AddScaled(nearest, nn.Dot(q, v), q)
		}
	}
	return nearest
}

// Unique reports whether there is only one least-squares answer.
func (b Bowl) Unique() bool { return !slices.Contains(b.Curvatures, 0) }

// Steepest returns λmax.
func (b Bowl) Steepest() float64 { return b.Curvatures[0] }

// Gentlest returns the least curvature that is not 0, or 0 if the bowl is flat everywhere.
func (b Bowl) Gentlest() float64 {
	for _, curvature := range slices.Backward(b.Curvatures) {
		if curvature > 0 {
			return curvature
		}
	}
	return 0
}

// RateLimit returns 2/λmax. Batch descent converges at any lower rate, and diverges at any higher.
func (b Bowl) RateLimit() float64 { return 2 / b.Steepest() }
