package perceptron

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/hyperplane/hyperplane/nn"
)

// triangle returns a problem with one row more than x has columns, and the same ‖x v − t‖ for every v.
// Householder's reflections, which change no length, clear (x, t) below its diagonal. They
// are applied a panel at a time, as matrix products, which for many columns is ten times as fast as gonum.
func triangle(x *mat.Dense, t []float64) (*mat.Dense, []float64) {
	const panel = 32
	rows, free := x.Dims()
	all := make([]float64, (free+1)*rows)
	mat.NewDense(free, rows, all[:free*rows]).Copy(x.T())
	copy(all[free*rows:], t)
	columns := slices.Collect(slices.Chunk(all, rows))
	for first := 0; first <= free; first += panel {
		end := min(first+panel, free+1)
		normals := make([]float64, (end-first)*rows)
		for j := first; j < end; j++ {
			normal := normals[(j-first)*rows:][:rows]
			mirror(normal[j:], columns[j][j:])
			for _, column := range columns[j:end] {
				nn.AddScaled(column, -dot(normal, column), normal)
			}
		}
		if end <= free {
			reflect(all[end*rows:], normals, rows)
		}
	}
	r := mat.NewDense(free+1, free, nil)
	r.Copy(mat.NewDense(free+1, rows, all).T())
	return r, slices.Clone(columns[free][:free+1])
}

// mirror sets n so that c − (n·c) n lies along the first axis. It has length √2, or 0 if c has.
func mirror(n, c []float64) {
	if length := nn.Norm(c); length > 1e-150 {
		copy(n, c)
		n[0] += math.Copysign(length, c[0])
		nn.Scale(n, math.Sqrt2/nn.Norm(n))
	}
}

// reflect reflects each column in each of the normals in turn.
func reflect(columns, normals []float64, length int) {
	count := len(normals) / length
	overlaps, shares, zero := make([]float64, count*count), make([]float64, count*len(columns)/length), make([]float64, count)
	nn.Affine(overlaps, normals, normals, zero, length)
	nn.Affine(shares, columns, normals, zero, length)
	for share := range slices.Chunk(shares, count) {
		for j := range share {
			// The product with the column as it was, corrected for the reflections before this one.
			share[j] = -share[j] - nn.Dot(share[:j], overlaps[j*count:])
		}
	}
	nn.AddInputGradient(columns, shares, normals, length)
}

// many is the number of inputs above which speed is worth a change in the order of sums.
const many = 64

// dot is [nn.Dot], but adds long vectors in four sums that do not wait for each other.
func dot(a, b []float64) float64 {
	if len(a) <= many {
		return nn.Dot(a, b)
	}
	var s0, s1, s2, s3 float64
	b = b[:len(a)]
	for len(a) >= 8 && len(b) >= 8 {
		s0 += a[0]*b[0] + a[4]*b[4]
		s1 += a[1]*b[1] + a[5]*b[5]
		s2 += a[2]*b[2] + a[6]*b[6]
		s3 += a[3]*b[3] + a[7]*b[7]
		a, b = a[8:], b[8:]
	}
	return s0 + s1 + s2 + s3 + nn.Dot(a, b)
}
