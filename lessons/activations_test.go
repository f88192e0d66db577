package lessons_test

import (
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/view"
)

func TestAStepNeuronNeverLearns(t *testing.T) {
	first, later := measures(t, "activations", "part=2"), measures(t, "activations", "part=2&step=200")
	if first["step_error"] == 0 || later["step_error"] != first["step_error"] {
		t.Errorf("its error went from %v to %v", first["step_error"], later["step_error"])
	}
}

func TestActivationsClaims(t *testing.T) {
	expect(t, "activations", "step=200", "sigmoid_error < 0.005 && relu_error < 0.005 && tanh_error < 0.005")
	expect(t, "activations", "z=0", "sigmoid_slope == 0.25 && tanh_slope == 1 && relu_slope == 0 && leaky_relu_slope == 0.01")
	expect(t, "activations", "show=step&step=100", "step_flat == 9")
	claim(t, "activations", "part=4", "bend < 1e-9")
	claim(t, "activations", "part=4&layers=4", "bend < 1e-9")
	expect(t, "activations", "part=5", "relu_error > 5*tanh_error && sigmoid_flat == 9 && tanh_flat == 9 && relu_flat == 0")
	expect(t, "activations", "part=5", "abs(sigmoid_slope - 0.007) < 0.0005 && abs(tanh_slope - 0.0002) < 0.00005")
	expect(t, "activations", "part=5&step=2000", "sigmoid_error < 0.01")
	expect(t, "activations", "part=6&step=200", "sigmoid_error < 0.02 && tanh_error < 0.02 && relu_flat == 9")
	if start, end := measures(t, "activations", "part=6"), measures(t, "activations", "part=6&step=1000"); start["relu_error"] != end["relu_error"] {
		t.Error("the dead ReLU moved")
	}
}

func TestTheLossIsHalfTheSquare(t *testing.T) {
	// With w = b = 0 the step neuron outputs 0, and four of its nine targets are 1.
	expect(t, "activations", "w=0&b=0", "abs(step_error - 0.5*4/9) < 1e-12")
	if frame := shown(t, open(t, "activations", "z=0")); !strings.Contains(frame, "no derivative") {
		t.Error("the corner of ReLU is not explained")
	}
}

func TestActivationsWritesTheNeuronThatItFits(t *testing.T) {
	expectTexts(t, "activations", map[string][]string{
		"part=3&w=2&b=-0.5": {"at an input of 0.25", `"0.0000"`},
		"part=3&w=0":        {"the same output"},
	})
}

func TestSaturatedSamplesStartInThePicture(t *testing.T) {
	// The highest is 0.2·2 + 5, under ReLU.
	if y := open(t, "activations", "part=5").Draw().Layers()["curves/axes"].(view.Axes).Y; y.Max < 5.4 {
		t.Errorf("the axis ends at %v", y.Max)
	}
}
