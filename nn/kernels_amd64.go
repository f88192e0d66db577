//go:build !purego

package nn

import "golang.org/x/sys/cpu"

// The assembly checks no bounds, so each function here first takes the last element
// that it will touch, and panics as the portable code would.

// vectorised is false on old processors, and under GODEBUG=cpu.avx2=off.
var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// wide lets the longest loops of the assembly take eight values at a time, to the same results.
var wide = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ //nolint:unused // the assembly reads it

// packedDepth is the most inputs that transposedProductAVX2 has room for.
const packedDepth = 128

var one = 1.0

func affine(z, x, w, b []float64, inputs int) {
	if !vectorised || len(x) < inputs {
		affinePortable(z, x, w, b, inputs)
		return
	}
	n, outputs := quotient(len(x), inputs), quotient(len(w), inputs)
	stride := biasStride(b, outputs)
	_, _ = z[n*outputs-1], b[(n-1)*stride+outputs-1]
	transposedProductAVX2(&z[0], &x[0], &w[0], &b[0], n, outputs, min(inputs, packedDepth), inputs, 1, stride, inputs)
	for i := packedDepth; i < inputs; i += packedDepth {
		transposedProductAVX2(&z[0], &x[i], &w[i], &z[0], n, outputs, min(inputs-i, packedDepth), inputs, 1, outputs, inputs)
	}
}

func inputGradient(gradX, delta, w []float64, inputs int, add bool) {
	if !vectorised || len(gradX) < inputs {
		inputGradientPortable(gradX, delta, w, inputs, add)
		return
	}
	n, outputs := quotient(len(gradX), inputs), quotient(len(w), inputs)
	_ = delta[n*outputs-1]
	var start *float64
	if add {
		start = &gradX[0]
	}
	productAVX2(&gradX[0], &delta[0], &w[0], start, n, inputs, outputs, outputs, 1, inputs, 0)
}

func addOuterProducts(gradW, delta, x []float64, inputs int) {
	if !vectorised || len(x) < inputs || len(gradW) < inputs {
		addOuterProductsPortable(gradW, delta, x, inputs)
		return
	}
	n, outputs := quotient(len(x), inputs), quotient(len(gradW), inputs)
	_ = delta[n*outputs-1]
	productAVX2(&gradW[0], &delta[0], &x[0], &gradW[0], outputs, inputs, n, 1, outputs, inputs, 0)
}

func addRowSums(sum, m []float64) {
	if width := len(sum); vectorised && len(m) >= width {
		productAVX2(&sum[0], &one, &m[0], &sum[0], 1, width, quotient(len(m), width), 0, 0, 0, 0)
	} else {
		addRowSumsPortable(sum, m)
	}
}

// worthVectors is the length from which a call to the assembly pays for itself in simple arithmetic.
const worthVectors = 8

func addScaled(y []float64, scale float64, x []float64) {
	if vectorised && len(y) >= worthVectors {
		addScaledAVX2(&y[0], &x[:len(y)][0], len(y), scale)
	} else {
		addScaledPortable(y, scale, x)
	}
}

func multiply(y, a, x []float64) {
	if n := len(y); vectorised && n >= worthVectors {
		multiplyAVX2(&y[0], &a[:n][0], &x[:n][0], n)
	} else {
		multiplyPortable(y, a, x)
	}
}

func addMultiplied(y, a, x []float64) {
	if n := len(y); vectorised && n >= worthVectors {
		addMultipliedAVX2(&y[0], &a[:n][0], &x[:n][0], n)
	} else {
		addMultipliedPortable(y, a, x)
	}
}

func scaleBy(v []float64, scale float64) {
	if vectorised && len(v) >= worthVectors {
		scaleAVX2(&v[0], len(v), scale)
	} else {
		scalePortable(v, scale)
	}
}

func adamStep(params, grads, mean, square []float64, rate, squareScale float64) {
	if n := len(grads); vectorised && n > 0 {
		adamAVX2(&params[:n][0], &grads[0], &mean[:n][0], &square[:n][0], n, rate, squareScale)
	} else {
		adamPortable(params, grads, mean, square, rate, squareScale)
	}
}

func tanhOf(a, z []float64) {
	if n := len(z); vectorised && n > 0 {
		tanhAVX2(&a[:n][0], &z[0], n)
	} else {
		tanhPortable(a, z)
	}
}

func sigmoidOf(a, z []float64) {
	if n := len(z); vectorised && n > 0 {
		sigmoidAVX2(&a[:n][0], &z[0], n)
	} else {
		sigmoidPortable(a, z)
	}
}

func expOf(a, z []float64) {
	if n := len(z); vectorised && n > 0 {
		expAVX2(&a[:n][0], &z[0], n)
	} else {
		expPortable(a, z)
	}
}

func reluOf(a, z []float64) {
	if n := len(z); vectorised && n > 0 {
		reluAVX2(&a[:n][0], &z[0], n)
	} else {
		reluPortable(a, z)
	}
}

func geluOf(a, z []float64) {
	if n := len(z); vectorised && n > 0 {
		geluAVX2(&a[:n][0], &z[0], n)
	} else {
		geluPortable(a, z)
	}
}

func softplusOf(a, z []float64) {
	if n := len(z); vectorised && n > 0 {
		softplusAVX2(&a[:n][0], &z[0], n)
	} else {
		softplusPortable(a, z)
	}
}

func tanhChain(grad, a []float64) {
	if n := len(a); vectorised && n > 0 {
		tanhChainAVX2(&grad[:n][0], &a[0], n)
	} else {
		tanhChainPortable(grad, a)
	}
}

func sigmoidChain(grad, a []float64) {
	if n := len(a); vectorised && n > 0 {
		sigmoidChainAVX2(&grad[:n][0], &a[0], n)
	} else {
		sigmoidChainPortable(grad, a)
	}
}

func reluChain(grad, a []float64) {
	if n := len(a); vectorised && n > 0 {
		reluChainAVX2(&grad[:n][0], &a[0], n)
	} else {
		reluChainPortable(grad, a)
	}
}

func geluChain(grad, z, a []float64) {
	if n := len(z); vectorised && n > 0 {
		geluChainAVX2(&grad[:n][0], &z[0], &a[:n][0], n)
	} else {
		geluChainPortable(grad, z, a)
	}
}
