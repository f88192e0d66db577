// Package player turns a simulation into a run that can be played, stepped,
// rewound, edited and reopened. A run is a value: its settings and its log of
// edits determine every step.
//
// A [Player] owns no socket and no clock. Its driver tells it how much time has
// passed, and gives it a budget of work.
package player

import (
	"errors"
	"time"

	"github.com/hyperplane/hyperplane/view"
)

// Stage is the engine of a lesson: what can be set, what is shown, and what runs.
type Stage struct {
	Slug     string
	Model    string // the model of its run files, if it trains exactly one
	Controls []Control
	Panels   []view.Panel
	// ControlsIn is the column that the controls go under.
	ControlsIn view.Column
	// Pace is the steps a second at normal speed. It is 0 if the stage has no steps.
	Pace float64
	// Skip, if set, labels a button that runs to the next Notable step.
	Skip string
	// Table is what the stage can do with a user's table.
	Table TableUse
	// TableSettings are changes, written as a query, that taking a table brings with it.
	TableSettings string
	Exports       []Export
	// Worksheet, if set, makes an exercise to print from the present step.
	Worksheet func(Sim, Settings) (view.Worksheet, error)
	// New starts a simulation. Display settings are not among those it receives.
	New func(Settings) (Sim, error)
}

// Outcome says how a step went.
type Outcome int

// The outcomes of a step.
const (
	Ordinary Outcome = iota
	Quiet            // nothing changed, so play hurries past it
	Notable          // it gets a tick on the timeline
	Diverged         // the numbers left their range; the player goes back one step
)

// Cost estimates the size of a simulation. It must come from a formula and not
// from a clock, so that a link that opens on one machine opens on all.
type Cost struct {
	Step  time.Duration // of one step, on one core of a laptop
	Bytes int           // of one clone
}

// Sim is a lesson's computation. It must be deterministic.
type Sim interface {
	// Step takes one step under the present settings, without allocating.
	// A long step calls yield every so often.
	Step(s Settings, yield func()) Outcome
	// Done reports whether there is no further step.
	Done() bool
	// Clone returns a copy that shares nothing which either will change.
	Clone() Sim
	// Draw describes the present step. It must not change what later steps compute.
	Draw(f *view.Frame, s Settings)
	Cost() Cost
	// Save returns, for encoding as JSON, all that steps have changed.
	Save() any
	// Restore takes what Save returned, through decode, and checks it like any input.
	// The simulation is new, and has been given the run's gestures so far.
	Restore(decode func(any) error) error
}

// Editable is a simulation that takes gestures.
type Editable interface {
	// Apply makes one gesture. If it returns an error it must have changed nothing.
	Apply(gesture string, numbers []float64) error
}

// Settler is an [Editable] with costly work to do after a gesture, such as scoring every sample.
// A link or a file may hold thousands of gestures in a row, and that work is then done once.
type Settler interface {
	// Settle follows one or more edits, of any kind, before the simulation is used again.
	Settle()
}

// Partial is a [Sim] with measures that mean nothing on some data. A guide may name them all the same.
type Partial interface {
	// Meaningless names those measures, on the present data.
	Meaningless() []string
}

// Still returns the New of a stage with no steps, whose picture depends only on its settings.
func Still(draw func(*view.Frame, Settings)) func(Settings) (Sim, error) {
	return func(Settings) (Sim, error) { return still(draw), nil }
}

type still func(*view.Frame, Settings)

func (still) Step(Settings, func()) Outcome       { return Quiet }
func (still) Done() bool                          { return true }
func (draw still) Clone() Sim                     { return draw }
func (draw still) Draw(f *view.Frame, s Settings) { draw(f, s) }
func (still) Cost() Cost                          { return Cost{} }
func (still) Save() any                           { return nil }
func (still) Restore(func(any) error) error       { return errors.New("this lesson has no steps") }

// Control returns the control with the given name, or nil.
func (st *Stage) Control(name string) *Control {
	for i := range st.Controls {
		if st.Controls[i].Name == name {
			return &st.Controls[i]
		}
	}
	return nil
}

// Defaults returns the default of every setting.
func (st *Stage) Defaults() Settings {
	s := Settings{}
	for i := range st.Controls {
		if c := &st.Controls[i]; c.Effect != Gesture {
			unchecked := *c // a Check may be slow, and every frame asks for the defaults
			unchecked.Check = nil
			value, err := unchecked.Parse(c.Default)
			if err != nil {
				panic(err)
			}
			s[c.Name] = value
		}
	}
	return s
}
