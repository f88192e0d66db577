package lessons

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

func (sim *forwardSim) Draw(f *view.Frame, s player.Settings) {
	p := sim.picture(s)
	f.Label = fmt.Sprintf("%d of %s computed", p.known, view.Count(p.neurons(), "neuron"))
	p.drawNetwork(f)
	p.drawMatrices(f)
	f.Caption("terms", view.Caption{Title: fmt.Sprintf("Layer %d, neuron %d", p.layer, p.neuron+1)})
	f.Formula("terms", p.narrate(), p.terms()...)

	f.Measure("known", float64(p.known))
	f.Measure("parameters", float64(len(p.net.Params)))
	// A goal may name any output, whatever the size of the network.
	outputs := make([]float64, smallMostNodes)
	copy(outputs, p.values(p.last()))
	for k, o := range outputs {
		f.Measure("o"+player.Join(k+1), o)
	}
	silent := slices.DeleteFunc(slices.Clone(p.values(1)), func(a float64) bool { return a != 0 })
	f.Measure("silent", float64(len(silent)))
}

func (p *forwardPicture) drawNetwork(f *view.Frame) {
	diagram := view.Network{Select: "select", SelectEdge: "select", SelectInputs: true, Shape: "sizes"}
	if p.last() > 1 {
		diagram.Shallower = new(player.Join(slices.Delete(slices.Clone(p.sizes), p.last()-1, p.last())...))
	}
	if len(p.sizes) < smallMostLayers {
		diagram.Deeper = new(player.Join(slices.Insert(slices.Clone(p.sizes), p.last(), p.sizes[p.last()-1])...))
	}
	activity := view.Activity{Strongest: 1, Glow: view.Weight}
	for l := range p.sizes {
		layer, values := p.column(l)
		diagram.Layers, activity.Layers = append(diagram.Layers, layer), append(activity.Layers, values)
		low, high := view.Extent(values.Edges.Weights)
		activity.Strongest = max(activity.Strongest, -low, high)
	}
	f.Network("network", diagram, func() view.Activity { return activity })
	f.Caption("network", view.Caption{
		Keys: weightSignKeys(),
		Alt: fmt.Sprintf("A %s network, with %s. Its inputs are %s, and its outputs are %s.", shapeName(p.sizes), f.Label,
			strings.Join(activity.Layers[0].Values, ", "), strings.Join(activity.Layers[p.last()].Values, ", ")),
	})
}

// column returns one layer of the diagram, with the edges that enter it.
func (p *forwardPicture) column(l int) (view.Layer, view.LayerActivity) {
	layer := view.Layer{Title: view.Count(p.sizes[0], "input"), Narrower: resized(p.sizes, l, -1)}
	if p.sizes[l] < smallMostNodes {
		layer.Wider = resized(p.sizes, l, +1)
	}
	var values view.LayerActivity
	letter, color := layerLetter(l, p.last())
	for j := range p.sizes[l] {
		node := view.Node{Color: color, Lit: p.nodeLit(l, j)}
		values.Values = append(values.Values, p.a(l, j))
		if l == 0 {
			node.Label = view.Indexed(letter, j+1)
		} else {
			inputs, edges := p.sizes[l-1], &values.Edges
			layer.Title = fmt.Sprintf("%d %s", p.sizes[l], activationLabels[p.net.Layers[l-1].F])
			node.Lit = p.parameterLit(l, j, inputs) // a bias has no edge, so it lights its neuron
			values.Notes = append(values.Notes, "b "+p.parameter(l, j, inputs))
			for i := range inputs {
				if p.parameterLit(l, j, i) {
					edges.Lit = append(edges.Lit, len(edges.From))
				}
				edges.Add(i, j, *forwardParameter(p.net, l, j, i))
				edges.Labels = append(edges.Labels, p.parameter(l, j, i))
			}
		}
		layer.Nodes = append(layer.Nodes, node)
	}
	return layer, values
}

func (p *forwardPicture) pickNode(l, j int) view.Pick {
	return view.Pick{Control: "select", Value: player.Join(l, j), Lit: p.nodeLit(l, j)}
}

func (p *forwardPicture) pickParameter(l, j, i int) view.Pick {
	return view.Pick{Control: "select", Value: player.Join(l, j, i), Lit: p.parameterLit(l, j, i)}
}

func (p *forwardPicture) drawMatrices(f *view.Frame) {
	caption := view.Caption{Alt: "Each layer as z = W x + b, with the numbers of the network."}
	matrices := view.Matrices{Focus: new(p.layer - 1)}
	for l := 1; l <= p.last(); l++ {
		matrices.Lines = append(matrices.Lines, p.equation(l))
	}
	if p.last() > 2 {
		caption.Title = "As matrices: select a neuron to see its layer"
	}
	f.Matrices("matrices", matrices)
	f.Caption("matrices", caption)
}

// equation returns W x + b = z → a for one layer.
func (p *forwardPicture) equation(l int) []view.Matrix {
	inputs, outputs := p.sizes[l-1], p.sizes[l]
	parameter := func(j, i int) view.Cell {
		return view.Cell{
			Text: p.parameter(l, j, i), Pick: p.pickParameter(l, j, i),
			Entry: &view.Entry{Control: "weight", Before: []float64{float64(l), float64(j), float64(i)}, Reach: smallReach},
		}
	}
	received := p.vector(l - 1)
	for i := range received.Cells {
		// What a lit weight multiplies is lit with it.
		for j := range outputs {
			received.Cells[i].Pick.Lit = received.Cells[i].Pick.Lit || p.parameterLit(l, j, i)
		}
	}
	return []view.Matrix{
		view.NewMatrix(view.Indexed("W", l), view.Weight, outputs, inputs, parameter),
		received,
		view.NewMatrix(view.Indexed("b", l), view.Weight, outputs, 1, func(j, _ int) view.Cell { return parameter(j, inputs) }).After("+"),
		view.NewMatrix(view.Indexed("z", l), view.Ink, outputs, 1, func(j, _ int) view.Cell {
			return view.Cell{Text: p.z(l, j), Pick: p.pickNode(l, j)}
		}).After("="),
		p.vector(l).Through(activationLabels[p.net.Layers[l-1].F]),
	}
}

// vector returns the values of a layer. Those of layer 0 can be typed in.
func (p *forwardPicture) vector(l int) view.Matrix {
	name, color := layerLetter(l, p.last())
	if name == "a" {
		name = view.Indexed(name, l)
	}
	return view.NewMatrix(name, color, p.sizes[l], 1, func(j, _ int) view.Cell {
		cell := view.Cell{Text: p.a(l, j), Pick: p.pickNode(l, j)}
		if l == 0 {
			cell.Entry = &view.Entry{Control: "x", Before: p.values(0)[:j], After: p.values(0)[j+1:], Reach: smallReach}
		}
		return cell
	})
}

// terms writes out the sum of one neuron, a term to a row.
func (p *forwardPicture) terms() []view.Row {
	l, j, inputs := p.layer, p.neuron, p.sizes[p.layer-1]
	letter, color := layerLetter(l-1, p.last())
	// Every term belongs to this neuron, so lighting them all with it would say nothing.
	pick := func(i int) view.Pick {
		term := p.pickParameter(l, j, i)
		term.Lit = term.Lit && !p.nodeLit(l, j)
		return term
	}
	var rows []view.Row
	for i := range inputs {
		tex := fmt.Sprintf(`\term{\weight{w_{%d%d}}\,%s = \weight{@}\cdot%s = @}`,
			j+1, i+1, view.Tint(fmt.Sprintf("%s_%d", letter, i+1), color), view.Tint("@", color))
		product := forwardNumber(*forwardParameter(p.net, l, j, i)*p.values(l - 1)[i], p.summed(l, j))
		rows = append(rows, view.Line("", tex, p.parameter(l, j, i), view.Factor(p.a(l-1, i)), product).Picking(pick(i)))
	}
	rows[0].Label = "Terms"

	f := p.net.Layers[l-1].F
	applied := fmt.Sprintf(`%s(z_%d)`, activationTeX(f), j+1)
	if f == nn.Softmax {
		applied = fmt.Sprintf(`%s_%d(\mathbf{z})`, activationTeX(f), j+1)
	}
	letter, color = layerLetter(l, p.last())
	// In a deeper hidden layer the letter a already stands for what the neuron receives.
	if l == 1 || l == p.last() {
		applied = view.Tint(fmt.Sprintf("%s_%d", letter, j+1), color) + " = " + applied
	}
	return append(rows,
		view.Line("Bias", fmt.Sprintf(`\term{\weight{b_%d} = \weight{@}}`, j+1), p.parameter(l, j, inputs)).Picking(pick(inputs)),
		view.Line("Sum", fmt.Sprintf(`\term{z_%d = @}`, j+1), p.z(l, j)).Picking(p.pickNode(l, j)),
		view.Line("Gives", `\term{`+applied+` = `+view.Tint("@", color)+`}`, p.a(l, j)).Picking(p.pickNode(l, j)))
}

func (p *forwardPicture) narrate() view.Sentence {
	l, j := p.layer, p.neuron
	matrix := view.Indexed("W", l)
	switch {
	case len(p.selected) == 3 && p.selected[2] == p.sizes[l-1]:
		return view.Say("Row %d of %s is the bias of neuron %d. It is added as it is.", j+1, view.Indexed("b", l), j+1)
	case len(p.selected) == 3:
		return view.Say("Row %d, column %d of %s is the weight into neuron %[1]d from %[4]s.", j+1, p.selected[2]+1, matrix, p.source(l, p.selected[2]))
	case len(p.selected) == 2 && p.selected[0] == 0:
		return view.Say("Column %d of %s holds every weight that leaves input %[1]d.", p.selected[1]+1, matrix)
	case p.known == 0:
		return view.Say("Only the inputs are known so far. Layer 1 needs nothing else.")
	case !p.summed(l, j):
		return view.Say("The pass has not reached this neuron yet.")
	case !p.activated(l, j):
		return view.Say("Softmax needs every sum of the layer, so this output must wait.")
	case p.selected == nil && p.byLayer:
		return view.Say("%s is %d×%d, so it turns %s into %s.", matrix, p.sizes[l], p.sizes[l-1],
			view.Count(p.sizes[l-1], "number"), view.Count(p.sizes[l], "sum"))
	}
	said := view.Say("This neuron is row %d of %s.", j+1, matrix)
	if p.net.Layers[l-1].F == nn.ReLU && p.values(l)[j] == 0 {
		return said.Then(view.Say("Its sum is not positive, so ReLU gives 0."))
	}
	if p.selected == nil && p.Done() {
		return said.Then(view.Say("The pass is complete. It used %s.", view.Count(len(p.net.Params), "parameter")))
	}
	return said
}

// source names the node from which weight i of layer l comes.
func (p *forwardPicture) source(l, i int) string {
	if l == 1 {
		return fmt.Sprintf("input %d", i+1)
	}
	return fmt.Sprintf("neuron %d of layer %d", i+1, l-1)
}
