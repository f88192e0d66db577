package player

import (
	"slices"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// Set changes a setting or makes a gesture. If it returns an error, the run is as it was.
func (p *Player) Set(name, text string) error {
	c := p.stage.Control(name)
	if c == nil {
		return p.stage.unknown(name)
	}
	value, err := c.Parse(text)
	switch {
	case err != nil:
		return err
	case c.Effect == Display:
		p.display[name] = value
		return nil
	// Choosing a preset again still clears what has been changed since.
	case c.Effect != Gesture && p.now.settings[name].Text == value.Text && (c.Kind != Choice || c.Clears == nil):
		return nil
	case c.Effect == Restart || c.Effect == Live && p.now.step == 0:
		start, display := p.stage.apart(with(p.Cleared(name), name, value))
		if err := p.begin(start, p.lastingEdits(name)); err != nil {
			return err
		}
		p.display = display
		return nil
	default:
		return p.log(Edit{Step: p.now.step, Control: c, Value: value})
	}
}

// Cleared returns the present settings, with defaults for those that a change of one control clears.
func (p *Player) Cleared(changed string) Settings {
	settings, defaults := p.Settings(), p.stage.Defaults()
	for _, name := range p.stage.Control(changed).Clears {
		if value, ok := defaults[name]; ok {
			settings[name] = value
		}
	}
	return settings
}

// Reset returns to the starting weights, and pauses. The settings and the data
// stay as they are now, so the log of edits folds into step 0.
func (p *Player) Reset() error {
	p.Pause()
	return p.begin(p.now.settings, p.lastingEdits(""))
}

// lastingEdits returns the gestures so far that outlast a new start, moved to step 0.
// changed is the setting that causes the new start.
func (p *Player) lastingEdits(changed string) []Edit {
	var kept []Edit
	for _, e := range p.edits[:p.now.edits] {
		if e.Control.Effect == Gesture && (e.Control.Lasting || e.Step == 0) && !slices.Contains(e.Control.ClearedBy, changed) {
			e.Step = 0
			kept = appendEdit(kept, e)
		}
	}
	return kept
}

// log makes an edit at the present step, which drops the future.
func (p *Player) log(e Edit) error {
	edits := appendEdit(slices.Clone(p.edits[:p.now.edits]), e)
	if len(edits) > limits.Edits {
		return ErrTooManyEdits
	}
	if err := p.now.apply(e); err != nil {
		return err
	}
	p.now.settle()
	step := p.now.step
	p.edits, p.now.edits = edits, len(edits)
	p.checkpoints.replaceFrom(p.now)
	p.horizon, p.target, p.diverged = step, step, false
	p.notable = slices.DeleteFunc(p.notable, func(s int) bool { return s > step })
	if p.resume != nil && (p.resume.Step > step || p.resume.Step == step && e.Control.Effect == Gesture) {
		p.resume = nil
	}
	return nil
}

// appendEdit adds an edit to a log, in place of the last if both are one drag.
func appendEdit(edits []Edit, e Edit) []Edit {
	if n := len(edits); n > 0 {
		last, c := edits[n-1], e.Control
		if last.Step == e.Step && last.Control == c && (c.Effect == Live || c.Merges) &&
			slices.Equal(last.Value.Numbers[:c.Subject], e.Value.Numbers[:c.Subject]) {
			edits = edits[:n-1]
		}
	}
	return append(edits, e)
}
