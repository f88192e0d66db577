package perceptron

import (
	"cmp"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/nn"
)

const (
	// slack is how far below 1 a product may fall and still count as 1.
	slack = 1e-9
	// flat is the share of a point's length below which its distance from a span is rounding.
	flat = 1e-12
	// rounding bounds the relative error of a dot product.
	rounding = 1e-14
)

// shortestSolution returns the shortest w with p·w ≥ 1 for every point p. If there
// is none it returns instead non-negative shares, adding up to 1, that average the
// points to zero, which proves it.
//
// This is Goldfarb and Idnani's dual method. It keeps a support: points held at
// p·w = 1, of which w is a non-negative combination. It brings in a point that is
// short of 1, dropping any whose multiplier reaches zero on the way. Each
// round lengthens w, so no support comes twice.
func shortestSolution(points [][]float64) (w, shares []float64) {
	w = make([]float64, len(points[0]))
	var s support
	// Most points never matter, so a few that fall furthest short are settled before all are looked at again.
	var suspects []shortfall
	for length, stalls := 0.0, 0; ; {
		if suspects = fallingShort(suspects, points, w, length); len(suspects) == 0 {
			for i := range points {
				suspects = append(suspects, shortfall{index: i})
			}
			if suspects = fallingShort(suspects, points, w, length); len(suspects) == 0 {
				return w, nil
			}
			suspects = suspects[:min(len(suspects), 2*len(w), 2*many)]
		}
		worst := suspects[0].index
		if blend, ok := s.admit(worst, points[worst], w); !ok {
			return nil, s.contradiction(len(points), worst, blend)
		}
		s.solve(w)
		if grown := nn.Norm(w); grown > length {
			length = grown
			continue
		}
		// Only rounding keeps w from growing. If it goes on doing so, the classes all but touch.
		if stalls++; stalls < len(points) {
			continue
		}
		if !slices.ContainsFunc(points, func(p []float64) bool { return nn.Dot(p, w) <= 0 }) {
			return w, nil
		}
		nn.Scale(s.multipliers, -1)
		return nil, s.contradiction(len(points), worst, s.multipliers)
	}
}

// shortfall is a point and its p·w.
type shortfall struct {
	index   int
	product float64
}

// fallingShort keeps the suspects with p·w clearly below 1, worst first. length is that of w.
func fallingShort(suspects []shortfall, points [][]float64, w []float64, length float64) []shortfall {
	kept := suspects[:0]
	for _, s := range suspects {
		p := points[s.index]
		if s.product = dot(p, w); s.product < 1-slack && s.product < 1-rounding*length*math.Sqrt(dot(p, p)) {
			kept = append(kept, s)
		}
	}
	slices.SortFunc(kept, func(a, b shortfall) int { return cmp.Or(cmp.Compare(a.product, b.product), a.index-b.index) })
	return kept
}

// support is the points that hold w in place, factored as Q R.
type support struct {
	indices     []int
	multipliers []float64   // w = Σ multiplier · point
	q           [][]float64 // orthonormal columns
	r           [][]float64 // columns of an upper triangle
}

// admit moves w until p·w = 1 and adds p to the support. If no w can do that, it
// returns false and the blend of supporting points that equals p.
func (s *support) admit(index int, p, w []float64) (blend []float64, ok bool) {
	multiplier := 0.0
	for {
		along, across := s.split(p)
		blend = s.backSubstitute(along)
		distance := nn.Norm(across)

		full := math.Inf(1)
		if len(s.q) < len(p) && distance > flat*nn.Norm(p) {
			full = (1 - nn.Dot(p, w)) / (distance * distance)
		}
		partial, leaving := s.firstToLeave(blend)
		step := min(full, partial)
		if math.IsInf(step, 1) {
			return blend, false
		}
		if !math.IsInf(full, 1) {
			nn.AddScaled(w, step, across)
		}
		nn.AddScaled(s.multipliers, -step, blend)
		multiplier += step
		if full <= partial {
			nn.Scale(across, 1/distance)
			s.indices, s.multipliers = append(s.indices, index), append(s.multipliers, multiplier)
			s.q, s.r = append(s.q, across), append(s.r, append(along, distance))
			return nil, true
		}
		s.drop(leaving)
	}
}

// firstToLeave returns the step at which a multiplier first reaches zero, and whose it is.
func (s *support) firstToLeave(blend []float64) (step float64, leaving int) {
	step = math.Inf(1)
	noise := flat * nn.Norm(blend)
	for j, share := range blend {
		if share > noise && s.multipliers[j]/share < step {
			step, leaving = s.multipliers[j]/share, j
		}
	}
	return step, leaving
}

// split returns p's coordinates in Q, and the part of p at right angles to Q.
func (s *support) split(p []float64) (along, across []float64) {
	along, across = make([]float64, len(s.q)), slices.Clone(p)
	for range 2 { // the second sweep removes the rounding of the first
		for j, q := range s.q {
			c := dot(q, across)
			along[j] += c
			nn.AddScaled(across, -c, q)
		}
	}
	return along, across
}

// backSubstitute solves R x = y.
func (s *support) backSubstitute(y []float64) []float64 {
	x := slices.Clone(y)
	for j := len(x) - 1; j >= 0; j-- {
		x[j] /= s.r[j][j]
		nn.AddScaled(x[:j], -x[j], s.r[j])
	}
	return x
}

// solve overwrites w with the shortest vector that holds every supporting point at
// 1. Doing so afresh keeps rounding from building up over the rounds.
func (s *support) solve(w []float64) {
	clear(w)
	y := make([]float64, len(s.r))
	for j, column := range s.r {
		y[j] = (1 - dot(y[:j], column)) / column[j]
		nn.AddScaled(w, y[j], s.q[j])
	}
}

// drop removes a point, and rotates R back into a triangle.
func (s *support) drop(k int) {
	s.indices = slices.Delete(s.indices, k, k+1)
	s.multipliers = slices.Delete(s.multipliers, k, k+1)
	s.r = slices.Delete(s.r, k, k+1)
	for j := k; j < len(s.r); j++ {
		length := math.Hypot(s.r[j][j], s.r[j][j+1])
		cos, sin := s.r[j][j]/length, s.r[j][j+1]/length
		rotate := func(a, b *float64) { *a, *b = cos**a+sin**b, cos**b-sin**a }
		for _, column := range s.r[j:] {
			rotate(&column[j], &column[j+1])
		}
		for i := range s.q[j] {
			rotate(&s.q[j][i], &s.q[j+1][i])
		}
		s.r[j] = s.r[j][:j+1]
	}
	s.q = s.q[:len(s.r)]
}

// contradiction turns "this point is a non-positive blend of the support" into
// shares that average the points to zero.
func (s *support) contradiction(points, index int, blend []float64) []float64 {
	shares := make([]float64, points)
	shares[index] = 1
	total := 1.0
	for j, share := range blend {
		shares[s.indices[j]] += max(0, -share)
		total += max(0, -share)
	}
	nn.Scale(shares, 1/total)
	return shares
}
