package main

import (
	"math"

	b "github.com/mmcloughlin/avo/build"
)

// The smooth relatives of ReLU. Their portable twins call the standard library.

// polynomial takes its coefficients from the highest power down.
func polynomial(x vector, coefficients []float64) vector {
	sum := held(constant(coefficients[0]))
	for _, c := range coefficients[1:] {
		b.VFMADD213PD(constant(c), x, sum)
	}
	return sum
}

func magnitude(z vector) vector { return and(z, bits(signBit-1)) }

// softplusKernel computes max(0, z) + ln(1 + e), with e = exp(−|z|). That logarithm is
// 2 (r + r³/3 + r⁵/5 + …) with r = e/(2 + e), which is at most a third.
func softplusKernel() {
	var series []float64
	for power := 31.0; power > 0; power -= 2 {
		series = append(series, 2/power)
	}
	unary("softplusAVX2", wideLoops, func(z vector) vector {
		s, p, q := exponential(clamped(xor(magnitude(z), bits(signBit))))
		top := mul(s, add(p, q))
		r := div(top, fma(held(constant(2)), sub(p, q), top))
		return fma(r, polynomial(mul(r, r), series), greatest(held(constant(0)), z))
	})
}

// normalTail is (x + 4) Φ(−x) exp(x²/2) as a polynomial in (x − 4)/(x + 4). It is the interpolant
// at 22 Chebyshev points, worked to 50 digits, and is within 1e-16 for x from 0 to normalReach.
var normalTail = []float64{
	2.2905856958424313e-09, 1.201607026711226e-08, 7.174489008981843e-09, -7.61716488104341e-08,
	-1.436820334884071e-07, 2.6626513419903675e-07, 1.0113470266218048e-06, -6.282814340260104e-07,
	-5.914746583736903e-06, 7.168195576357909e-07, 3.514289549897841e-05, -1.9084627728060294e-06,
	-0.00023109456742542763, 0.00013334436899010003, 0.0016308184122390476, -0.0034796923747237446,
	-0.007540188963643366, 0.06039657489137913, -0.186521857959754, 0.38713740074220465,
	-0.6078966419718912, 0.7552851304157515,
}

// normalReach is as far out as the bell curve is followed. Beyond, it is under 1e-297, and is taken as 0.
const normalReach = 37

// bell returns x = |z|, but at most normalReach, and top and bottom such that top/bottom = exp(−x²/2).
func bell(z vector) (x, top, bottom vector) {
	x = least(held(constant(normalReach)), magnitude(z))
	s, p, q := exponential(mul(x, mul(x, constant(-0.5))))
	within := least(held(constant(1)), mul(sub(held(constant(normalReach)), x), constant(1e300))) // 1, or 0 at the end
	return x, mul(mul(s, within), add(p, q)), sub(p, q)
}

// gelu returns z Φ(z), which is max(0, z) − |z| Φ(−|z|).
func gelu(z vector) vector {
	x, top, bottom := bell(z)
	shifted := add(x, constant(4))
	tail := mul(polynomial(div(sub(x, constant(4)), shifted), normalTail), div(top, mul(bottom, shifted)))
	return sub(greatest(held(constant(0)), z), mul(greatest(x, xor(z, bits(signBit))), tail))
}

func geluKernels() {
	unary("geluAVX2", wideLoops, gelu)

	// The slope is Φ(z) + z φ(z). Φ(z) is a/z, but for z so near 0 that it is one half.
	begin("geluChainAVX2", "func(grad, z, a *float64, n int)")
	grads, zs, as := load("grad"), load("z"), load("a")
	each(narrowLoops, func(l lane) {
		z, cdf := l.load(zs), newVector()
		b.VBLENDVPD(exceeds(magnitude(z), 1e-100), div(l.load(as), z), held(constant(0.5)), cdf)
		x, top, bottom := bell(z)
		signed := xor(x, and(z, bits(signBit)))
		slope := fma(mul(signed, constant(1/(math.Sqrt2*math.SqrtPi))), div(top, bottom), cdf)
		l.store(mul(l.load(grads), slope), grads)
	})
}
