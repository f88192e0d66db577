package dataset

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// Scaling maps a value v to (v − Mean) / Deviation.
type Scaling struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
}

// Apply scales a value in original units. A held-out value may be any number of
// deviations away, so the result is held to a size whose square is finite.
func (s Scaling) Apply(v float64) float64 {
	return max(-limits.Magnitude, min((v-s.Mean)/s.Deviation, limits.Magnitude))
}

// Undo returns a scaled value to its original units.
func (s Scaling) Undo(v float64) float64 { return v*s.Deviation + s.Mean }

// Standardize returns the scaling that gives values mean 0 and standard deviation 1.
// Values that are all equal are only shifted.
func Standardize(values []float64) Scaling {
	if len(values) == 0 {
		return Scaling{Deviation: 1}
	}
	if slices.Min(values) == slices.Max(values) {
		return Scaling{Mean: values[0], Deviation: 1}
	}
	var mean, variance float64
	for _, v := range values {
		mean += v
	}
	mean /= float64(len(values))
	for _, v := range values {
		variance += (v - mean) * (v - mean)
	}
	return Scaling{Mean: mean, Deviation: max(math.Sqrt(variance/float64(len(values))), 1e-150)}
}

// Samples are inputs and targets as a network takes them, one row for each sample.
type Samples struct {
	Rows []int // where each came from in the set
	X, T []float64
}

// Problem is a set made ready for a network: split, scaled and with targets encoded.
// Two classes have one target, 0 or 1. More classes have a target for each.
type Problem struct {
	Set         *Set
	Train, Test Samples
	Inputs      []Scaling
	Target      Scaling // of a regression
	// Features, if there are any, are what the network receives in place of the two scaled inputs.
	Features []Feature
}

// Prepare holds out a share of the set at random, the same share of each class.
// A measured set is standardised, from its training rows alone.
func Prepare(set *Set, testShare float64, rng *rand.Rand, features ...Feature) *Problem {
	train, test := split(set, testShare, rng)
	fit := func(values []float64) Scaling {
		if !set.Measured {
			return Scaling{Deviation: 1}
		}
		return Standardize(pick(values, train))
	}
	p := &Problem{Set: set, Features: features, Target: Scaling{Deviation: 1}}
	for input := range set.Inputs {
		p.Inputs = append(p.Inputs, fit(set.Column(input)))
	}
	if len(set.Classes) == 0 {
		p.Target = fit(set.Y)
	}
	p.Train, p.Test = p.Samples(train), p.Samples(test)
	return p
}

// Outputs returns the number of targets of each sample.
func (p *Problem) Outputs() int {
	if classes := len(p.Set.Classes); classes > 2 {
		return classes
	}
	return 1
}

// Width returns the number of values that the network receives for each sample.
func (p *Problem) Width() int { return cmp.Or(len(p.Features), len(p.Inputs)) }

// AppendInputs appends to x what the network receives for a row in original units.
func (p *Problem) AppendInputs(x, row []float64) []float64 {
	if len(p.Features) > 0 {
		for _, feature := range p.Features {
			x = append(x, feature.Of(p.Inputs[0].Apply(row[0]), p.Inputs[1].Apply(row[1])))
		}
		return x
	}
	for i, scaling := range p.Inputs {
		x = append(x, scaling.Apply(row[i]))
	}
	return x
}

// Samples returns some rows of the set as the network takes them.
func (p *Problem) Samples(rows []int) Samples {
	outputs := p.Outputs()
	s := Samples{Rows: rows, X: make([]float64, 0, len(rows)*p.Width()), T: make([]float64, len(rows)*outputs)}
	for i, row := range rows {
		s.X = p.AppendInputs(s.X, p.Set.Row(row))
		if y := p.Set.Y[row]; outputs > 1 {
			s.T[i*outputs+int(y)] = 1
		} else {
			s.T[i] = p.Target.Apply(y)
		}
	}
	return s
}

// split leaves every class at least one training row.
func split(set *Set, testShare float64, rng *rand.Rand) (train, test []int) {
	groups := make([][]int, max(len(set.Classes), 1))
	for _, row := range rng.Perm(set.Len()) {
		group := 0
		if len(set.Classes) > 0 {
			group = int(set.Y[row])
		}
		groups[group] = append(groups[group], row)
	}
	for _, rows := range groups {
		held := max(0, min(int(math.Round(testShare*float64(len(rows)))), len(rows)-1))
		train, test = append(train, rows[held:]...), append(test, rows[:held]...)
	}
	slices.Sort(train)
	slices.Sort(test)
	return train, test
}
