package lessons

import (
	"fmt"
	"math"
	"slices"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// backpropFoldedNodes is how many nodes stand for a layer that is too wide to draw.
const backpropFoldedNodes = 3

var backpropChart = view.ChartSpec{X: "epoch", Y: "mean E", Series: []view.Series{
	{Name: "error", Color: view.Error}, {Name: "threshold", Color: view.Muted, Dashed: true},
}}

func (sim *backpropSim) Draw(f *view.Frame, s player.Settings) {
	p := sim.picture(s)
	mean := p.clone().meanError()
	p.drawWorking(f, mean)
	p.drawNetwork(f)
	p.drawChain(f)
	if !p.folded() {
		p.drawMatrices(f)
	}
	f.Chart("error", func() view.Chart {
		return view.Chart{Series: []view.Coords{p.Errors.Points(0), view.Level(p.until)}, Log: true}
	})
	key := p.meanText(mean)
	if p.looping {
		key = "" // the working gives it
	}
	f.Caption("error", view.Caption{
		Keys: []view.Key{backpropChart.Series[0].Key(key), backpropChart.Series[1].Key("")},
		Alt:  fmt.Sprintf("The mean error by epoch. It is %s after %s.", p.meanText(mean), view.Count(p.epochs(), "epoch")),
	})
	p.showSettings(f, s)

	f.Measure("error", mean)
	f.Measure("epochs", float64(p.epochs()))
	f.Measure("value", p.present(p.at))
	f.Measure("spread", p.spread())
	f.Measure("delta1", p.delta(1, 1))
	f.Flag("updated", p.Updates > 0 || p.Phase >= p.weightPhase())
	f.Flag("reached", p.Reached)
	f.Flag("hidden_weight", p.selected && p.at.l < p.last() && p.at.i > 0)
	f.Flag("on_slope", p.factor > 0 && p.factors()[p.factor-1].role == backpropSlope)
}

func (p *backpropPicture) epochs() int { return p.Updates / len(p.x) }

// showSettings fills in the controls that the problem decides, and hides those that it overrules.
func (p *backpropPicture) showSettings(f *view.Frame, s player.Settings) {
	f.Values["preset"], f.Values["sizes"] = p.preset, player.Join(p.sizes...)
	if p.preset == "file" {
		if f.Hide("sizes", "x", "t", "start", "activation", "output", "loss", "seed"); s.On("same_rate") {
			f.Hide("rate")
		}
		return
	}
	if f.Hide("same_rate"); p.preset == "xor" {
		f.Hide("x", "t")
	} else {
		f.Values["x"], f.Values["t"] = player.Join(p.x[0]...), player.Join(p.target...)
	}
	if p.preset != "example" && s.Text("start") == "given" {
		f.Values["start"] = "random"
	}
}

// shown returns the nodes to draw in each layer, and the error's. A wide layer keeps
// those on the chain's path, and those that matter most to the error.
func (p *backpropPicture) shown() [][]int {
	var shown [][]int
	for l, size := range p.sizes {
		most := smallMostNodes
		if size > most {
			most = backpropFoldedNodes
		}
		kept, _ := backpropLargest(size, most, func(j int) float64 {
			switch {
			case l == p.at.l && j == p.at.j, l == p.at.l-1 && j == p.at.i:
				return math.Inf(1)
			case l == p.at.l+1:
				return p.carried(l-1, p.at.j, j)
			case l == 0:
				return p.a(0, j)
			default:
				return p.delta(l, j)
			}
		})
		shown = append(shown, kept)
	}
	return append(shown, []int{1})
}

func (p *backpropPicture) drawNetwork(f *view.Frame) {
	shown := p.shown()
	path := p.path(shown)
	diagram := view.Network{Select: "select", SelectEdge: "select"}
	activity := view.Activity{Strongest: 1, Glow: view.Weight}
	for l, nodes := range shown {
		layer := view.Layer{Title: p.title(l, len(nodes)), Plain: l > p.last()}
		var values view.LayerActivity
		for to, j := range nodes {
			glow := path.nodes[[2]int{l, j}]
			node, value, remarks := p.node(l, j, glow)
			node.Number, node.Lit, node.Glow = j, glow != "", glow
			layer.Nodes, values.Values = append(layer.Nodes, node), append(values.Values, value)
			values.Briefs = append(values.Briefs, p.brief(l, j, value))
			values.Remarks = append(values.Remarks, remarks)
			if l == 0 {
				continue
			}
			for from, i := range shown[l-1] {
				at, edges := backpropPlace{l, j, i}, &values.Edges
				glow := path.edges[at]
				if glow != "" {
					edges.Lit, edges.Glows = append(edges.Lit, len(edges.From)), append(edges.Glows, glow)
				}
				weight, label := p.edge(at)
				if p.crowded() && at != p.at && (!p.selected || glow != view.Weight) {
					label = ""
				}
				edges.Add(from, to, weight)
				edges.Labels, activity.Strongest = append(edges.Labels, label), max(activity.Strongest, math.Abs(weight))
			}
		}
		if layer.Plain {
			values.Ink = view.Error
		} else if p.showsGradients() {
			values.Ink = view.Ink
		}
		diagram.Layers, activity.Layers = append(diagram.Layers, layer), append(activity.Layers, values)
	}
	f.Network("network", diagram, func() view.Activity { return activity })
	caption := view.Caption{
		Keys: weightSignKeys(),
		Alt:  fmt.Sprintf("A %s network, whose outputs lead to the error. %s. The chain rule follows %s.", shapeName(p.sizes), f.Label, p.placeName(p.at)),
	}
	switch {
	case p.showsGradients():
		caption.Title = "Edges labelled with gradients"
	case p.Phase >= p.weightPhase():
		caption.Title = "New weights, old values"
	case p.looping && len(p.x) > 1:
		caption.Title = "The network, on one sample"
	case p.crowded() && p.selected:
		caption.Title = "Its strongest paths"
	case p.folded():
		caption.Title = "The neurons that matter most"
	}
	if p.folded() {
		caption.Note = "To follow a weight that is not drawn, type its layer, to and from."
	}
	f.Caption("network", caption)
}

// showsGradients reports whether the edges are labelled with gradients. A selected path needs its weights.
func (p *backpropPicture) showsGradients() bool { return p.Phase == p.gradientPhase() && !p.selected }

func (p *backpropPicture) title(l, shown int) string {
	switch {
	case l > p.last():
		return "error"
	case p.last() > 4 && l == 0:
		return "x"
	case p.last() > 4:
		return player.Join(l)
	case shown < p.sizes[l]:
		return fmt.Sprintf("%d of %d", shown, p.sizes[l])
	case l == 0:
		return "inputs"
	default:
		return activationLabels[p.f(l)]
	}
}

// node returns a node, the number in it and the remarks under it, the most important first.
func (p *backpropPicture) node(l, j int, glow view.Color) (view.Node, string, []view.Remark) {
	if l > p.last() {
		return view.Node{Label: "E", Color: view.Error}, p.foreseen(p.errorPhase(), backpropNumber(p.error)), []view.Remark{}
	}
	letter, color := layerLetter(l, p.last())
	node, remarks := view.Node{Color: color}, []view.Remark{}
	if l == 0 {
		node.Label = view.Indexed(letter, j)
		return node, p.aText(0, j), remarks
	}
	remark := func(symbol, number string, color view.Color) {
		if p.sizes[l] > smallMostNodes { // its position does not say which neuron it is
			symbol = view.Indexed(symbol, j)
		}
		remarks = append(remarks, view.Remark{Text: symbol + " " + number, Color: color})
	}
	onPath := p.selected && glow != ""
	if glow == view.Gold {
		remark("f′", backpropNumber(p.slope(l, j)), view.Gold)
	} else if p.Phase >= p.deltaPhase(l) || onPath && glow == view.Error {
		remark("δ", backpropNumber(p.delta(l, j)), view.Error)
	}
	remark("b", view.Short(p.present(backpropPlace{l, j, 0})), view.Weight)
	if l == p.last() {
		remark("t", view.Short(p.target[j-1]), view.Muted)
	}
	value := p.aText(l, j)
	if p.crowded() || slices.Max(p.sizes) > 4 { // the nodes are then small
		value = view.Fixed(p.a(l, j), 2)
	}
	if !onPath {
		value = p.from(l, value)
	}
	return node, value, remarks
}

// brief returns a neuron's value to two decimals, unless the value is still to be found.
func (p *backpropPicture) brief(l, j int, value string) string {
	if l == 0 || l > p.last() || value != p.aText(l, j) {
		return value
	}
	return view.Fixed(p.a(l, j), 2)
}

func (p *backpropPicture) edge(at backpropPlace) (weight float64, label string) {
	switch {
	case at.l > p.last() && p.plainOutput() && !p.looping && (p.selected || p.Phase >= p.errorPhase()):
		return 0, backpropNumber(p.miss(at.i))
	case at.l > p.last():
		return 0, ""
	case p.showsGradients():
		return p.weight(at), backpropNumber(p.gradient(at))
	default:
		return p.present(at), view.Short(p.present(at))
	}
}

// drawMatrices gives each layer a line: its parameters, which can be typed in, and what the update makes of them.
func (p *backpropPicture) drawMatrices(f *view.Frame) {
	matrices := view.Matrices{Focus: new(p.at.l - 1)}
	if !p.selected {
		matrices.Focus = new(0)
	}
	for l := 1; l <= p.last(); l++ {
		// first is 1 for a matrix with a column for each weight, and 0 for a vector.
		matrix := func(name string, color view.Color, first int, text func(backpropPlace) string) view.Matrix {
			return view.NewMatrix(name, color, p.sizes[l], max(1, first*p.sizes[l-1]), func(row, column int) view.Cell {
				at := backpropPlace{l, row + 1, first + column}
				return view.Cell{Text: text(at), Pick: view.Pick{Control: "select", Value: at.String(), Lit: p.selected && at == p.at}}
			})
		}
		typed := func(name string, first int) view.Matrix {
			m := matrix(name, view.Weight, first, func(at backpropPlace) string { return view.Short(p.weight(at)) })
			for n := range m.Cells {
				before := []float64{float64(l), float64(n/m.Columns + 1), float64(n%m.Columns + first)}
				m.Cells[n].Entry = &view.Entry{Control: "weight", Before: before, Reach: smallReach}
			}
			return m
		}
		gradient := func(at backpropPlace) string { return p.from(p.gradientPhase(), backpropFine(p.gradient(at))) }
		delta := func(at backpropPlace) string { return p.from(p.deltaPhase(l), backpropFine(p.delta(l, at.j))) }
		updated := func(at backpropPlace) string { return p.from(p.updatePhase(at), view.Fixed(p.updated(at), 6)) }
		w, b := view.Indexed("W", l), view.Indexed("b", l)
		line := []view.Matrix{typed(w, 1), typed(b, 0)}
		if p.Phase >= p.weightPhase() {
			line = append(line, matrix("new "+w, view.Weight, 1, updated).After("→"), matrix("new "+b, view.Weight, 0, updated))
		} else if !p.looping {
			line = append(line, matrix("∂E/∂"+w, view.Ink, 1, gradient).After("→"), matrix(view.Indexed("δ", l), view.Error, 0, delta))
		}
		matrices.Lines = append(matrices.Lines, line)
	}
	f.Matrices("matrices", matrices)
	f.Caption("matrices", view.Caption{Alt: "The weights and biases of each layer, their gradients and their new values."})
}
