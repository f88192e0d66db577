package player

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// Run is all that determines a step.
type Run struct {
	Settings Settings // at step 0
	Edits    []Edit   // in order of step
	Step     int
	Snapshot *Snapshot // optional: saves replaying the steps before it
}

// Edit is a live change or a gesture, made after Step steps.
type Edit struct {
	Step    int
	Control *Control
	Value   Value
}

// Snapshot is a simulation's state at one step, after the edits made there.
type Snapshot struct {
	Step  int             `json:"step"`
	State json.RawMessage `json:"state"`
}

// StepControl checks the number of a step.
var StepControl = Control{Name: "step", Range: limits.Range{Max: limits.Steps, Whole: true}}

// ErrTooManyEdits refuses a log that is too long.
var ErrTooManyEdits = fmt.Errorf("a run holds at most %d edits", limits.Edits)

// String writes the edit as links and run files hold it: step:name:value.
func (e Edit) String() string {
	return strconv.Itoa(e.Step) + ":" + e.Control.Name + ":" + e.Value.Text
}

// ParseEdit reads what [Edit.String] writes.
func (st *Stage) ParseEdit(text string) (Edit, error) {
	fields := strings.SplitN(text, ":", 3)
	if len(fields) < 3 {
		return Edit{}, limits.Refuse("edit", "step:name:value, such as 50:rate:0.1", text)
	}
	step, err := StepControl.Parse(fields[0])
	if err != nil {
		return Edit{}, fmt.Errorf("in an edit, %w", err)
	}
	c := st.Control(fields[1])
	if c == nil || c.Effect != Live && c.Effect != Gesture {
		return Edit{}, fmt.Errorf("an edit cannot change %s: it can change %s",
			limits.Quote(fields[1]), st.names(Live, Gesture))
	}
	value, err := c.Parse(fields[2])
	return Edit{Step: int(step.Numbers[0]), Control: c, Value: value}, err
}

// Amend returns base with the settings, edits and step of a link's query. It skips
// what is wrong, and reports all of that in its error.
func (st *Stage) Amend(base Run, query url.Values) (Run, error) {
	run := base
	run.Settings = maps.Clone(base.Settings)
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(query)) {
		texts := query[name]
		last := texts[len(texts)-1]
		var err error
		switch c := st.Control(name); {
		case name == "edit":
			run.Edits, err = st.parseEdits(texts)
		case name == "step":
			var step Value
			if step, err = StepControl.Parse(last); err == nil {
				run.Step = int(step.Numbers[0])
			}
		case c == nil || c.Effect == Gesture:
			err = st.unknown(name)
		default:
			var value Value
			if value, err = c.Parse(last); err == nil {
				run.Settings[name] = value
			}
		}
		const mostProblems = 3
		if err != nil && len(problems) < mostProblems {
			problems = append(problems, err)
		}
	}
	return run, errors.Join(problems...)
}

// parseEdits returns the edits before the first that is wrong, since later ones may depend on it.
func (st *Stage) parseEdits(texts []string) ([]Edit, error) {
	if len(texts) > limits.Edits {
		return nil, ErrTooManyEdits
	}
	var edits []Edit
	for _, text := range texts {
		if text == "" {
			continue
		}
		edit, err := st.ParseEdit(text)
		if err != nil {
			return edits, err
		}
		if len(edits) > 0 && edit.Step < edits[len(edits)-1].Step {
			return edits, fmt.Errorf("edit %s is out of order: steps must not decrease", limits.Quote(text))
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// SettingsQuery writes the settings that differ from those of any of the bases, as a query.
func (st *Stage) SettingsQuery(s Settings, bases ...Settings) string {
	var pairs []string
	for _, c := range st.Controls {
		if value, ok := s[c.Name]; ok && slices.ContainsFunc(bases, func(b Settings) bool { return b[c.Name].Text != value.Text }) {
			pairs = append(pairs, c.Name+"="+escape(value.Text))
		}
	}
	return strings.Join(pairs, "&")
}

// EditsQuery writes edits as a query.
func EditsQuery(edits []Edit) string {
	pairs := make([]string, len(edits))
	for i, edit := range edits {
		pairs[i] = "edit=" + escape(edit.String())
	}
	return strings.Join(pairs, "&")
}

// Commas and colons are legal in a query, and easier to read as they are.
var unescape = strings.NewReplacer("%2C", ",", "%3A", ":")

func escape(text string) string { return unescape.Replace(url.QueryEscape(text)) }

func (st *Stage) unknown(name string) error {
	return fmt.Errorf("%s has no setting %s: its settings are %s", st.Slug, limits.Quote(name), st.names(Restart, Live, Display))
}

func (st *Stage) names(effects ...Effect) string {
	var names []string
	for _, c := range st.Controls {
		if slices.Contains(effects, c.Effect) {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		return "nothing"
	}
	return strings.Join(names, ", ")
}
