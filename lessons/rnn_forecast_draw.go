package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/rnn"
	"github.com/hyperplane/hyperplane/view"
)

// Times are counted from 0, and shown from 1.

func (sim *rnnForecast) Draw(f *view.Frame, s player.Settings) {
	p := sim.problem
	f.Label = "Update " + view.Whole(sim.updates())
	f.Hide(append([]string{"x", "activation", "learn", "target", "rate", "shares", "log"}, rnnWeightNames...)...)
	first := 0
	if sim.drawn {
		f.Hide("span")
	} else {
		f.Hide("series")
		first = max(0, len(p.values)-s.Int("span"))
		if n := len(p.test.times); n > 0 {
			first = min(first, p.test.times[n-1])
		}
	}
	scene, obstacle := sim.drawSeries(f, first), p.obstacle()
	f.Flag("ready", obstacle == "")
	f.Measure("recurrent_error", sim.errors[0].Last)
	f.Measure("no_memory_error", sim.errors[1].Last)
	f.Measure("last_value_error", p.lastValueError())
	if obstacle != "" {
		f.Formula("formula", view.Say("%s", obstacle))
		return
	}

	from, _ := slices.BinarySearch(p.test.times, first)
	ringed := len(p.test.times) - 1
	if at := s.Int("at"); at > 0 {
		place, _ := slices.BinarySearch(p.test.times, at-1)
		ringed = max(from, min(place, ringed))
	}
	sim.drawForecasts(scene, from, ringed)
	sim.drawErrors(f)
	sim.drawWindow(f, s, ringed)
}

// drawSeries draws the values from the time first on.
func (sim *rnnForecast) drawSeries(f *view.Frame, first int) *view.Scene {
	p := sim.problem
	values, last := p.values[first:], len(p.values)
	heights := p.values
	if sim.drawn && last < 2 {
		heights, last = make([]float64, rnnDrawnLength), rnnDrawnLength
	}
	room := 0.03 * float64(max(last-first, 10))
	axes := view.Axes{
		X: view.Axis{Name: "time", Min: float64(first+1) - room/3, Max: float64(last) + room},
		Y: view.Around("value", slices.DeleteFunc(slices.Clone(values), math.IsNaN)),
	}
	caption := view.Caption{
		Note: p.gapNote(),
		Alt:  fmt.Sprintf("A series of %s. Its last quarter is shaded and held out, with three forecasts of each value there.", view.Count(len(p.values), "value")),
	}
	if first > 0 {
		caption.Title = fmt.Sprintf("Last %s of %s", view.Whole(len(values)), view.Whole(last))
	}
	if sim.drawn {
		axes.Y, caption.Title = view.Span("value", rnnDrawnReach), "Draw here"
	} else {
		axes.Y.Max = axes.Y.At(1.08) // for the label of the shading
	}
	for _, series := range rnnErrorChart.Series {
		caption.Keys = append(caption.Keys, series.Key(""))
	}
	// Lines get their shapes in order, and the forecasts must have those of the chart.
	caption.Keys = append(caption.Keys, view.Key{Label: "series", Color: view.Input})
	f.Caption("series", caption)
	scene := f.Scene("series", axes)
	if sim.drawn {
		scene.Sketch(view.Sketch{Control: "series", Heights: heights, From: 1, To: float64(last), Snap: 0.05})
	}
	if len(values) > 0 {
		start := max(float64(p.held)+0.5, axes.X.Min)
		scene.Add(view.Band(start, axes.X.Max).In(view.Muted).Faded(), rnnPath(values, first).In(view.Input).Sized(1.3),
			view.Text("held out", (start+axes.X.Max)/2, axes.Y.At(0.96)).In(view.Muted))
	}
	return scene
}

// rnnPath joins values that start at the time first. Of a long series it keeps the
// lowest and the highest value of each stretch, and a break if the stretch has a gap.
func rnnPath(values []float64, first int) view.Mark {
	const stretches = 300
	var points []float64
	size := len(values)/stretches + 1
	for start := 0; start < len(values); start += size {
		stretch := values[start:min(start+size, len(values))]
		low, high := view.Extent(stretch)
		kept := []int{slices.Index(stretch, low), slices.Index(stretch, high), slices.IndexFunc(stretch, math.IsNaN)}
		slices.Sort(kept)
		for _, i := range slices.Compact(kept) {
			if i >= 0 {
				points = append(points, float64(first+start+i+1), stretch[i])
			}
		}
	}
	return view.Path(points)
}

// drawForecasts draws the held-out forecasts from the place from on, and rings one.
func (sim *rnnForecast) drawForecasts(scene *view.Scene, from, ringed int) {
	p := sim.problem
	first := p.test.times[from]
	var pass rnn.Pass
	var forecasts []float64
	for i, series := range slices.Backward(rnnErrorChart.Series) {
		forecasts = slices.Repeat([]float64{math.NaN()}, len(p.values)-first)
		for place, time := range p.test.times[from:] {
			if forecasts[time-first] = p.values[time-1]; i < len(sim.trainers) {
				outputs := pass.Forward(sim.trainers[i].Net, p.test.samples[i][from+place:][:1])
				forecasts[time-first] = p.scaling.Undo(outputs[len(outputs)-1])
			}
		}
		path := rnnPath(forecasts, first).In(series.Color).Sized(0.8)
		if series.Dashed {
			path = path.Dashed().Faded().Sized(0.6)
		}
		scene.Add(path)
	}
	time := p.test.times[ringed]
	height := max(scene.Axes.Y.Min, min(forecasts[time-first], scene.Axes.Y.Max))
	scene.Add(
		view.Band(float64(time-p.k)+0.5, float64(time)+0.5).In(view.Input),
		view.Ring(float64(time+1), height).In(view.Positive).Sized(0.6).Dragging(view.Drag{Control: "at", Name: "Ringed forecast", Only: "x", Snap: 1}),
	)
}

func (sim *rnnForecast) drawErrors(f *view.Frame) {
	baseline := sim.problem.lastValueError()
	caption := view.Caption{Alt: "The root mean square error of each forecast on the held-out values, against the update."}
	for i, size := range []float64{sim.errors[0].Last, sim.errors[1].Last, baseline} {
		caption.Keys = append(caption.Keys, rnnErrorChart.Series[i].Key(view.Precise(size, 2)))
	}
	f.Caption("error", caption)
	f.Chart("error", func() view.Chart {
		return view.Chart{Series: []view.Coords{
			stretched(&sim.errors[0], rnnUpdatesInStep), stretched(&sim.errors[1], rnnUpdatesInStep), view.Level(baseline),
		}}
	})
}

// drawWindow unfolds the recurrent network over the k values before one held-out time.
func (sim *rnnForecast) drawWindow(f *view.Frame, s player.Settings, ringed int) {
	p, net := sim.problem, sim.trainers[0].Net
	batch, time := p.test.samples[0][ringed:][:1], p.test.times[ringed]
	var pass rnn.Pass
	pass.Forward(net, batch)
	pass.Backward(net, nn.Squared, batch, s.Int("truncate"))
	o, lit := pass.Output(0, p.k-1)[0], p.k-1
	if chosen := s.Int("t"); chosen >= 1 && chosen <= p.k {
		lit = chosen - 1
	}

	state := view.StripRow{Kind: view.StateRow, Name: "h", Scale: &view.StripScale{Name: "h", Low: -1, High: 1}}
	for t := range p.k {
		state.Values = append(state.Values, pass.At(rnn.Forwards, 0, t).H...)
	}
	sizes := pass.GradientByLag(0)
	slices.Reverse(sizes)
	rows := rnnCellRows(view.Fixed(o, 2), state, view.NumberRow(view.TokenRow, "x", view.Input, batch[0].X, 2), p.k+1)
	f.Strip("window", view.Strip{
		Steps: p.k, First: 1, Axis: "step t", Select: "t", Lit: &lit,
		Rows: append(rows, view.NumberRow(view.BarRow, "gradient", view.Error, sizes, 3)),
	})
	f.Caption("window", view.Caption{Alt: fmt.Sprintf(
		"The network unfolded over the %s before time %d, with its state and the size of its gradient at each step.", view.Count(p.k, "value"), time+1)})

	const mostShown = 5
	h, dots := pass.At(rnn.Forwards, 0, lit).H, ""
	if len(h) > mostShown {
		h, dots = h[:mostShown], `,\ldots`
	}
	f.Formula("formula", sim.narrate(),
		view.Line("State", `\mathbf{h}_{@} = (@`+strings.Repeat(`,\,@`, len(h)-1)+dots+`)`, lit+1, h),
		view.Line("Forecast", `@ + @\,o = \tint{positive}{@} \quad \text{against } \input{@}`,
			view.Fixed(p.scaling.Mean, 2), view.Precise(p.scaling.Deviation, 2), p.scaling.Undo(o), p.values[time]))
}

func (sim *rnnForecast) narrate() view.Sentence {
	recurrent, rival := sim.errors[0].Last, min(sim.errors[1].Last, sim.problem.lastValueError())
	switch {
	case sim.updates() == 0:
		return view.Say("Untrained. The ringed forecast comes from the %s in the green band.", view.Count(sim.problem.k, "value"))
	case sim.problem.k == 1:
		return view.Say("With $k = 1$ the loop is never used, so the two networks are the same.")
	case recurrent < 0.9*rival:
		return view.Say("Memory helps: the error is %s of that of the best forecast without it.", view.Percent(recurrent/rival))
	case recurrent > sim.problem.lastValueError() && sim.problem.drifts():
		return view.Say("The held-out values leave the range that the networks trained on, and the last value beats memory.")
	}
	return view.Say("So far memory gives no clear gain on the held-out values.")
}

// drifts reports whether the held-out values go well beyond the range of the others.
func (p *rnnProblem) drifts() bool {
	low, high := view.Extent(p.values[:p.held])
	least, most := view.Extent(p.values[p.held:])
	return max(low-least, most-high) > (high-low)/5
}
