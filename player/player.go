package player

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/view"
)

// Player plays one run. It is not safe for concurrent use.
type Player struct {
	stage   *Stage
	start   Settings // at step 0, without those of Display
	display Settings
	edits   []Edit

	now         moment
	checkpoints checkpoints
	horizon     int // the furthest step of the timeline
	notable     []int
	diverged    bool      // the step after now is out of range
	resume      *Snapshot // see Resume

	transport
}

// Open returns a player that is on its way to the run's step; Work takes it there.
// It refuses a step that would cost more than [limits.Replay] to reach.
func Open(stage *Stage, run Run) (*Player, error) {
	start, display := stage.apart(run.Settings)
	p := &Player{stage: stage, display: display}
	p.speed = 1
	if err := p.begin(start, slices.Clone(run.Edits)); err != nil {
		return nil, err
	}
	if run.Snapshot != nil && run.Snapshot.Step != 0 {
		if err := p.restore(run.Snapshot); err != nil {
			return nil, fmt.Errorf("the snapshot cannot be used: %w", err)
		}
	}
	if from := p.checkpoints.before(run.Step).step; run.Step-from > p.LinkSteps() {
		return nil, fmt.Errorf("step must be from 0 to %d with these settings, not %d: a longer run opens from its run file",
			from+p.LinkSteps(), run.Step)
	}
	p.Extend(run.Step)
	if len(p.edits) > 0 {
		p.Extend(p.edits[len(p.edits)-1].Step)
	}
	p.Seek(run.Step)
	return p, nil
}

// apart separates the settings that a simulation depends on from those of Display.
func (st *Stage) apart(all Settings) (start, display Settings) {
	start, display = Settings{}, Settings{}
	for name, value := range all {
		if st.Control(name).Effect == Display {
			display[name] = value
		} else {
			start[name] = value
		}
	}
	return start, display
}

// begin starts a run at step 0. If it fails, the player is as it was.
func (p *Player) begin(start Settings, edits []Edit) error {
	sim, err := p.stage.New(start)
	if err != nil {
		return err
	}
	first := moment{sim: sim, settings: start}
	if err := first.catchUp(edits); err != nil {
		return err
	}
	p.start, p.edits, p.now = start, edits, first
	p.checkpoints = newCheckpoints(first)
	p.horizon, p.target, p.notable, p.diverged, p.resume = 0, 0, nil, false, nil
	return nil
}

// catchUp applies the logged edits that are due by m's step.
func (m *moment) catchUp(edits []Edit) error {
	if m.edits == len(edits) || edits[m.edits].Step > m.step {
		return nil
	}
	defer m.settle()
	for ; m.edits < len(edits) && edits[m.edits].Step <= m.step; m.edits++ {
		if err := m.apply(edits[m.edits]); err != nil {
			return fmt.Errorf("edit %s: %w", limits.Quote(edits[m.edits].String()), err)
		}
	}
	return nil
}

func (m *moment) apply(e Edit) error {
	if e.Control.Effect == Gesture {
		return m.sim.(Editable).Apply(e.Control.Name, slices.Clone(e.Value.Numbers))
	}
	m.settings = with(m.settings, e.Control.Name, e.Value)
	return nil
}

func (m *moment) settle() {
	if sim, ok := m.sim.(Settler); ok {
		sim.Settle()
	}
}

func with(s Settings, name string, value Value) Settings {
	s = maps.Clone(s)
	s[name] = value
	return s
}

func (p *Player) restore(snapshot *Snapshot) error {
	// Decoding can take fifty times the text.
	if len(snapshot.State) > limits.SnapshotBytes {
		return fmt.Errorf("it is larger than the limit of %d MB", limits.SnapshotBytes>>20)
	}
	if err := StepControl.Range.Check("its step", float64(snapshot.Step)); err != nil {
		return err
	}
	m := p.now.clone()
	m.step = snapshot.Step
	if err := m.catchUp(p.edits); err != nil {
		return err
	}
	err := m.sim.Restore(func(state any) error {
		decoder := json.NewDecoder(bytes.NewReader(snapshot.State))
		decoder.DisallowUnknownFields()
		return decoder.Decode(state)
	})
	if err != nil {
		return err
	}
	p.checkpoints.pinned, p.resume = m.step, snapshot
	p.checkpoints.keep(m)
	p.Extend(m.step)
	return nil
}

// Stage returns what the player plays.
func (p *Player) Stage() *Stage { return p.stage }

// Sim returns the simulation at the present step, to be read only.
func (p *Player) Sim() Sim { return p.now.sim }

// Step returns the number of the present step.
func (p *Player) Step() int { return p.now.step }

// Horizon returns the furthest step of the timeline.
func (p *Player) Horizon() int { return p.horizon }

// Extend lengthens the timeline to a step, if it is shorter.
func (p *Player) Extend(step int) { p.horizon = max(p.horizon, min(step, limits.Steps)) }

// Notable returns the notable steps played so far, or nothing if there were too many to mark.
func (p *Player) Notable() []int {
	if len(p.notable) > mostNotable {
		return nil
	}
	return p.notable
}

// Diverged reports whether the next step has been tried, and left the range of numbers.
func (p *Player) Diverged() bool { return p.diverged }

// Settings returns the settings in force at the present step.
func (p *Player) Settings() Settings { return p.withDisplay(p.now.settings) }

func (p *Player) withDisplay(s Settings) Settings {
	all := make(Settings, len(s)+len(p.display)) // every frame asks, and a map is slow to grow
	maps.Copy(all, s)
	maps.Copy(all, p.display)
	return all
}

// Run returns the run that is on show, without a snapshot.
func (p *Player) Run() Run {
	return Run{Settings: p.withDisplay(p.start), Edits: slices.Clone(p.edits), Step: p.now.step}
}

// Draw describes the present step.
func (p *Player) Draw() *view.Frame {
	f := view.NewFrame()
	p.now.sim.Draw(f, p.Settings())
	return f
}

// Show is [Player.Draw] for a user: it leaves out the measures that mean nothing on this data.
func (p *Player) Show() *view.Frame {
	f := p.Draw()
	if sim, ok := p.now.sim.(Partial); ok {
		for _, name := range sim.Meaningless() {
			delete(f.Measures, name)
		}
	}
	return f
}

// Review shows visit each step from 0 to the present one, to be read only. If replaying
// them would cost more than a link may, it shows only the checkpoints and the present.
func (p *Player) Review(yield func(), visit func(step int, sim Sim)) {
	if p.now.step > min(p.LinkSteps(), limits.Rows) {
		for _, m := range p.checkpoints.moments {
			if m.step < p.now.step {
				visit(m.step, m.sim)
			}
		}
	} else {
		for m := p.checkpoints.moments[0].clone(); m.step < p.now.step; m.replayStep(p.edits, yield) {
			visit(m.step, m.sim)
		}
	}
	visit(p.now.step, p.now.sim)
}

// LinkSteps returns the most steps that a link to this run may ask to replay.
func (p *Player) LinkSteps() int { return p.stepsIn(limits.Replay) }

func (p *Player) stepsIn(d time.Duration) int {
	return max(1, int(d/max(p.checkpoints.moments[0].sim.Cost().Step, time.Nanosecond)))
}

// Snapshot saves the present step.
func (p *Player) Snapshot() (*Snapshot, error) {
	state, err := json.Marshal(p.now.sim.Save())
	return &Snapshot{Step: p.now.step, State: state}, err
}

// Resume returns a snapshot from which the present step is well within the replay
// limit, or nil while step 0 is. It returns the same one for as long as that serves.
func (p *Player) Resume() (*Snapshot, error) {
	near := p.stepsIn(limits.Replay / 3)
	if p.now.step <= near {
		p.resume = nil
	} else if p.resume == nil || p.resume.Step > p.now.step || p.now.step-p.resume.Step > near {
		snapshot, err := p.Snapshot()
		if err != nil {
			return nil, err
		}
		p.resume = snapshot
	}
	return p.resume, nil
}
