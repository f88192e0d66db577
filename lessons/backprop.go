package lessons

import (
	"errors"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	backpropSeed   = 1
	backpropEpochs = 100 // in the longest kind of step
)

var backpropStage = &player.Stage{
	Slug: "backprop", Pace: 0.8, New: newBackpropSim, Worksheet: backpropWorksheet,
	Panels: []view.Panel{
		{ID: "network", Title: "The network", Kind: view.NetworkView, Large: true},
		{ID: "working", Title: "This step", Kind: view.FormulaView, Beside: true},
		{ID: "chain", Title: "The chain rule", Kind: view.FormulaView},
		{ID: "matrices", Title: "As matrices: select an edge to find its cell", Kind: view.MatrixView},
		{ID: "error", Title: "Mean error", Kind: view.ChartView, Beside: true, Chart: &backpropChart},
	},
	Controls: []player.Control{
		{
			Name: "preset", Label: "Problem", Help: "The network and its samples. With another seed, the worked example becomes a practice problem.",
			Kind: player.Choice, Widget: player.Chips, Default: "example",
			Options: options("example", "worked example", "practice", "practice", "xor", "XOR"),
			Clears:  []string{player.FileSetting, "sizes", "x", "t", "start", "activation", "output", "loss", "seed", "select"},
		},
		{
			Name: "select", Label: "Weight (layer, to, from)", Kind: player.Numbers, Effect: player.Display, Range: whole(0, limits.FileWidth), MaxCount: 4,
			Help: "The selected weight: its layer, its neuron and what it comes from, all counted from 1. " +
				"Without the third number, or with 0, it is the bias. A fourth picks one factor of the chain rule.",
		},
		{
			Name: "by", Label: "Step by", Help: "How much one step does.", Kind: player.Choice, Widget: player.Chips, Effect: player.Live,
			Default: "phase", Options: options("phase", "phase", "sample", "sample", "epochs", view.Count(backpropEpochs, "epoch")),
		},
		{
			Name: "same_rate", Label: "Keep the run's rate", Help: "A sample that came from a run learns at that run's rate. Switch this off to choose another.",
			Kind: player.Toggle, Effect: player.Live, Default: "on",
		},
		rateControl(0.5, 0.01, 10),
		{
			Name: "sizes", Label: "Sizes", Help: "The number of inputs, and then of neurons in each layer, if not the problem's own. XOR keeps 2 inputs and 1 output.",
			Kind: player.Numbers, Range: whole(1, smallMostNodes), MaxCount: smallMostLayers,
		},
		backpropSampleControl("x", "Inputs x", "inputs"),
		backpropSampleControl("t", "Targets t", "targets"),
		{
			Name: "start", Label: "Start", Help: "The starting weights and biases.", Kind: player.Choice, Widget: player.Chips,
			Default: "given", Options: options("given", "as given", "random", "small random", "ones", "all 1", "zeros", "all 0"),
		},
		{
			Name: "activation", Label: "Hidden f", Help: "The activation of the hidden layers.", Kind: player.Choice,
			Default: "sigmoid", Options: activationOptions(nn.Trainable...),
		},
		{
			Name: "output", Label: "Output f", Help: "The activation of the last layer.", Kind: player.Choice, Clears: []string{"loss"},
			Default: "sigmoid", Options: activationOptions(nn.Sigmoid, nn.Softmax, nn.Tanh, nn.ReLU, nn.Linear),
		},
		{
			Name: "loss", Label: "Loss", Help: "The measure of error. Cross-entropy needs a sigmoid or softmax output.", Kind: player.Choice,
			Default: "squared", Options: options(string(nn.Squared), "squared error", string(nn.CrossEntropy), "cross-entropy"),
		},
		{Name: "until", Label: "Stop under", Help: "The run ends after an epoch that leaves the mean error under this.", Default: "0.001", Range: between(0, 1)},
		seedControl(backpropSeed),
		typedWeightControl("preset", "sizes", "start", "seed"),
		{
			Name: player.FileSetting, Kind: player.Attachment, Widget: player.Unseen,
			Help: "A run file with one sample and a network's weights, which takes the place of the problem.",
		},
	},
}

func backpropSampleControl(name, label, noun string) player.Control {
	return player.Control{
		Name: name, Label: label, Help: "The " + noun + ", if not the problem's own. Any that are missing are 0. XOR ignores them.",
		Kind: player.Numbers, Range: between(-smallReach, smallReach), MaxCount: smallMostNodes,
	}
}

// backpropSim trains on one sample at a time, and uncovers each update a phase at a time.
// The network holds the parameters from before the update on show, which is made
// when its last phase is left. So a typed weight or a new rate shows its effect at once.
type backpropSim struct {
	*backpropProblem
	backpropState
	trainer *mlp.Trainer
	pass    mlp.Pass
	until   float64
}

type backpropState struct {
	Phase   int            `json:"phase"`
	Updates int            `json:"updates"`
	Reached bool           `json:"reached"` // the error is under the threshold
	Errors  player.History `json:"errors"`  // at the start, and after each epoch
}

func newBackpropSim(s player.Settings) (player.Sim, error) {
	problem, net, err := backpropProblemOf(s)
	if err != nil {
		return nil, err
	}
	sim := &backpropSim{backpropProblem: problem, trainer: &mlp.Trainer{Net: net, Loss: problem.loss}, until: s.Number("until")}
	if !sim.bounded() {
		return nil, errors.New("this network's numbers are too large to follow: it has diverged")
	}
	sim.Errors.Add(sim.meanError())
	return sim, nil
}

// The phases of one update, in order. Phase 0 presents the sample, and phase l computes layer l.

func (sim *backpropSim) last() int            { return len(sim.trainer.Net.Layers) }
func (sim *backpropSim) errorPhase() int      { return sim.last() + 1 }
func (sim *backpropSim) deltaPhase(l int) int { return 2*sim.last() + 2 - l }
func (sim *backpropSim) gradientPhase() int   { return 2*sim.last() + 2 }
func (sim *backpropSim) weightPhase() int     { return 2*sim.last() + 3 }
func (sim *backpropSim) biasPhase() int       { return 2*sim.last() + 4 }

func (sim *backpropSim) sample() (x, t []float64) {
	n := sim.Updates % len(sim.x)
	return sim.x[n], sim.t[n]
}

func (sim *backpropSim) Step(s player.Settings, yield func()) player.Outcome {
	by, outcome := s.Text("by"), player.Ordinary
	switch {
	case by == "epochs":
		for range backpropEpochs*len(sim.x) - sim.Updates%len(sim.x) {
			if sim.update(s); sim.Reached {
				break
			}
			yield()
		}
		sim.Phase, outcome = sim.errorPhase(), player.Quiet // there is no working to read, so play may hurry
	case sim.Phase == sim.biasPhase():
		sim.update(s)
		sim.Phase = 0
	default:
		sim.Phase++
	}
	if by == "sample" {
		sim.Phase = sim.biasPhase()
	}
	if sim.Reached {
		sim.Phase = sim.errorPhase()
	}
	if !sim.bounded() {
		return player.Diverged
	}
	return outcome
}

// train lets the trainer make the present sample's update.
func (sim *backpropSim) train(s player.Settings) {
	sim.trainer.Optimizer.Rate = sim.rateUnder(s)
	sim.trainer.Epoch(sim.sample())
}

func (sim *backpropSim) update(s player.Settings) {
	sim.train(s)
	if sim.Updates++; sim.Updates%len(sim.x) == 0 {
		sim.Errors.Add(sim.meanError())
		sim.Reached = sim.Errors.Last < sim.until
	}
}

func (sim *backpropSim) errorOn(x, t []float64) float64 {
	sim.pass.Forward(sim.trainer.Net, x)
	return sim.pass.Loss(sim.trainer.Net, sim.loss, t)
}

func (sim *backpropSim) meanError() float64 {
	sum := 0.0
	for n, x := range sim.x {
		sum += sim.errorOn(x, sim.t[n])
	}
	return sum / float64(len(sim.x))
}

// propagate takes the present sample forward and back, and returns its error.
func (sim *backpropSim) propagate() float64 {
	x, t := sim.sample()
	e := sim.errorOn(x, t)
	sim.pass.Backward(sim.trainer.Net, sim.loss, t)
	return e
}

func (sim *backpropSim) bounded() bool {
	sound := nn.Bounded(sim.propagate(), sim.Errors.Last) && nn.Bounded(sim.trainer.Net.Params...) && nn.Bounded(sim.pass.Grads...)
	for _, values := range sim.pass.Layers {
		sound = sound && nn.Bounded(values.Z...)
	}
	return sound
}

func (sim *backpropSim) Apply(_ string, numbers []float64) error {
	net := sim.trainer.Net
	if err := checkTypedWeight(net, numbers, 1); err != nil {
		return err
	}
	*backpropPlace{int(numbers[0]), int(numbers[1]), int(numbers[2])}.in(net, net.Params) = numbers[3]
	sim.Reached = false
	if sim.Updates == 0 {
		sim.Errors = player.History{}
		sim.Errors.Add(sim.meanError())
	}
	return nil
}

func (sim *backpropSim) Done() bool        { return sim.Reached }
func (sim *backpropSim) Clone() player.Sim { return sim.clone() }

func (sim *backpropSim) clone() *backpropSim {
	clone := *sim
	clone.trainer, clone.pass, clone.Errors = sim.trainer.Clone(), mlp.Pass{}, sim.Errors.Clone()
	return &clone
}

// Cost is that of the longest kind of step, which may be chosen at any time.
func (sim *backpropSim) Cost() player.Cost {
	params := len(sim.trainer.Net.Params)
	return player.Cost{Step: time.Duration(backpropEpochs * len(sim.x) * (400 + 6*params)), Bytes: 4096 + 8*params}
}

type backpropSnapshot struct {
	backpropState
	Params []float64 `json:"params"`
}

func (sim *backpropSim) Save() any {
	return backpropSnapshot{sim.backpropState, sim.trainer.Net.Params}
}

func (sim *backpropSim) Restore(decode func(any) error) error {
	var saved backpropSnapshot
	if err := decode(&saved); err != nil {
		return err
	}
	sim.backpropState = saved.backpropState
	if err := errors.Join(
		whole(0, float64(sim.biasPhase())).Check("its phase", float64(sim.Phase)),
		whole(0, 1e15).Check("its count of updates", float64(sim.Updates)),
		sim.Errors.Check(1+sim.Updates/len(sim.x)),
		restoreNumbers(sim.trainer.Net.Params, saved.Params),
	); err != nil {
		return err
	}
	if !sim.bounded() {
		return errors.New("its network has diverged")
	}
	return nil
}
