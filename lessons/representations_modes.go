package lessons

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/hyperplane/hyperplane/internal/random"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// A small world made for the lesson: a row of facts for each item, with a column for each property.
var (
	reprItems      = []string{"robin", "trout", "oak", "rose"}
	reprProperties = []string{"grows", "cells", "moves", "sees", "roots", "flies", "swims", "petals"}
	reprFacts      = []float64{
		1, 1, 1, 1, 0, 1, 0, 0,
		1, 1, 1, 1, 0, 0, 1, 0,
		1, 1, 0, 0, 1, 0, 0, 0,
		1, 1, 0, 0, 1, 0, 0, 1,
	}
	// reprMeanings describe the modes of these facts, from the strongest.
	reprMeanings = []string{"what all share", "animal or plant", "robin or trout", "oak or rose"}
)

var reprModeChart = func() view.ChartSpec {
	spec := view.ChartSpec{X: "epoch", Y: "mode strength"}
	for k, color := range []view.Color{view.Weight, view.Input, view.Gold, view.Pink} {
		spec.Series = append(spec.Series,
			view.Series{Name: view.Indexed("a", k+1), Color: color}, view.Series{Name: view.Indexed("s", k+1), Color: color, Dashed: true})
	}
	return spec
}()

// reprModes is the singular value decomposition of the input-output correlation, Σ sₖ uₖ vₖᵀ.
type reprModes struct {
	values []float64
	u, v   mat.Dense // a column for each mode
}

func newReprModes(x, t []float64) *reprModes {
	items := len(reprItems)
	var correlation mat.Dense
	correlation.Mul(mat.NewDense(items, len(reprProperties), t).T(), mat.NewDense(items, items, x))
	correlation.Scale(1/float64(items), &correlation)
	var svd mat.SVD
	if !svd.Factorize(&correlation, mat.SVDThin) {
		panic("lessons: the facts have no singular value decomposition")
	}
	modes := &reprModes{values: svd.Values(nil)}
	svd.UTo(&modes.u)
	svd.VTo(&modes.v)
	return modes
}

// strength returns uₖᵀ W₂ W₁ vₖ.
func (m *reprModes) strength(net *mlp.Network, k int) float64 {
	first, second := net.Layers[0], net.Layers[1]
	w1, w2 := first.Weights(net.Params), second.Weights(net.Params)
	strength := 0.0
	for j := range first.Outputs {
		in, out := 0.0, 0.0
		for i := range first.Inputs {
			in += w1[j*first.Inputs+i] * m.v.At(i, k)
		}
		for i := range second.Outputs {
			out += m.u.At(i, k) * w2[i*second.Inputs+j]
		}
		strength += out * in
	}
	return strength
}

// newReprLinear returns the network y = W₂W₁x, with an input for each item.
func newReprLinear(s player.Settings) (*reprStudy, *mlp.Trainer) {
	items, lit := len(reprItems), 1.0
	if s.On("whiten") {
		lit = math.Sqrt(float64(items))
	}
	x := make([]float64, items*items)
	for i := range items {
		x[i*items+i] = lit
	}
	net := mlp.New(items, []int{s.Int("hidden")}, len(reprProperties), nn.Linear, nn.Linear)
	rng := random.New(s.Seed(), random.Weights)
	for _, layer := range net.Layers {
		w := layer.Weights(net.Params)
		for i := range w {
			w[i] = s.Number("spread") * rng.NormFloat64()
		}
	}
	return &reprStudy{x: x, t: reprFacts, epochs: 5, draw: (*reprSim).drawModes, modes: newReprModes(x, reprFacts)},
		&mlp.Trainer{Net: net, Loss: nn.Squared}
}

func (sim *reprSim) drawModes(f *view.Frame, s player.Settings) {
	values := sim.modes.values
	caption := view.Caption{Alt: "The learned strength of each of four modes against the epoch, with its singular value as a dashed line."}
	var strengths []float64
	var slots []string
	reached := 0
	for k, history := range sim.Strengths {
		series := reprModeChart.Series[2*k]
		strengths = append(strengths, history.Last)
		caption.Keys = append(caption.Keys, view.Key{Label: series.Name + " " + reprMeanings[k], Color: series.Color})
		slots = append(slots, view.Tint("@", series.Color))
		f.Measure(fmt.Sprintf("share%d", k+1), history.Last/values[k])
		if math.Abs(history.Last/values[k]-1) < 0.02 {
			reached++
		}
	}
	f.Measure("reached", float64(reached))
	caption.Keys = append(caption.Keys, view.Key{Label: "singular values", Color: view.Muted, Dashed: true})
	f.Caption("modes", caption)
	f.Chart("modes", func() view.Chart {
		var chart view.Chart
		for k := range sim.Strengths {
			points := stretched(&sim.Strengths[k], sim.epochs)
			for i := 1; i < len(points); i += 2 {
				// Otherwise a start of −0.000001 would stretch the axis below 0.
				points[i] = math.Round(1000*points[i]) / 1000
			}
			chart.Series = append(chart.Series, points, view.Level(values[k]))
		}
		return chart
	})

	sentence := view.Say("Modes within 2%% of their singular values: %d of %d.", reached, len(values))
	if hidden := s.Int("hidden"); !s.On("whiten") {
		sentence = view.Say("The inputs are not whitened, so the strengths do not settle on the singular values.")
	} else if hidden < len(values) {
		sentence = sentence.Then(view.Say("The product has rank at most %d.", hidden))
	}
	list := strings.Join(slots, `,\;`)
	f.Formula("formula", sentence,
		view.Line("Learned", `a_k = \mathbf{u}_k^\top\weight{\mathbf{W}_2\mathbf{W}_1}\mathbf{v}_k = `+list, strengths),
		view.Line("In the data", `s_k = `+list, values))
	sim.drawFacts(f)
}

// drawFacts sets what the network says of each item against what is true.
func (sim *reprSim) drawFacts(f *view.Frame) {
	properties := len(reprProperties)
	scene := f.Scene("facts", view.Axes{
		X: view.Axis{Min: 0.4, Max: float64(len(reprItems)) + 2.3},
		Y: view.Axis{Min: 0.4, Max: float64(properties) + 1.8},
	})
	for i, name := range reprItems {
		// At two heights, so that the names fit a narrow panel.
		scene.Add(view.Text(name, float64(i+1), float64(properties)+0.75+0.55*float64(i%2)).In(view.Input))
	}
	for j, name := range reprProperties {
		scene.Add(view.Text(name, float64(len(reprItems))+1.4, float64(j+1)))
	}
	right := 0
	for cell, y := range sim.trainer.Net.Predict(sim.x) {
		fact := reprItems[cell/properties] + ", " + reprProperties[cell%properties] + ": "
		if math.Abs(y-sim.t[cell]) <= 0.1 {
			right++
		}
		at := []float64{float64(cell/properties + 1), float64(cell%properties + 1)}
		// A dot's area is the output, and at 1 it fills a ring.
		if size := math.Round(165*math.Sqrt(min(math.Abs(y), 3))) / 100; size > 0.1 {
			scene.Add(view.Dot(at...).Signed(y).Sized(size).Noted(fact + view.Fixed(y, 2)))
		}
		if sim.t[cell] == 1 {
			scene.Add(view.Ring(at...).In(view.Muted).Sized(0.85).Noted(fact + "true"))
		}
	}
	f.Caption("facts", view.Caption{
		Keys: []view.Key{
			{Label: "true", Color: view.Muted, Dot: true, Hollow: true},
			{Label: "y > 0", Color: view.Positive, Dot: true}, {Label: "y < 0", Class: new(0)},
		},
		Note: "A mark’s area is the output. At 1 it fills a ring.",
		Alt:  "The network's output for each item and property, against the facts. Within 0.1 of the truth: " + view.Whole(right) + " of " + view.Whole(len(sim.t)) + ".",
	})
}
