package lessons

import (
	"fmt"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// approxPlotted is the number of points in a drawn curve.
const approxPlotted = 601

// approxPicture is one frame's view of a sum beside its target.
type approxPicture struct {
	f       *view.Frame
	s       player.Settings
	target  *approxTarget
	net     *mlp.Network
	worst   approxMiss
	epsilon float64
	across  view.Axis
}

func (target *approxTarget) picture(f *view.Frame, s player.Settings, net *mlp.Network, worst approxMiss) approxPicture {
	p := approxPicture{f, s, target, net, worst, s.Number("epsilon"), view.Axis{Name: "x", Min: -0.02, Max: 1.02}}
	if s.On("outside") {
		p.across.Min, p.across.Max = -0.55, 1.55
	}
	f.Hide("layers", "pieces")
	if s.Text("target") != "typed" {
		f.Hide("formula")
	}
	if s.Text("target") != "drawn" {
		f.Hide("heights")
	}
	measureApprox(f, net, worst, p.epsilon)
	return p
}

func measureApprox(f *view.Frame, net *mlp.Network, worst approxMiss, epsilon float64) {
	f.Measure("n", float64(approxNeurons(net)))
	f.Measure("worst", worst.size())
	f.Flag("within", worst.size() < epsilon)
}

// approxNeurons counts the hidden neurons.
func approxNeurons(net *mlp.Network) int {
	count := 0
	for _, layer := range net.Layers[:len(net.Layers)-1] {
		count += layer.Outputs
	}
	return count
}

func (target *approxTarget) drawConstruction(f *view.Frame, s player.Settings, n int) {
	p := target.picture(f, s, target.construct(n), target.built[n-1]())
	f.Label = view.Count(n, "neuron")
	f.Hide("steps", "steepness", "rate", "seed")
	needed := target.needed(p.epsilon, n)
	f.Measure("needed", float64(needed))

	sentence := p.verdict()
	switch {
	case needed > 0 && p.worst.size() >= p.epsilon:
		sentence = sentence.Then(view.Say("It fitted with %s, whose steps stood in better places.", view.Count(needed, "neuron")))
	case needed > 0:
		sentence = sentence.Then(view.Say("It took %s to get within %s.", view.Count(needed, "neuron"), view.Short(p.epsilon)))
	case s.Text("target") == "jump":
		sentence = view.Say("The target jumps by 1. The sum is continuous, so it misses one side by 0.5 or more.")
	case n == approxMostNeurons:
		sentence = view.Say("This target needs more than the %d neurons on offer here. The theorem sets no limit on $N$.", n)
	default:
		sentence = sentence.Then(view.Say("Each step adds a neuron."))
	}
	p.drawCurve(nil)
	p.drawTerms(sentence)
	drawApproxSizes(f, p.epsilon, n, func(i int) (int, approxMiss) { return i + 1, target.built[i]() })
}

// drawApproxSizes charts the worst errors of the first count constructions against their neurons.
func drawApproxSizes(f *view.Frame, epsilon float64, count int, built func(i int) (neurons int, worst approxMiss)) {
	_, worst := built(count - 1)
	f.Caption("size", view.Caption{
		Keys: []view.Key{approxSizeChart.Series[0].Key(view.Precise(worst.size(), 3)), approxSizeChart.Series[1].Key("")},
		Alt:  "The worst error against the number of neurons, on a logarithmic axis.",
	})
	f.Chart("size", func() view.Chart {
		var errors view.Coords
		for i := range count {
			neurons, worst := built(i)
			errors = append(errors, float64(neurons), worst.size())
		}
		return view.Chart{Series: []view.Coords{errors, view.Level(epsilon)}, Log: true}
	})
}

func (target *approxTarget) drawByHand(f *view.Frame, s player.Settings) {
	n := min(s.Int("neurons"), approxMostByHand)
	steps := approxHandSteps(s.Numbers("steps"), n)
	var terms []approxTerm
	var handles []view.Mark
	for j := range n {
		place, height := steps[2*j], steps[2*j+1]
		terms = append(terms, approxStep(place, height, s.Number("steepness")))
		handles = append(handles, view.Path([]float64{place, 0, place, height}).In(view.Weight).Sized(0.6).Dashed(),
			view.Dot(place, height).In(view.Weight).Labelled(view.Indexed("α", j+1)).Dragging(view.Drag{
				Control: "steps", Name: fmt.Sprintf("Step %d", j+1), Before: steps[:2*j], After: steps[2*j+2:], Snap: 0.01,
			}))
	}
	net := approxNetwork(terms)
	p := target.picture(f, s, net, target.worst(new(mlp.Pass), net))
	f.Label = view.Count(n, "neuron")
	f.Hide("rate", "seed")
	sentence := p.verdict()
	if n < s.Int("neurons") {
		sentence = sentence.Then(view.Say("There are handles for at most %d neurons.", n))
	}
	p.drawCurve(nil).Add(handles...)
	p.drawTerms(sentence)
	p.drawMiss()
}

func (sim *approxTraining) Draw(f *view.Frame, s player.Settings) {
	net, epochs := sim.trainer.Net, sim.trainer.Epochs
	n := approxNeurons(net)
	p := sim.target.picture(f, s, net, sim.target.worst(new(mlp.Pass), net))
	f.Label = "Epoch " + view.Whole(epochs)
	f.Hide("steps", "steepness")
	built := sim.target.built[n-1]().size()
	f.Measure("constructed", built)

	p.drawCurve(sim.target.construct(n))
	p.drawTerms(p.verdict().Then(view.Say("The construction with %s misses by %s.", view.Count(n, "neuron"), view.Precise(built, 3))))
	series := approxTrainingChart.Series
	f.Caption("training", view.Caption{
		Keys: []view.Key{series[0].Key(""), series[2].Key(""), series[1].Key("")},
		Alt:  "The worst error of the trained sum against the epoch, beside that of the construction.",
	})
	f.Chart("training", func() view.Chart {
		return view.Chart{Series: []view.Coords{stretched(&sim.worst, approxEpochs), view.Level(p.epsilon), view.Level(built)}, Log: true}
	})
}

func (p approxPicture) verdict() view.Sentence {
	if p.worst.size() < p.epsilon {
		return view.Say("The sum is inside the band.")
	}
	return view.Say("The sum is outside the band at $x$ = %s.", view.Fixed(p.worst.x[0], 2))
}

// span is the part of the x axis over which curves are drawn.
func (p approxPicture) span() view.Axis {
	if p.s.On("outside") {
		return p.across
	}
	return view.Axis{Max: 1}
}

// approxGraph returns the graph of a network's sum along an axis, as x, y, x, y, …
func approxGraph(net *mlp.Network, span view.Axis) []float64 {
	const batch = 64
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.x = s.x[:0]
	for i := range approxPlotted {
		s.x = append(s.x, span.At(float64(i)/(approxPlotted-1)))
	}
	graph := make([]float64, 0, 2*approxPlotted)
	for x := range slices.Chunk(s.x, batch) {
		for i, sum := range s.Forward(net, x) {
			graph = append(graph, x[i], sum)
		}
	}
	return graph
}

// upward returns the vertical axis of the main picture.
func (p approxPicture) upward() view.Axis {
	if p.s.Text("target") != "typed" {
		return view.Span("value", approxReach)
	}
	low, high := view.Extent(p.target.t)
	if p.s.Text("method") == "hand" { // a handle must be able to go either way
		return view.Span("value", approxReach*max(-low, high, 1))
	}
	return view.Around("value", []float64{0, low - 2*p.epsilon, high + 2*p.epsilon})
}

// drawCurve draws the target, its band and the sum, with a constructed sum to compare if there is one.
func (p approxPicture) drawCurve(constructed *mlp.Network) *view.Scene {
	scene := p.f.Scene("curve", view.Axes{X: p.across, Y: p.upward()})
	caption := view.Caption{
		Keys: []view.Key{{Label: "f ± ε", Color: view.Input}, {Label: "G", Color: view.Ink}, {Label: "worst", Color: view.Error, Dot: true, Hollow: true}},
		Alt: fmt.Sprintf("A sum of %s beside its target. It is furthest away at x = %s, by %s.",
			view.Count(approxNeurons(p.net), "sigmoid"), view.Fixed(p.worst.x[0], 2), view.Precise(p.worst.size(), 3)),
	}
	pieces := []view.Axis{{Max: 1}}
	switch p.s.Text("target") {
	case "jump":
		pieces = []view.Axis{{Max: approxJumpAt - 1e-9}, {Min: approxJumpAt, Max: 1}}
	case "typed":
		caption.Note = "Read as f(x) = " + p.target.text
	case "drawn":
		caption.Title = "Draw across this picture"
		_, heights := approxSamples(p.target.at, approxHeights-1)
		for i, height := range heights {
			heights[i] = math.Round(1000*height) / 1000
		}
		scene.Sketch(view.Sketch{Control: "heights", Heights: heights, To: 1, Snap: 0.01})
	}
	for _, piece := range pieces {
		line := sparse(scene.Axes, view.Curve(piece, approxPlotted, p.target.at).At)
		band := make([]float64, 2*len(line)) // along the top, and back along the bottom
		for i := 0; i < len(line); i += 2 {
			back := len(band) - 2 - i
			band[i], band[i+1], band[back], band[back+1] = line[i], line[i+1]+p.epsilon, line[i], line[i+1]-p.epsilon
		}
		scene.Add(view.Polygon(band).In(view.Input).Sized(0.3), view.Path(line).In(view.Input).Sized(0.7))
	}
	if p.s.On("outside") {
		for _, beyond := range []view.Axis{{Min: p.across.Min}, {Min: 1, Max: p.across.Max}} {
			scene.Add(view.Band(beyond.Min, beyond.Max).In(view.Muted), view.Curve(beyond, approxPlotted/4, p.target.at).In(view.Input).Dashed())
		}
		caption.Keys = append(caption.Keys, view.Key{Label: "f outside", Color: view.Input, Dashed: true})
	}
	if constructed != nil {
		scene.Add(view.Path(sparse(scene.Axes, approxGraph(constructed, p.span()))).In(view.Positive))
		caption.Keys[1].Label = "trained G"
		caption.Keys = slices.Insert(caption.Keys, 2, view.Key{Label: "constructed", Color: view.Positive})
	}
	x := p.worst.x[0]
	scene.Add(view.Path(sparse(scene.Axes, approxGraph(p.net, p.span()))).Sized(1.1),
		view.Path([]float64{x, p.worst.target, x, p.worst.sum}).In(view.Error), view.Ring(x, p.worst.sum).In(view.Error).Sized(0.7))
	p.f.Caption("curve", caption)
	return scene
}

// drawTerms draws every term, and writes out the sum, the chosen term and the worst error.
func (p approxPicture) drawTerms(sentence view.Sentence) {
	terms := approxTerms(p.net)
	chosen := min(p.s.Int("neuron"), len(terms))
	term, span := terms[chosen-1], p.span()
	ends := []float64{0}
	for _, t := range terms {
		ends = append(ends, t.at(span.Min), t.at(span.Max))
	}
	scene := p.f.Scene("terms", view.Axes{X: p.across, Y: view.Around("term", ends)})
	for _, t := range terms {
		scene.Add(view.Path(sparse(scene.Axes, t.graph(span))).In(view.Weight).Faded().Sized(0.6))
	}
	scene.Add(view.Path(term.graph(span)).In(view.Weight).Sized(1.5))
	p.f.Caption("terms", view.Caption{
		Keys: []view.Key{{Label: fmt.Sprintf("neuron %d", chosen), Color: view.Weight}},
		Alt:  fmt.Sprintf("The terms of the sum: %s.", view.Count(len(terms), "sigmoid")),
	})
	p.f.Formula("formula", sentence,
		view.Line("Sum", `G(x) = \textstyle\sum_{j=1}^{@} \weight{\alpha_j}\,\sigma(\weight{y_j}\,x + \weight{\theta_j})`, len(terms)),
		view.Line(fmt.Sprintf("Neuron %d", chosen), `\weight{@}\;\sigma(\weight{@}\,x\;\weight{@})`,
			view.Fixed(term.alpha, 3), term.y, view.Term(term.theta, 2)),
		approxWorstRow(p.worst, p.epsilon))
}

// graph spends its points where the term bends, so that a hundred steep ones stay cheap to send.
func (t approxTerm) graph(span view.Axis) []float64 {
	const bent = 7 // beyond this z the sigmoid is level
	rise := span
	if t.y != 0 {
		middle, half := -t.theta/t.y, bent/math.Abs(t.y)
		rise.Min, rise.Max = min(span.Max, max(span.Min, middle-half)), max(span.Min, min(span.Max, middle+half))
	}
	return slices.Concat([]float64{span.Min, t.at(span.Min)}, view.Curve(rise, 29, t.at).At, []float64{span.Max, t.at(span.Max)})
}

func approxWorstRow(worst approxMiss, epsilon float64) view.Row {
	relation := "≥"
	if worst.size() < epsilon {
		relation = "<"
	}
	return view.Line("Worst", `\lvert G - \input{f}\rvert = \lvert @ - \input{@}\rvert = \error{@}\;@\;\input{@}`,
		view.Fixed(worst.sum, 3), view.Factor(view.Fixed(worst.target, 3)), view.Fixed(worst.size(), 3), relation, view.Short(epsilon))
}

// drawMiss draws the error along the interval, against a level band.
func (p approxPicture) drawMiss() {
	miss, e := approxGraph(p.net, view.Axis{Max: 1}), p.epsilon
	for point := range slices.Chunk(miss, 2) {
		point[1] -= p.target.at(point[0])
	}
	// The axis ends just past a round number, so that it has ticks and seldom moves.
	size := max(e, p.worst.size())
	power := math.Pow10(int(math.Floor(math.Log10(size))))
	round := []float64{10, 5, 2, 1}
	for len(round) > 1 && round[1]*power >= size {
		round = round[1:]
	}
	scene := p.f.Scene("miss", view.Axes{X: p.across, Y: view.Span("G − f", 1.1*round[0]*power)})
	scene.Add(view.Polygon([]float64{0, e, 1, e, 1, -e, 0, -e}).In(view.Input).Sized(0.3), view.Path(sparse(scene.Axes, miss)).In(view.Error))
	p.f.Caption("miss", view.Caption{
		Keys: []view.Key{{Label: "G − f", Color: view.Error}, {Label: "± ε", Color: view.Input}},
		Alt:  "The error along the interval, against the band.",
	})
}
