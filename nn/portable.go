package nn

import "math"

// The kernels in plain Go, for every processor. Each has a twin in generator/.

func affinePortable(z, x, w, b []float64, inputs int) {
	n, outputs := len(x)/inputs, len(w)/inputs
	stride := biasStride(b, outputs)
	row := 0
	// With one input, as in a series, there are no sums to make.
	for ; row < n && inputs == 1; row++ {
		out, bias, v := z[row*outputs:][:len(w)], b[row*stride:][:len(w)], x[row]
		for j, weight := range w {
			out[j] = weight*v + bias[j]
		}
	}
	// Four samples share each load of a weight, and their sums do not wait for each other.
	for ; row+4 <= n; row += 4 {
		x0, x1, x2, x3 := fourRows(x, row, inputs)
		z0, z1, z2, z3 := fourRows(z, row, outputs)
		for j := range outputs {
			var s0, s1, s2, s3 float64
			for i, weight := range w[j*inputs:][:len(x0)] {
				s0 += weight * x0[i]
				s1 += weight * x1[i]
				s2 += weight * x2[i]
				s3 += weight * x3[i]
			}
			at := row*stride + j
			z0[j], z1[j], z2[j], z3[j] = s0+b[at], s1+b[at+stride], s2+b[at+2*stride], s3+b[at+3*stride]
		}
	}
	for ; row < n; row++ {
		for j, bias := range b[row*stride:][:outputs] {
			z[row*outputs+j] = Dot(w[j*inputs:][:inputs], x[row*inputs:]) + bias
		}
	}
}

func inputGradientPortable(gradX, delta, w []float64, inputs int, add bool) {
	if !add {
		clear(gradX)
	}
	addProduct(gradX, delta, w, inputs, len(w)/inputs, 1)
}

func addOuterProductsPortable(gradW, delta, x []float64, inputs int) {
	addProduct(gradW, delta, x, inputs, 1, len(gradW)/inputs)
}

// addProduct adds a m to c. The rows of c and m have the given width, and a's element (i, k) is a[i*down+k*across].
func addProduct(c, a, m []float64, width, down, across int) {
	rows, depth := len(c)/width, len(m)/width
	k := 0
	for ; k+4 <= depth; k += 4 {
		m0, m1, m2, m3 := fourRows(m, k, width)
		for i := range rows {
			at := i*down + k*across
			addFour(c[i*width:][:width], m0, m1, m2, m3, a[at], a[at+across], a[at+2*across], a[at+3*across])
		}
	}
	for ; k < depth; k++ {
		for i := range rows {
			addScaledPortable(c[i*width:][:width], a[i*down+k*across], m[k*width:])
		}
	}
}

func addFour(sum, m0, m1, m2, m3 []float64, s0, s1, s2, s3 float64) {
	m0, m1, m2, m3 = m0[:len(sum)], m1[:len(sum)], m2[:len(sum)], m3[:len(sum)]
	for j := range sum {
		sum[j] += (s0*m0[j] + s1*m1[j]) + (s2*m2[j] + s3*m3[j])
	}
}

func addRowSumsPortable(sum, m []float64) {
	for ; len(m) >= len(sum); m = m[len(sum):] {
		for j, v := range m[:len(sum)] {
			sum[j] += v
		}
	}
}

func fourRows(m []float64, row, width int) (a, b, c, d []float64) {
	m = m[row*width:]
	return m[:width], m[width:][:width], m[2*width:][:width], m[3*width:][:width]
}

// addScaledPortable rounds each product before adding it, as [Dot] does.
func addScaledPortable(y []float64, scale float64, x []float64) {
	x = x[:len(y)]
	for i := range y {
		y[i] += float64(scale * x[i])
	}
}

func multiplyPortable(y, a, x []float64) {
	a, x = a[:len(y)], x[:len(y)]
	for i := range y {
		y[i] = a[i] * x[i]
	}
}

func addMultipliedPortable(y, a, x []float64) {
	a, x = a[:len(y)], x[:len(y)]
	for i := range y {
		y[i] += a[i] * x[i]
	}
}

func scalePortable(v []float64, scale float64) {
	for i := range v {
		v[i] *= scale
	}
}

// exponential returns s, p and q such that eʸ = s (p + q) / (p − q), for y within ±708.
// s is a power of two, and the fraction is the [6/6] Padé approximant of what is left.
// Leaving the division to the caller lets tanh and the sigmoid make do with one.
func exponential(y float64) (s, p, q float64) {
	// Adding this rounds to a whole number, and leaves the exponent of s in the lowest bits.
	const shift = 0x1.8p52 + 1023
	shifted := y*math.Log2E + shift
	n := shifted - shift
	r := y - n*6.93147180369123816490e-01 - n*1.90821492927058770002e-10 // ln 2, in two parts
	rr := r * r
	p = 1 + rr*(5.0/44+rr*(1.0/792+rr*(1.0/665280)))
	q = r * (0.5 + rr*(1.0/66+rr*(1.0/15840)))
	return math.Float64frombits(math.Float64bits(shifted) << 52), p, q
}

// clamped lets NaN through.
func clamped(y, limit float64) float64 {
	if y > limit {
		return limit
	} else if y < -limit {
		return -limit
	}
	return y
}

func tanhPortable(a, z []float64) {
	for i, v := range z {
		s, p, q := exponential(clamped(2*math.Abs(v), 40))
		// This is (e²ᶻ − 1)/(e²ᶻ + 1), arranged to lose nothing near 0 and never to pass 1.
		top := (s-1)*(p+q) + 2*q
		a[i] = math.Copysign(top/(top+2*(p-q)), v)
	}
}

func sigmoidPortable(a, z []float64) {
	for i, v := range z {
		s, p, q := exponential(clamped(-v, 708))
		a[i] = (p - q) / (p - q + s*(p+q))
	}
}

func expPortable(a, z []float64) {
	for i, v := range z {
		s, p, q := exponential(clamped(v, 708))
		a[i] = s * ((p + q) / (p - q))
	}
}

func reluPortable(a, z []float64) {
	for i, v := range z {
		a[i] = max(0, v)
	}
}

func geluPortable(a, z []float64) {
	for i, v := range z {
		a[i] = v * (math.Erfc(-v/math.Sqrt2) / 2)
	}
}

// softplusPortable is arranged so that a large z does not overflow.
func softplusPortable(a, z []float64) {
	for i, v := range z {
		s, p, q := exponential(clamped(-math.Abs(v), 708))
		a[i] = max(0, v) + math.Log1p(s*((p+q)/(p-q)))
	}
}

func tanhChainPortable(grad, a []float64) {
	for i, v := range a {
		grad[i] *= 1 - v*v
	}
}

func sigmoidChainPortable(grad, a []float64) {
	for i, v := range a {
		grad[i] *= v * (1 - v)
	}
}

func reluChainPortable(grad, a []float64) {
	for i, v := range a {
		grad[i] *= above(v, 1, 0)
	}
}

func geluChainPortable(grad, z, a []float64) {
	for i, v := range z {
		cdf := 0.5
		if math.Abs(v) > 1e-100 {
			cdf = a[i] / v // much quicker than computing Φ(z) again
		}
		grad[i] *= cdf + v*math.Exp(-v*v/2)/(math.Sqrt2*math.SqrtPi)
	}
}

func adamPortable(params, grads, mean, square []float64, rate, squareScale float64) {
	for i, g := range grads {
		mean[i] = adamBeta1*mean[i] + (1-adamBeta1)*g
		square[i] = adamBeta2*square[i] + (1-adamBeta2)*g*g
		params[i] -= rate * mean[i] / (math.Sqrt(square[i]*squareScale) + adamEpsilon)
	}
}
