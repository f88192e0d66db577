package lessons_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

func backpropShows(t *testing.T, query, panel string, wanted ...string) {
	t.Helper()
	readout := open(t, "backprop", query).Draw().Layers()[panel+"/readout"].(view.Readout)
	shown := strings.Join(slices.Concat(append(readout.Numbers, readout.Sentence)...), " ")
	for _, want := range wanted {
		if !strings.Contains(shown, want) {
			t.Errorf("%s: the %s panel lacks %q: %s", query, panel, want, shown)
		}
	}
}

func TestBackpropWorkedExampleMatchesTheReference(t *testing.T) {
	backpropShows(t, "step=7", "working", "0.4 0.5 0.082167 0.358916")
	backpropShows(t, "part=2", "chain", "0.082167 0.7414 0.1868 0.5933")
	backpropShows(t, "part=3", "chain", "0.000439 0.1385 0.4 −0.0381 0.5 0.2413 0.05")
	backpropShows(t, "step=4", "working", "0.7414 0.1868 0.1385")
	backpropShows(t, "step=5", "working", "0.03635 0.2413 0.008771")
	backpropShows(t, "step=8", "working", "0.2984 0.2805")
	// From PyTorch, in float64.
	for place, want := range map[string]float64{
		"1,1,1": 0.1497807161327628, "1,2,2": 0.29950228726473915, "1,2": 0.3450228726473914,
		"2,1,1": 0.35891647971788465, "2,2,1": 0.5113012702387375, "2,1": 0.5307507191857215,
	} {
		for _, step := range []string{"step=8", "step=9", "by=sample&step=1"} {
			expect(t, "backprop", step+"&select="+place, fmt.Sprintf("abs(value - %v) < 1e-14", want))
		}
	}
	expect(t, "backprop", "step=6&select=2,1,1", "value == 0.4")
	expect(t, "backprop", "step=7&select=2,1", "value == 0.6")
}

func TestBackpropResetKeepsTypedHomework(t *testing.T) {
	p := open(t, "backprop", "part=4")
	if err := errors.Join(p.Set("weight", "2,1,1,0.9"), p.Set("rate", "2")); err != nil {
		t.Fatal(err)
	}
	want := p.Draw().Measures
	if err := p.Reset(); err != nil {
		t.Fatal(err)
	}
	if forward(t, p, 8); !maps.Equal(p.Draw().Measures, want) || want["value"] != 0.9-2*want["gradient"] {
		t.Errorf("before Reset %v, and after it %v", want, p.Draw().Measures)
	}
}

func TestBackpropAllZeroNetwork(t *testing.T) {
	const zeros = "sizes=1,1,1&start=zeros&x=1&t=1"
	backpropShows(t, zeros+"&step=3", "working", "0.125000", "squared error")
	backpropShows(t, zeros+"&step=4", "working", "−0.1250")
	expect(t, "backprop", zeros+"&select=2,1,1", "gradient == -0.0625")
	expect(t, "backprop", zeros+"&select=1,1,1", "gradient == 0")
}

func TestBackpropShowsNineParametersThatGiveTheOutput(t *testing.T) {
	layers := open(t, "backprop", "sizes=2,2,1&step=2").Draw().Layers()["network/activity"].(view.Activity).Layers
	a, count := forwardRead(t, layers[0].Values), 0
	for _, layer := range layers[1:3] {
		w := forwardRead(t, layer.Edges.Labels)
		var next []float64
		for j, remarks := range layer.Remarks {
			z := forwardRead(t, []string{remarks[0].Text})[0] + nn.Dot(w[j*len(a):][:len(a)], a)
			next, count = append(next, 1/(1+math.Exp(-z))), count+len(a)+1
		}
		a = next
	}
	if o := forwardRead(t, layers[2].Values)[0]; count != 9 || math.Abs(o-a[0]) > 1e-4 {
		t.Errorf("%d parameters give %v, and the page shows %v", count, a[0], o)
	}
}

func TestBackpropStopsBeforeDiverging(t *testing.T) {
	p := open(t, "backprop", "activation=linear&output=linear&rate=10&by=sample&step=200")
	last := checkFrame(t, p, "diverging")
	p.Back()
	if work(t, p); p.Step() > 100 || checkFrame(t, p, "one step back") == last {
		t.Errorf("Back leads to step %d", p.Step())
	}
	if forward(t, p, 2); !p.Diverged() || shown(t, p) != last {
		t.Error("the run does not stop at its last finite step")
	}
}

// backpropCheckChain multiplies out the factors on the page, and compares the gradient and the finite difference.
func backpropCheckChain(t *testing.T, p *player.Player, place string, hidden bool) {
	t.Helper()
	if err := p.Set("select", place); err != nil {
		t.Fatal(err)
	}
	f := p.Draw()
	var factors []float64
	for _, text := range f.Layers()["chain/readout"].(view.Readout).Numbers[0][1:] {
		if strings.Contains(text, "×") {
			text = "0"
		}
		factors = append(factors, forwardRead(t, []string{text})[0])
	}
	product := 1.0
	if hidden {
		product = 0
		for pair := range slices.Chunk(factors[:len(factors)-2], 2) {
			product += pair[0] * append(slices.Clone(pair), 1)[1]
		}
		factors = factors[len(factors)-2:]
	}
	for _, factor := range factors {
		product *= factor
	}
	gradient, estimate := f.Measures["gradient"], f.Measures["estimate"]
	if math.Abs(product-gradient) > 3e-4+2e-3*math.Abs(gradient) || math.Abs(estimate-gradient) > 1e-6 {
		t.Errorf("%s: the factors give %v, the gradient is %v and the check gives %v", place, product, gradient, estimate)
	}
}

func TestBackpropChainMultipliesOutAndPassesItsCheck(t *testing.T) {
	for _, f := range nn.Trainable {
		for _, output := range []string{"sigmoid", "linear", "softmax", "sigmoid&loss=cross-entropy", "softmax&loss=cross-entropy"} {
			p := open(t, "backprop", fmt.Sprintf("sizes=2,2,4,2&x=0.37,-0.81&t=0.3,0.9&activation=%s&output=%s", f, output))
			for _, place := range []string{"1,1,2", "1,2", "2,3,1", "2,4", "3,2,3", "3,1"} {
				backpropCheckChain(t, p, place, place[0] != '3')
			}
		}
	}
	backpropShows(t, "start=zeros&activation=relu&edit=0:weight:2,1,1,1&select=1,1", "chain", "corner of a ReLU")
}

func backpropLit(t *testing.T, query string) string {
	t.Helper()
	layers := open(t, "backprop", query).Draw().Layers()
	var lit []string
	for l, layer := range layers["network/network"].(view.Network).Layers {
		edges := layers["network/activity"].(view.Activity).Layers[l].Edges
		for n, e := range edges.Lit {
			lit = append(lit, fmt.Sprintf("%d:%d>%d %s", l, edges.From[e]+1, edges.To[e]+1, edges.Glows[n]))
		}
		for _, node := range layer.Nodes {
			if node.Lit {
				lit = append(lit, fmt.Sprintf("%d:%d %s", l, node.Number, node.Glow))
			}
		}
	}
	return strings.Join(lit, ", ")
}

func TestBackpropLightsEachFactorInItsPlace(t *testing.T) {
	for place, want := range map[string]string{
		"2,1,2":   "1:2 cyan, 2:2>1 cyan, 2:1 gold, 3:1>1 error, 3:1 error",
		"2,1,2,1": "3:1>1 error, 3:1 error",
		"1,2,1,3": "2:2 error, 3:2>1 error, 3:1 error",
		"1,2,1,2": "2:2>1 weight",
		"1,2,1,5": "1:2 gold",
		"1,2,1,6": "0:1 input, 1:1>2 input",
	} {
		if got := backpropLit(t, "select="+place); got != want {
			t.Errorf("%s lights %s, want %s", place, got, want)
		}
	}
}

func TestBackpropLightsTheEdgesThatItsWorkingUses(t *testing.T) {
	for step, want := range []string{
		"0:1 input, 0:2 input",
		"1:1>1 cyan, 1:2>1 cyan, 1:1 cyan, 1:2 cyan",
		"2:1>1 cyan, 2:2>1 cyan, 2:1 cyan, 2:2 cyan",
		"3:1>1 error, 3:2>1 error, 3:1 error",
		"2:1 error, 2:2 error, 3:1>1 error",
		"1:1 error, 1:2 error, 2:1>1 error, 2:1>2 error",
	} {
		if got := backpropLit(t, fmt.Sprint("step=", step)); got != want {
			t.Errorf("step %d lights %s, want %s", step, got, want)
		}
	}
}

func TestBackpropSymmetryAndXOR(t *testing.T) {
	expect(t, "backprop", "part=5&step=30", "epochs == 3000 && spread == 0 && error > 0.05")
	claim(t, "backprop", "part=6&step=3", "spread > 0 && error > 0.1")
	claim(t, "backprop", "part=6&step=100", "reached == 1 && error < 0.001 && error > 0.00099")
	backpropShows(t, "part=6&step=100", "working", "0.0009", "under 0.001")
	stuck := map[int]int{}
	for seed := 1; seed <= 30; seed++ {
		for _, hidden := range []int{2, 3} {
			if holds(t, "backprop", fmt.Sprintf("part=6&sizes=2,%d,1&step=100&seed=%d", hidden, seed), "error > 0.02") {
				stuck[hidden]++
			}
		}
	}
	if stuck[2] < 3 || stuck[2] > 9 || stuck[3] > 1 {
		t.Errorf("of 30 seeds, two hidden neurons get stuck on %d and three on %d", stuck[2], stuck[3])
	}
}

func TestBackpropKindsOfStepTrainAlike(t *testing.T) {
	want := measures(t, "backprop", "preset=xor&by=epochs&step=1")["error"]
	for _, query := range []string{"by=sample&step=401", "step=3600"} {
		if got := measures(t, "backprop", "preset=xor&"+query)["error"]; got != want {
			t.Errorf("%s: the error is %v, want %v", query, got, want)
		}
	}
}

func backpropAttach(t *testing.T, text []byte) (*player.Player, error) {
	t.Helper()
	stage := course(t).Lesson("backprop").Stage
	return player.Reach(stage, player.Run{Settings: stage.Defaults().WithFile(player.NewFile("run.json", text))})
}

func TestBackpropOpensTheLargestNetwork(t *testing.T) {
	hidden, rng := slices.Repeat([]int{64}, 8), random.New(1, random.Weights)
	net := mlp.New(1024, hidden, 3, nn.Tanh, nn.Softmax)
	net.Initialize(nn.Glorot, rng)
	x, y, weights := make([]float64, 1024), []float64{0, 1, 0}, map[string]any{}
	for i := range x {
		x[i] = rng.Float64()
	}
	for l, layer := range net.Layers {
		weights[fmt.Sprint("W", l+1)] = slices.Collect(slices.Chunk(layer.Weights(net.Params), layer.Inputs))
		weights[fmt.Sprint("b", l+1)] = layer.Biases(net.Params)
	}
	text, err := json.Marshal(map[string]any{
		"version": 1, "model": "mlp", "hidden": hidden, "activation": "tanh", "output": "softmax", "loss": "cross-entropy", "rate": 0.03,
		"data": map[string]any{"x": [][]float64{x}, "y": [][]float64{y}}, "weights": weights,
	})
	if err != nil {
		t.Fatal(err)
	}
	p, err := backpropAttach(t, text)
	if err != nil {
		t.Fatal(err)
	}
	backpropCheckChain(t, p, "1,64,1024", true)
	for range 22 {
		if forward(t, p, 1); len(checkFrame(t, p, "a large network")) > 30_000 {
			t.Fatalf("step %d is not folded", p.Step())
		}
	}
	(&mlp.Trainer{Net: net, Loss: nn.CrossEntropy, Optimizer: nn.Optimizer{Rate: 0.03}}).Epoch(x, y)
	if got, want := p.Draw().Measures["value"], net.Params[64*1024-1]; got != want {
		t.Errorf("the last weight of layer 1 becomes %v, want %v", got, want)
	}
	if err := p.Set("preset", "example"); err != nil || p.Settings().File() != nil {
		t.Errorf("choosing a preset keeps the file: %v", err)
	}
}

const backpropRun = `{"version": 1, "model": "mlp", "hidden": [1], "activation": "relu", "output": "linear", "loss": "squared", "rate": 0.5,
		"data": {"x": [[2]], "y": [[3]]}, "weights": {"W1": [[4]], "b1": [0], "W2": [[5]], "b2": [0]}}`

func TestBackpropKeepsTheRateOfARunUntilToldNotTo(t *testing.T) {
	p, err := backpropAttach(t, []byte(strings.Replace(backpropRun, "0.5", "0.125", 1)))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(shown(t, p), "rate come from your run") {
		t.Error("the page does not say where the rate is from")
	}
	forward(t, p, 7)
	for _, c := range []struct {
		same string
		rate float64
	}{{"on", 0.125}, {"off", 0.25}} {
		if err := errors.Join(p.Set("same_rate", c.same), p.Set("rate", "0.25")); err != nil {
			t.Fatal(err)
		}
		if f := p.Draw(); f.Measures["value"] != 5-c.rate*37*8 || slices.Contains(f.Hidden, "rate") != (c.same == "on") {
			t.Errorf("same_rate=%s: the weight becomes %v, and %v are hidden", c.same, f.Measures["value"], f.Hidden)
		}
	}
}

func TestBackpropRefusesBadFiles(t *testing.T) {
	if p, err := backpropAttach(t, []byte(backpropRun)); err != nil || p.Draw().Measures["gradient"] != 37*8 {
		t.Fatalf("the good file fails: %v", err)
	}
	for _, c := range [][3]string{
		{`{`, `[`, "not a run file"}, {`"rate"`, `"speed"`, "speed"}, {`"mlp"`, `"rnn"`, "mlp"}, {`[1]`, `[100000]`, "1 to 64"},
		{`[1]`, `[-1]`, "1 to 64"}, {`relu`, `step`, "activation"}, {`linear`, `cubic`, "output"}, {`squared`, `cross-entropy`, "cross-entropy"},
		{`0.5`, `-1`, "rate"}, {`[[2]]`, `[]`, "one sample"}, {`[[2]]`, `[[]]`, "inputs"}, {`[[3]]`, `[[]]`, "outputs"},
		{`[[4]]`, `[[4, 4]]`, "W1"}, {`"b2"`, `"b3"`, "b2"}, {`[[5]]`, `[[1e300]]`, "too large"},
	} {
		if _, err := backpropAttach(t, []byte(strings.Replace(backpropRun, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s for %s: got %v, want a message with %q", c[1], c[0], err, c[2])
		}
	}
}
