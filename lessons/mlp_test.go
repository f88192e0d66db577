package lessons_test

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/view"
)

func TestMLPClaims(t *testing.T) {
	// Ten seconds of play are 120 epochs.
	claim(t, "mlp", "step=120", "test_error < 0.1 && test_accuracy >= 0.95")
	claim(t, "mlp", "hidden=&step=120", "test_accuracy < 0.75")
	claim(t, "mlp", "part=2&step=120", "test_accuracy >= 0.95")
	claim(t, "mlp", "part=2&hidden=3&step=200", "test_accuracy >= 0.95")
	claim(t, "mlp", "part=3&step=40", "test_accuracy < 0.75")
	claim(t, "mlp", "part=4&step=60", "train_error > 0.6")
	claim(t, "mlp", "part=3&features=x1x1,x2x2&step=40", "test_accuracy >= 0.95")
	claim(t, "mlp", "part=5&step=200", "overfitting == 1")
	expect(t, "mlp", "part=5", "abs(train_error - 0.75) < 0.03 && abs(test_error - 0.75) < 0.03")
	expect(t, "mlp", "part=5&step=300", "abs(train_error - 0.1) < 0.03 && test_error > 0.75")
	claim(t, "mlp", "part=6&step=120", "test_accuracy >= 0.9")
	claim(t, "mlp", "data=iris&step=120", "test_accuracy >= 0.9")
}

func TestDivergenceStopsAtTheLastFiniteStep(t *testing.T) {
	p := open(t, "mlp", "data=slope&activation=linear&rate=0.01&edit=3:rate:10&step=50")
	if !p.Diverged() || p.Step() != 3 {
		t.Fatalf("diverged %v at step %d", p.Diverged(), p.Step())
	}
	checkFrame(t, p, "diverged")
	p.Back()
	if work(t, p); p.Step() != 2 || p.Diverged() {
		t.Errorf("Back went to step %d, diverged %v", p.Step(), p.Diverged())
	}
}

func TestAnActivationDoesNotMoveThePoints(t *testing.T) {
	points := func(query string) any { return open(t, "mlp", query).Draw().Layers()["surface/points"] }
	if !reflect.DeepEqual(points("activation=relu&hidden=3"), points("")) {
		t.Error("the points moved")
	}
}

func mlpWarning(t *testing.T, query string) string {
	t.Helper()
	return open(t, "mlp", query).Draw().Layers()["network/caption"].(view.Caption).Warning
}

func TestTroubleIsNamedWhenItComesAndNotBefore(t *testing.T) {
	for query, want := range map[string]string{
		"activation=relu&rate=3&step=30":              "Dead ReLUs",
		"init=large&hidden=16,16&rate=0.001":          "Saturation",
		"part=5&step=300":                             "Overfitting",
		"data=slope&hidden=&edit=60:rate:0.9&step=63": "overshoot",
		"step=1000":                                 "",
		"activation=relu&step=300":                  "",
		"data=penguins&step=60":                     "",
		"data=hills&step=300":                       "",
		"edit=200:weight:3,0,3,9&step=200":          "",
		"data=xor&edit=100:l2:0.3&step=200":         "",
		"data=draw&edit=0:add:1,1,1&hidden=&step=9": "",
	} {
		if got := mlpWarning(t, query); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func mlpWeights(t *testing.T, query string) map[string]any {
	t.Helper()
	return open(t, "mlp", query).Sim().(experiment.Reporter).Report().Weights
}

func TestAFrozenLayerStaysUnderAdamWithL2(t *testing.T) {
	const run = "optimizer=adam&l2=0.01&edit=5:frozen:2&step="
	before, after := mlpWeights(t, run+"5"), mlpWeights(t, run+"15")
	for name := range before {
		if same := reflect.DeepEqual(before[name], after[name]); same != (name[1] == '2') {
			t.Errorf("%s: unchanged is %v", name, same)
		}
	}
}

func TestAnEditedWeightShowsInTheErrorAtOnce(t *testing.T) {
	// With every output parameter 0 the output is one half, whatever the input.
	query := "hidden=&edit=9:weight:1,0,0,0&edit=9:weight:1,0,1,0&edit=9:weight:1,0,2,0&step=9"
	expect(t, "mlp", query, "abs(train_error - 0.6931471805599453) < 1e-12")
	expect(t, "mlp", query+"&loss=squared", "train_error == 0.125")
}

func TestTheConfusionMatrixCountsTheTestSamples(t *testing.T) {
	f := open(t, "mlp", "data=iris&confusion=on&step=5").Draw()
	right := 0
	for class, row := range f.Layers()["confusion/tally"].(view.Tally).Counts {
		if right += row[class]; row[0]+row[1]+row[2] != 15 {
			t.Errorf("class %d has %v", class, row)
		}
	}
	if float64(right)/45 != f.Measures["test_accuracy"] {
		t.Errorf("%d of 45 right, but the accuracy is %v", right, f.Measures["test_accuracy"])
	}
}

func TestMLPChartStartsAtTheErrorOfTheDrawnPoints(t *testing.T) {
	const drawn = "data=draw&edit=0:add:1,-1,1&edit=0:add:0,1,-1"
	chart := open(t, "mlp", drawn+"&step=1").Draw().Layers()["error/chart"].(view.Chart)
	if got, want := chart.Series[0][1], measures(t, "mlp", drawn)["train_error"]; got != want || want == 0 {
		t.Errorf("the chart starts at %v, want %v", got, want)
	}
}

// Too few levels make a straight boundary look like a staircase.
func TestMLPSurfaceKeepsItsDetailWhenNearlyLevel(t *testing.T) {
	maps := open(t, "mlp", "part=3&step=40").Draw().Layers()["surface/field"].(view.Field).Maps
	levels, level := map[byte]bool{}, byte(0)
	for _, change := range maps.Cells {
		level += change
		levels[level] = true
	}
	if len(levels) < maps.Side {
		t.Errorf("%d levels from %v to %v", len(levels), maps.Low, maps.High)
	}
}

func TestMLPShowsTheNineParametersOfATwoTwoOneNetwork(t *testing.T) {
	p := open(t, "mlp", "hidden=2&step=30")
	var onShow []float64
	for _, layer := range p.Draw().Layers()["network/activity"].(view.Activity).Layers[1:] {
		for _, text := range slices.Concat(layer.Edges.Labels, layer.Notes) {
			number, err := strconv.ParseFloat(strings.NewReplacer("b ", "", "−", "-").Replace(text), 64)
			if err != nil {
				t.Fatal(err)
			}
			onShow = append(onShow, number)
		}
	}
	var saved struct{ Params []float64 }
	if text, err := json.Marshal(p.Sim().Save()); err != nil || json.Unmarshal(text, &saved) != nil {
		t.Fatal("the state is not JSON")
	}
	if len(onShow) != 9 || !slices.EqualFunc(onShow, saved.Params, func(a, b float64) bool { return math.Abs(a-b) <= 0.005 }) {
		t.Errorf("%v are on show, for %v", onShow, saved.Params)
	}
}

func TestMLPOffersTheWeightsOfAWideNeuron(t *testing.T) {
	expectTexts(t, "mlp", map[string][]string{
		"part=2":            {`"control":"neuron","value":"2,0"`},
		"part=2&neuron=2,0": {`"control":"neuron","value":"2,0,5"`},
	})
}
