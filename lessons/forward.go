package lessons

import (
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// forwardSeed gives a network in which exactly one ReLU is silent at the default input.
const forwardSeed = 262

var forwardStage = &player.Stage{
	Slug: "forward", Pace: 0.8, New: newForwardSim,
	Panels: []view.Panel{
		{ID: "network", Title: "The network", Kind: view.NetworkView, Large: true},
		{ID: "terms", Title: "One neuron", Kind: view.FormulaView, Beside: true},
		{ID: "matrices", Title: "As matrices", Kind: view.MatrixView},
	},
	Controls: []player.Control{
		{
			Name: "x", Label: "Inputs x", Help: "The inputs. Any that are missing are 0, and any left over are ignored.",
			Kind: player.Numbers, Effect: player.Display, Default: "1,2",
			Range: between(-smallReach, smallReach), MinCount: 1, MaxCount: smallMostNodes,
		},
		{
			Name: "sizes", Label: "Layer sizes", Help: "The number of inputs, and then of neurons in each layer.",
			Kind: player.Numbers, Default: "2,4,3", Range: whole(1, smallMostNodes), MinCount: 2, MaxCount: smallMostLayers,
		},
		{
			Name: "by", Label: "Compute", Help: "How much of the network one step computes.", Kind: player.Choice, Widget: player.Chips,
			Default: "neuron", Options: options("neuron", "by neuron", "layer", "by layer", "all", "at once"),
		},
		{
			Name: "activation", Label: "Hidden f", Help: "The activation of the hidden layers.", Kind: player.Choice, Widget: player.Chips,
			Effect: player.Display, Default: "relu", Options: activationOptions(nn.ReLU, nn.Sigmoid, nn.Tanh, nn.Linear),
		},
		{
			Name: "output", Label: "Output f", Help: "The activation of the last layer.", Kind: player.Choice, Widget: player.Chips,
			Effect: player.Display, Default: "sigmoid", Options: activationOptions(nn.Sigmoid, nn.Softmax, nn.Linear),
		},
		seedControl(forwardSeed),
		{
			Name: "select", Kind: player.Numbers, Effect: player.Display, Widget: player.Unseen,
			Help: "What is selected: a layer (0 for the inputs) and a place in it, from 0. " +
				"A third number picks one of that neuron's weights, or, after the last, its bias.",
			Range: whole(0, smallMostNodes), MaxCount: 3,
		},
		typedWeightControl("sizes", "seed"),
	},
}

// forwardSim uncovers a forward pass, a neuron or a layer at each step.
type forwardSim struct {
	net     *mlp.Network // never changed, so clones share it
	byLayer bool
	known   int // neurons computed so far, counted through the layers
}

func newForwardSim(s player.Settings) (player.Sim, error) {
	sizes := s.Ints("sizes")
	last := len(sizes) - 1
	sim := &forwardSim{net: mlp.New(sizes[0], sizes[1:last], sizes[last], nn.Linear, nn.Linear), byLayer: s.Text("by") == "layer"}
	initializeInTenths(sim.net, s.Seed())
	if s.Text("by") == "all" {
		sim.known = sim.neurons()
	}
	return sim, nil
}

// before returns the number of neurons in the layers before layer l. The inputs are layer 0.
func (sim *forwardSim) before(l int) int {
	count := 0
	for _, layer := range sim.net.Layers[:l-1] {
		count += layer.Outputs
	}
	return count
}

func (sim *forwardSim) neurons() int { return sim.before(len(sim.net.Layers) + 1) }

// place returns the layer of the nth neuron, counting from 0, and its place there.
func (sim *forwardSim) place(n int) (l, j int) {
	for l = 1; n >= sim.net.Layers[l-1].Outputs; l++ {
		n -= sim.net.Layers[l-1].Outputs
	}
	return l, n
}

func (sim *forwardSim) Step(player.Settings, func()) player.Outcome {
	l, _ := sim.place(sim.known)
	if sim.known++; sim.byLayer {
		sim.known = sim.before(l + 1)
	}
	return player.Ordinary
}

func (sim *forwardSim) Apply(_ string, numbers []float64) error {
	if err := checkTypedWeight(sim.net, numbers, 0); err != nil {
		return err
	}
	sim.net = sim.net.Clone()
	*forwardParameter(sim.net, int(numbers[0]), int(numbers[1]), int(numbers[2])) = numbers[3]
	return nil
}

func (sim *forwardSim) Done() bool        { return sim.known == sim.neurons() }
func (sim *forwardSim) Clone() player.Sim { return new(*sim) }
func (sim *forwardSim) Cost() player.Cost { return player.Cost{} }
func (sim *forwardSim) Save() any         { return sim.known }

func (sim *forwardSim) Restore(decode func(any) error) error {
	if err := decode(&sim.known); err != nil {
		return err
	}
	return whole(0, float64(sim.neurons())).Check("its count of neurons", float64(sim.known))
}
