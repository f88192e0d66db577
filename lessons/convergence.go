package lessons

import (
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// convergenceSeed gives clusters on which the mistakes come near enough to the bound for one picture to show both.
const convergenceSeed = 2958

var (
	convergenceMistakesChart = view.ChartSpec{X: "points visited", Y: "mistakes", WholeY: true, Series: []view.Series{
		{Name: "mistakes", Color: view.Error}, {Name: "bound", Color: view.Ink, Dashed: true},
	}}
	convergenceWrongChart = view.ChartSpec{X: "updates", Y: "points wrong", WholeY: true, Series: []view.Series{
		{Name: "latest", Color: view.Error}, {Name: "pocket", Color: view.Cyan},
	}}
)

var convergenceStage = &player.Stage{
	Slug: "convergence", Model: "perceptron", Pace: 2, Skip: "Next mistake", New: newConvergenceSim,
	ControlsIn: view.Main,
	Panels: []view.Panel{
		{ID: "plane", Title: "The points", Kind: view.PlaneView},
		{ID: "space", Title: "The lifted points", Kind: view.SpaceView},
		{ID: "bound", Title: "Margin and bound", Kind: view.FormulaView, Column: view.Side},
		{ID: "proof", Title: "The two inequalities", Kind: view.FormulaView, Column: view.Side},
		{ID: "mistakes", Title: "So far", Kind: view.ChartView, Column: view.Side, Chart: &convergenceMistakesChart},
		{ID: "squeeze", Title: "The squeeze", Kind: view.PlaneView, Column: view.Side},
		{ID: "weights", Title: "Weight space", Kind: view.PlaneView, Column: view.Side},
		{ID: "wrong", Title: "Points wrong", Kind: view.ChartView, Column: view.Side, Chart: &convergenceWrongChart},
		{ID: "below", Title: "Back in the plane", Kind: view.PlaneView, Column: view.Side},
	},
	Table: player.TableOfClasses,
	Controls: slices.Concat(neuronDataControls(), []player.Control{
		{
			Name: "rate", Label: "Rate η", Help: "The learning rate. The bound needs one rate throughout, so a change starts again.",
			Widget: player.Slider, Default: "1", Range: between(1e-6, 16), Stops: []float64{0.125, 0.25, 0.5, 1, 2, 4, 8, 16},
		},
		{Name: "pocket", Label: "Keep the best in a pocket", Help: "Remember the weights that got the fewest points wrong.", Kind: player.Toggle, Default: "off"},
		{Name: "lift", Label: "Lift by x₁x₂", Help: "Add the product of the first two inputs as one more input.", Kind: player.Toggle, Default: "off"},
		countControl,
		pointsShuffleControl,
		seedControl(convergenceSeed),
	}, pointGestures()),
}

// convergenceSim runs Rosenblatt's rule from zero weights, beside what Novikoff's theorem says of it.
type convergenceSim struct {
	points           *points
	lifted, pocketed bool
	// samples are what the neuron sees, lifted or not, and verdict is on them.
	samples []perceptron.Sample
	verdict func() perceptron.Verdict

	trainer *perceptron.Trainer
	convergenceRecord
}

// convergenceRecord is what the lesson keeps beside the trainer. v stands for (w, b).
type convergenceRecord struct {
	Totals player.History `json:"totals"` // of the mistakes, at each step
	// These have a value at the start and one for each update.
	Along  player.History `json:"along"`  // v·u, where u is the widest-margin plane
	Length player.History `json:"length"` // ‖v‖
	Wrong  player.History `json:"wrong"`  // points misclassified
	Kept   player.History `json:"kept"`   // points that the pocket misclassifies
	Trail  weightTrail    `json:"trail"`

	Pocket perceptron.Pocket `json:"pocket"`
	Missed int               `json:"missed"` // the sample that the last step got wrong, or −1

	// Mark is the neuron after 0, 1, 2, 4, 8… epochs, and MarkedAt its mistakes by then.
	// If a later epoch ends on it, the run is in a loop of Cycle updates (Brent's method).
	Mark     perceptron.Neuron `json:"mark"`
	MarkedAt int               `json:"marked_at"`
	Cycle    int               `json:"cycle"`
}

func newConvergenceSim(s player.Settings) (player.Sim, error) {
	p, err := newPoints(s, 2)
	if err != nil {
		return nil, err
	}
	sim := &convergenceSim{lifted: s.On("lift"), pocketed: s.On("pocket")}
	sim.begin(p, perceptron.Rule{Rate: s.Number("rate")}, nn.Order{Shuffle: s.On("shuffle"), Seed: s.Seed()})
	return sim, nil
}

// begin starts from zero weights, as the bound requires.
func (sim *convergenceSim) begin(p *points, rule perceptron.Rule, order nn.Order) {
	sim.points, sim.samples, sim.verdict = p, p.samples, p.verdict
	zero := perceptron.Neuron{W: make([]float64, p.inputs())}
	if sim.lifted {
		lifted := make([]perceptron.Sample, len(p.samples))
		for i, s := range p.samples {
			lifted[i] = perceptron.Sample{X: append(slices.Clip(s.X), s.X[0]*s.X[min(1, len(s.X)-1)]), Class: s.Class}
		}
		sim.samples, zero.W = lifted, append(zero.W, 0)
		sim.verdict = sync.OnceValue(func() perceptron.Verdict { return perceptron.Separate(lifted) })
	}
	sim.trainer = &perceptron.Trainer{Neuron: zero, Rule: rule, Order: order}
	sim.convergenceRecord = convergenceRecord{Pocket: perceptron.NewPocket(zero, sim.samples), Missed: -1, Mark: zero.Clone()}
	sim.Totals.Add(0)
	sim.record()
}

// bounded reports whether the theorem applies: there are points, and they are separable.
func (sim *convergenceSim) bounded() bool { return len(sim.samples) > 0 && sim.verdict().Separable }

// record notes the weights that an update has made.
func (sim *convergenceSim) record() {
	n, along := sim.trainer.Neuron, 0.0
	if sim.bounded() {
		u := sim.verdict().Plane
		along = nn.Dot(n.W, u.W) + n.B*u.B
	}
	sim.Along.Add(along)
	sim.Length.Add(math.Hypot(nn.Norm(n.W), n.B))
	sim.Wrong.Add(float64(sim.Pocket.Offer(n, sim.samples)))
	sim.Kept.Add(float64(sim.Pocket.Wrong))
	sim.Trail.add(n, 0)
}

func (sim *convergenceSim) Step(player.Settings, func()) player.Outcome {
	t, outcome := sim.trainer, player.Quiet
	next := t.Next(sim.samples)
	if sim.Missed = -1; t.Step(sim.samples) != 0 {
		sim.Missed, outcome = next, player.Notable
		sim.record()
	}
	sim.Totals.Add(float64(t.Mistakes))
	if t.Seen == 0 {
		sim.watchForCycle()
	}
	return outcome
}

// watchForCycle is called when an epoch ends. Only in a fixed order do the same weights lead to the same steps.
func (sim *convergenceSim) watchForCycle() {
	switch t := sim.trainer; {
	case t.Order.Shuffle || sim.Cycle > 0:
	case t.Neuron.B == sim.Mark.B && slices.Equal(t.Neuron.W, sim.Mark.W):
		sim.Cycle = t.Mistakes - sim.MarkedAt
	case t.Epochs&(t.Epochs-1) == 0:
		copy(sim.Mark.W, t.Neuron.W)
		sim.Mark.B, sim.MarkedAt = t.Neuron.B, t.Mistakes
	}
}

func (sim *convergenceSim) Done() bool { return sim.trainer.Converged || len(sim.samples) == 0 }

// Apply edits the points. They then have another margin, so the count starts again.
func (sim *convergenceSim) Apply(gesture string, numbers []float64) error {
	edited, err := sim.points.edit(gesture, numbers)
	if err == nil {
		sim.begin(edited, sim.trainer.Rule, sim.trainer.Order.Clone())
	}
	return err
}

func (sim *convergenceSim) Clone() player.Sim {
	c := *sim
	c.trainer, c.Pocket, c.Mark, c.Trail = sim.trainer.Clone(), sim.Pocket.Clone(), sim.Mark.Clone(), sim.Trail.clone()
	c.Totals, c.Along, c.Length, c.Wrong, c.Kept = c.Totals.Clone(), c.Along.Clone(), c.Length.Clone(), c.Wrong.Clone(), c.Kept.Clone()
	return &c
}

// Cost allows for the count of wrong points that follows each update.
func (sim *convergenceSim) Cost() player.Cost {
	width := len(sim.trainer.Neuron.W) + 1
	return player.Cost{Step: time.Duration(150+len(sim.samples)*width/2) * time.Nanosecond, Bytes: 11_000 + 24*width + 8*len(sim.samples)}
}

type convergenceState struct {
	Neuron   perceptron.Neuron   `json:"neuron"`
	Progress perceptron.Progress `json:"progress"`
	convergenceRecord
}

func (sim *convergenceSim) Save() any {
	return convergenceState{sim.trainer.Neuron, sim.trainer.Progress, sim.convergenceRecord}
}

func (sim *convergenceSim) Restore(decode func(any) error) error {
	var s convergenceState
	if err := decode(&s); err != nil {
		return err
	}
	p, count := s.Progress, len(sim.samples)
	if min(p.Epochs, p.Seen, p.Mistakes, p.EpochMistakes, s.MarkedAt, s.Cycle, s.Missed+1) < 0 || p.Seen >= max(count, 1) ||
		s.Missed >= count || s.Missed >= 0 && p.Mistakes == 0 || s.Trail.Count != p.Mistakes+1 {
		return errors.New("its progress does not fit the points")
	}
	problems := []error{s.Trail.check(), s.Totals.Check(p.Epochs*count + p.Seen + 1)}
	for _, h := range []player.History{s.Along, s.Length, s.Wrong, s.Kept} {
		problems = append(problems, h.Check(p.Mistakes+1))
	}
	for _, n := range []perceptron.Neuron{s.Neuron, s.Pocket.Best, s.Mark} {
		problems = append(problems, restoreNumbers(sim.trainer.Neuron.Vector(), n.Vector()))
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	sim.trainer.Neuron, sim.trainer.Progress, sim.convergenceRecord = s.Neuron, p, s.convergenceRecord
	sim.Pocket = perceptron.NewPocket(s.Pocket.Best, sim.samples)
	return nil
}

func (sim *convergenceSim) Epochs() int { return sim.trainer.Epochs }

func (sim *convergenceSim) Report() experiment.Result {
	result := experiment.PerceptronResult(sim.trainer, sim.samples)
	if sim.pocketed {
		result.Weights["pocket_w"], result.Weights["pocket_b"] = sim.Pocket.Best.W, sim.Pocket.Best.B
	}
	return sim.points.reported(result, sim.trainer.Neuron)
}
