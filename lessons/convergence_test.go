package lessons_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/view"
)

func TestConvergenceClaims(t *testing.T) {
	expect(t, "convergence", "step=40", "mistakes >= 5")
	claim(t, "convergence", "step=5000", "converged == 1 && mistakes <= bound")
	claim(t, "convergence", "shuffle=on&count=100&step=20000", "converged == 1 && mistakes <= bound")
	expect(t, "convergence", "part=2", "converged == 1 && mistakes == 18")
	if one, four := measures(t, "convergence", "part=2"), measures(t, "convergence", "part=2&rate=4"); four["length"] != 4*one["length"] {
		t.Errorf("length %v at rate 1, but %v at rate 4", one["length"], four["length"])
	}
	expect(t, "convergence", "part=4&step=0", "separable == 0")
	expect(t, "convergence", "part=4", "cycle == 4")
	expect(t, "convergence", "part=4&shuffle=on&step=400", "cycle == 0 && converged == 0")
	expect(t, "convergence", "part=5", "separable == 0 && wrong == 50")
	claim(t, "convergence", "part=5&pocket=on&step=2000", "kept <= 8 && converged == 0")
	expect(t, "convergence", "part=6", "converged == 1 && mistakes == 16 && mistakes <= bound")
	expect(t, "convergence", "part=6&rate=0.3&step=100", "converged == 1 && mistakes == 20")
}

func TestConvergenceCycleIsThatOfTheDerivation(t *testing.T) {
	expectTexts(t, "convergence", map[string][]string{
		"data=xor&step=8":  {`["−1.00","0.00","1.00"]`, `["0.50","0.50"]`},
		"data=xor&step=9":  {`["−1.00","0.00","0.00"]`},
		"data=xor&step=10": {`["−1.00","1.00","1.00"]`},
		"data=xor&step=11": {`["0.00","1.00","2.00"]`},
		"data=xor&step=12": {`["−1.00","0.00","1.00"]`, "the same 4 updates"},
	})
}

func TestConvergenceExplainsDegenerateData(t *testing.T) {
	const drawn = "data=draw&edit=0:add:1,1,1"
	expectTexts(t, "convergence", map[string][]string{
		"":                                   {"no boundary yet", "widest margin"},
		"data=draw&step=3":                   {"no points yet"},
		"data=draw&lift=on&pocket=on":        {"no points yet"},
		drawn:                                {"of one class"},
		drawn + "&step=9":                    {"after 1 mistake."},
		"data=draw&edit=0:add:0,0,0&step=9":  {"after 0 mistakes"},
		drawn + "&edit=0:add:0,1,1":          {"Not separable", "in both hulls"},
		drawn + "&edit=0:add:0,1,1&lift=on":  {"Not separable", "in both hulls"},
		drawn + "&edit=0:add:0,1,1&step=9":   {"the same 2 updates"},
		"data=overlap&pocket=on&step=100000": {"in the pocket"},
	})
}

func TestLiftedXOROpensLookingAlongItsPlane(t *testing.T) {
	axes, _ := open(t, "convergence", "part=6").Draw().Layers()["space/axes"].(view.Axes)
	if axes.Eye == nil {
		t.Fatal("the space has no starting view")
	}
	turn, tilt := axes.Eye.Turn, axes.Eye.Tilt
	toEye := []float64{math.Sin(turn) * math.Cos(tilt), -math.Cos(turn) * math.Cos(tilt), math.Sin(tilt)}
	if angle := nn.Angle(toEye, []float64{1, 1, -3}); math.Abs(angle-math.Pi/2) > 0.3 {
		t.Errorf("the eye is %.2f radians from the normal of the learned plane", angle)
	}
}

func TestConvergenceCountsAgainAfterAnEdit(t *testing.T) {
	expect(t, "convergence", "edit=50:remove:0&step=50", "mistakes == 0 && length == 0 && points == 23")
}

func TestTheLiftedBoundaryIsDrawnWhereTheScoreIsZero(t *testing.T) {
	marks := *open(t, "convergence", "part=6").Draw().Layers()["below/marks"].(*[]view.Mark)
	var branches [2]int
	for x := range slices.Chunk(marks[0].At, 2) {
		if z := x[0] + x[1] - 3*x[0]*x[1]; math.Abs(z) > 1e-12 {
			t.Fatalf("%v scores %v", x, z)
		} else if x[0]+x[1] > 1 {
			branches[1]++
		} else if !math.IsNaN(z) {
			branches[0]++
		}
	}
	if min(branches[0], branches[1]) < 50 {
		t.Errorf("the two branches have %v points", branches)
	}
}
