package nn

import (
	"math"
	"slices"
)

// Method is the rule that turns a gradient g into a change of the parameters w.
type Method string

// The methods.
const (
	SGD      Method = "sgd"      // w ← w − η g
	Momentum Method = "momentum" // v ← 0.9 v + g, w ← w − η v
	Adam     Method = "adam"     // with β₁ = 0.9, β₂ = 0.999, ε = 1e-8 and bias correction
)

// Methods lists every method.
var Methods = []Method{SGD, Momentum, Adam}

const (
	momentum    = 0.9
	adamBeta1   = 0.9
	adamBeta2   = 0.999
	adamEpsilon = 1e-8
)

// Block is a run of parameters, params[Start:End], that the optimiser may change.
type Block struct {
	Start, End int
	Bias       bool // biases carry no penalty
}

// Memory is what a method remembers between updates.
type Memory struct {
	Updates int       // made so far
	Mean    []float64 // momentum's velocity, or Adam's running mean of g
	Square  []float64 // Adam's running mean of g²
}

// Optimizer updates a model's parameters from their gradients. The zero Method is SGD.
type Optimizer struct {
	Method Method
	Rate   float64 // η
	L1, L2 float64 // add L1 sign(w) + L2 w to the gradients of weights
	Clip   float64 // if positive, the longest that the whole gradient may be
	Memory Memory
}

// Clone returns an optimiser that shares no memory with o.
func (o Optimizer) Clone() Optimizer {
	o.Memory.Mean = slices.Clone(o.Memory.Mean)
	o.Memory.Square = slices.Clone(o.Memory.Square)
	return o
}

// Update takes one step. It adds the penalties to grads, clips them, and then
// changes params. Parameters outside every block are frozen.
func (o *Optimizer) Update(params, grads []float64, blocks []Block) {
	if o.L1 != 0 || o.L2 != 0 {
		o.penalise(params, grads, blocks)
	}
	if o.Clip > 0 {
		o.clip(grads, blocks)
	}
	o.Memory.Updates++
	// With nothing frozen, one long run is quicker than many short ones.
	whole := [1]Block{{End: len(params)}}
	if covers(blocks, len(params)) {
		blocks = whole[:]
	}
	switch o.Method {
	case Momentum:
		o.momentum(params, grads, blocks)
	case Adam:
		o.adam(params, grads, blocks)
	default:
		for _, b := range blocks {
			AddScaled(params[b.Start:b.End], -o.Rate, grads[b.Start:b.End])
		}
	}
}

func covers(blocks []Block, n int) bool {
	for _, b := range blocks {
		n -= b.End - b.Start
	}
	return n == 0
}

func (o *Optimizer) penalise(params, grads []float64, blocks []Block) {
	for _, b := range blocks {
		if b.Bias {
			continue
		}
		AddScaled(grads[b.Start:b.End], o.L2, params[b.Start:])
		for i := b.Start; i < b.End && o.L1 != 0; i++ {
			if params[i] != 0 {
				grads[i] += math.Copysign(o.L1, params[i])
			}
		}
	}
}

func (o *Optimizer) clip(grads []float64, blocks []Block) {
	squares := 0.0
	for _, b := range blocks {
		squares += Dot(grads[b.Start:b.End], grads[b.Start:b.End])
	}
	if norm := math.Sqrt(squares); norm > o.Clip {
		Scale(grads, o.Clip/norm)
	}
}

func (o *Optimizer) momentum(params, grads []float64, blocks []Block) {
	velocity := sized(&o.Memory.Mean, len(params))
	for _, b := range blocks {
		v := velocity[b.Start:b.End]
		Scale(v, momentum)
		AddScaled(v, 1, grads[b.Start:])
		AddScaled(params[b.Start:b.End], -o.Rate, v)
	}
}

func (o *Optimizer) adam(params, grads []float64, blocks []Block) {
	mean, square := sized(&o.Memory.Mean, len(params)), sized(&o.Memory.Square, len(params))
	// Both means start at zero, so early on they are too small by these factors.
	meanShare := 1 - math.Pow(adamBeta1, float64(o.Memory.Updates))
	squareShare := 1 - math.Pow(adamBeta2, float64(o.Memory.Updates))
	rate, squareScale := o.Rate/meanShare, 1/squareShare
	for _, b := range blocks {
		adamStep(params[b.Start:], grads[b.Start:b.End], mean[b.Start:], square[b.Start:], rate, squareScale)
	}
}

// sized returns *buffer, which it first replaces with n zeros unless it has that length.
func sized(buffer *[]float64, n int) []float64 {
	if len(*buffer) != n {
		*buffer = make([]float64, n)
	}
	return *buffer
}

// Sound reports whether training can go on: the parameters are [Bounded], and no square of a gradient has overflowed.
func (o *Optimizer) Sound(params []float64) bool {
	return Bounded(params...) && !slices.Contains(o.Memory.Square, math.Inf(1))
}
