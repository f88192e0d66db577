package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const signBit = 1 << 63

type vector = reg.VecVirtual

// newVector makes the registers of the loop that is being written.
var newVector = b.YMM

var constants = map[uint64]op.Mem{}

// bits returns a place in memory that holds a value eight times.
func bits(value uint64) op.Mem {
	if _, ok := constants[value]; !ok {
		constants[value] = b.GLOBL(fmt.Sprint("constant", len(constants)), attr.RODATA|attr.NOPTR)
		for lane := range 8 {
			b.DATA(lane*word, op.U64(value))
		}
	}
	return constants[value]
}

func constant(value float64) op.Mem { return bits(math.Float64bits(value)) }

// lane is one pass of a loop over slices: a register of values, or the last few one at a time.
type lane struct {
	index  reg.Register
	single bool
}

func (l lane) load(slice reg.Register) vector {
	v, from := newVector(), op.Mem{Base: slice, Index: l.index, Scale: word}
	if l.single {
		b.VBROADCASTSD(from, v)
	} else {
		b.VMOVUPD(from, v)
	}
	return v
}

func (l lane) store(v vector, slice reg.Register) {
	if to := (op.Mem{Base: slice, Index: l.index, Scale: word}); l.single {
		b.VMOVSD(v.AsX(), to)
	} else {
		b.VMOVUPD(v, to)
	}
}

func begin(name, signature string) {
	b.TEXT(name, attr.NOSPLIT, signature)
	b.Pragma("noescape")
}

// Arithmetic that is quicker than memory gains nothing from the wide registers.
var (
	narrowLoops = []int{4, 1}
	wideLoops   = []int{8, 4, 1}
)

// each writes a loop for each count of values at a time.
func each(counts []int, body func(l lane)) {
	n, index := load("n"), b.GP64()
	b.XORQ(index, index)
	for _, count := range counts {
		again, done := fmt.Sprint("by", count), fmt.Sprint("done", count)
		b.Label(again)
		end := b.GP64()
		b.LEAQ(op.Mem{Base: index, Disp: count}, end)
		b.CMPQ(end, n)
		b.JG(op.LabelRef(done))
		if count == 8 {
			skipUnlessWide(done)
			newVector = b.ZMM
		}
		body(lane{index, count == 1})
		newVector = b.YMM
		b.MOVQ(end, index)
		b.JMP(op.LabelRef(again))
		b.Label(done)
	}
	b.VZEROUPPER()
	b.RET()
}

// Each of these returns its result in a new register.

func held(from op.Op) vector { v := newVector(); b.VMOVUPD(from, v); return v }

func binary(instruction func(...op.Op)) func(x vector, y op.Op) vector {
	return func(x vector, y op.Op) vector { v := newVector(); instruction(y, x, v); return v }
}

var (
	add, sub, mul, div = binary(b.VADDPD), binary(b.VSUBPD), binary(b.VMULPD), binary(b.VDIVPD)
	and, xor           = binary(b.VANDPD), binary(b.VXORPD)
	// These give y if either is NaN.
	least, greatest = binary(b.VMINPD), binary(b.VMAXPD)
)

// fma returns x·y + z.
func fma(x, y vector, z op.Op) vector {
	v := newVector()
	b.VMOVAPD(x, v)
	b.VFMADD213PD(z, y, v)
	return v
}

// exceeds returns a mask: every bit is set where x > limit, and none elsewhere. It is for the narrow registers only.
func exceeds(x vector, limit float64) vector {
	const greaterThan = 0x1e
	v := newVector()
	b.VCMPPD(op.U8(greaterThan), constant(limit), x, v)
	return v
}

func parameter(name string) vector {
	v := newVector()
	b.VBROADCASTSD(argument(name), v)
	return v
}

// exponential returns s, p and q such that eʸ = s (p + q) / (p − q). See exponential in package nn.
func exponential(y vector) (s, p, q vector) {
	shifted := fma(held(constant(math.Log2E)), y, constant(0x1.8p52+1023))
	n := sub(shifted, constant(0x1.8p52+1023))
	s = newVector()
	b.VPSLLQ(op.U8(52), shifted, s)
	r := fma(held(constant(-6.93147180369123816490e-01)), n, y)
	r = fma(held(constant(-1.90821492927058770002e-10)), n, r)
	rr := mul(r, r)
	p = fma(fma(fma(held(constant(1.0/665280)), rr, constant(1.0/792)), rr, constant(5.0/44)), rr, constant(1))
	q = mul(r, fma(fma(held(constant(1.0/15840)), rr, constant(1.0/66)), rr, constant(0.5)))
	return s, p, q
}

func clamped(y vector) vector {
	return greatest(held(constant(-708)), least(held(constant(708)), y))
}

// unary writes a kernel that sets a = f(z).
func unary(name string, counts []int, f func(z vector) vector) {
	begin(name, "func(a, z *float64, n int)")
	a, z := load("a"), load("z")
	each(counts, func(l lane) { l.store(f(l.load(z)), a) })
}

// chain writes a kernel that multiplies grad by a slope, given the output a.
func chain(name string, slope func(a vector) vector) {
	begin(name, "func(grad, a *float64, n int)")
	grad, a := load("grad"), load("a")
	each(narrowLoops, func(l lane) { l.store(mul(l.load(grad), slope(l.load(a))), grad) })
}

func elementwiseKernels() {
	one := func() vector { return held(constant(1)) }

	unary("tanhAVX2", wideLoops, func(z vector) vector {
		sign := and(z, bits(signBit))
		size := xor(z, sign)
		s, p, q := exponential(least(held(constant(40)), add(size, size)))
		top := fma(sub(s, constant(1)), add(p, q), add(q, q))
		return xor(div(top, fma(held(constant(2)), sub(p, q), top)), sign)
	})
	unary("sigmoidAVX2", wideLoops, func(z vector) vector {
		s, p, q := exponential(clamped(xor(z, bits(signBit))))
		below := sub(p, q)
		return div(below, fma(s, add(p, q), below))
	})
	unary("expAVX2", wideLoops, func(z vector) vector {
		s, p, q := exponential(clamped(z))
		return mul(s, div(add(p, q), sub(p, q)))
	})
	unary("reluAVX2", narrowLoops, func(z vector) vector { return greatest(held(constant(0)), z) })

	chain("tanhChainAVX2", func(a vector) vector { return sub(one(), mul(a, a)) })
	chain("sigmoidChainAVX2", func(a vector) vector { return mul(a, sub(one(), a)) })
	chain("reluChainAVX2", func(a vector) vector {
		return and(exceeds(a, 0), constant(1))
	})

	begin("addScaledAVX2", "func(y, x *float64, n int, scale float64)")
	y, x, scale := load("y"), load("x"), parameter("scale")
	each(narrowLoops, func(l lane) { l.store(add(l.load(y), mul(scale, l.load(x))), y) })

	begin("multiplyAVX2", "func(y, a, x *float64, n int)")
	y, a, x := load("y"), load("a"), load("x")
	each(narrowLoops, func(l lane) { l.store(mul(l.load(a), l.load(x)), y) })

	begin("addMultipliedAVX2", "func(y, a, x *float64, n int)")
	y, a, x = load("y"), load("a"), load("x")
	each(narrowLoops, func(l lane) { l.store(add(l.load(y), mul(l.load(a), l.load(x))), y) })

	begin("scaleAVX2", "func(y *float64, n int, scale float64)")
	y, scale = load("y"), parameter("scale")
	each(narrowLoops, func(l lane) { l.store(mul(scale, l.load(y)), y) })

	begin("adamAVX2", "func(params, grads, mean, square *float64, n int, rate, squareScale float64)")
	params, grads, means, squares := load("params"), load("grads"), load("mean"), load("square")
	rate, squareScale := parameter("rate"), parameter("squareScale")
	each(narrowLoops, func(l lane) {
		g := l.load(grads)
		mean := add(mul(l.load(means), constant(0.9)), mul(g, constant(1-0.9)))
		square := add(mul(l.load(squares), constant(0.999)), mul(mul(g, constant(1-0.999)), g))
		l.store(mean, means)
		l.store(square, squares)
		root := newVector()
		b.VSQRTPD(mul(square, squareScale), root)
		l.store(sub(l.load(params), div(mul(rate, mean), add(root, constant(1e-8)))), params)
	})
}
