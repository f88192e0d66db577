package session

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

const (
	briefGlide   = 150 * time.Millisecond
	longestGlide = 750 * time.Millisecond
)

// freshness is how far the page is behind the run.
type freshness int

const (
	current freshness = iota
	denseBehind
	changedByPlay
	changedByCommand
)

// Changed reports whether there is something new to send.
func (s *Session) Changed() bool { return s.freshness >= changedByPlay }

// Inexact reports whether the last frame left the dense layers as they were.
func (s *Session) Inexact() bool { return s.freshness == denseBehind }

// Urgent reports whether the page is waiting for the result of a command.
func (s *Session) Urgent() bool { return s.freshness == changedByCommand && !s.Seeking() }

// Frame returns a message with what the page lacks, which may be nothing. During play it
// refreshes the dense layers only if dense is set; otherwise every layer is exact.
func (s *Session) Frame(dense bool) ([]byte, error) {
	pinned := map[string]any{"problem": s.problem, "file": s.file, "received": s.received, "preview": s.preview, "need": s.need}
	s.file = nil
	var err error
	switch p := s.player; {
	case p == nil:
		s.freshness = current
	case p.Seeking():
		pinned["status"] = Status{Seq: s.seq, Step: p.Step(), Horizon: p.Horizon(), Playing: p.Playing(), Target: new(p.Target())}
	default:
		exact := dense || !p.Playing() || s.freshness == changedByCommand
		err = s.post(pinned, exact)
		if s.freshness = denseBehind; exact {
			s.freshness = current
		}
	}
	for name, value := range pinned {
		err = errors.Join(err, s.board.Pin(name, value))
	}
	var message []byte
	message, s.version = s.board.Since(s.version)
	// A file is sent once, and a paused run would otherwise keep it on the board.
	return message, errors.Join(err, s.board.Pin("file", nil))
}

// post draws the present step on the board, and adds what goes with it to pinned.
func (s *Session) post(pinned map[string]any, exact bool) error {
	p, link := s.player, s.link()
	part, f := link.Part(s.lesson), p.Show()
	status := Status{
		Seq: s.seq, Step: p.Step(), Horizon: p.Horizon(), Label: f.Label, Playing: p.Playing(), Done: p.Done(),
		Met: part.Goal != nil && part.Goal.When.Holds(p.Facts(f)), Trouble: s.trouble(f),
	}
	if s.freshness != changedByCommand {
		s.glide = s.stepGlide(link.speed())
	}
	status.Glide = int(s.glide.Milliseconds())
	pinned["status"] = status
	s.shown = Shown{Lesson: s.lesson, Part: s.page.Int("part"), Met: status.Met, Playing: status.Playing}
	if own := s.ownFile(); own != nil {
		s.shown.OwnFile = own.Hash
	}

	if exact {
		pinned["setup"], pinned["values"], pinned["ticks"] = s.setup(link, f), s.values(f), p.Notable()
		if pinned["answer"] = nil; s.predicted && !p.Playing() {
			pinned["answer"] = Answer{Choice: part.Question.Answer, ExplainHTML: part.Question.ExplainHTML}
		} else if s.predicted {
			delete(pinned, "answer")
		}
	}
	snapshot, err := p.Resume()
	if snapshot != s.snapshot {
		s.snapshot, pinned["snapshot"] = snapshot, snapshot
	}
	f.Keep(func(panel string) bool { return link.Shows(s.lesson, panel) })
	return errors.Join(err, s.board.Post(f, exact))
}

// stepGlide leaves a moment of rest between one step's animation and the next.
func (s *Session) stepGlide(speed float64) time.Duration {
	seconds := 0.7 / (s.lesson.Stage.Pace * speed)
	return time.Duration(min(seconds, longestGlide.Seconds()/min(speed, 1)) * float64(time.Second))
}

func (s *Session) setup(link Link, f *view.Frame) Setup {
	setup := Setup{
		Part: s.page.Int("part"), LinkSteps: s.player.LinkSteps(), PartStep: link.Part(s.lesson).Run.Step,
		EditSteps: []int{}, Hidden: append([]string{}, f.Hidden...), Drawn: f.Panels(), Menus: f.Menus,
	}
	setup.Query, setup.Edits = link.query(s.lesson)
	if file := link.Run.Settings.File(); file != nil {
		setup.File, setup.FileName, setup.Shared = file.Hash, file.Name, link.holdsFile()
		setup.Supplied = s.ownFile() == nil
	}
	for _, c := range s.lesson.Stage.Controls {
		if c.Effect == player.Restart || c.Effect == player.Live {
			setup.Training = append(setup.Training, c.Name)
		}
	}
	setup.EditsFit = len(setup.Edits) <= limits.LinkEditBytes
	for _, edit := range link.Run.Edits {
		setup.EditSteps = append(setup.EditSteps, edit.Step)
	}
	setup.EditSteps = slices.Compact(setup.EditSteps)
	return setup
}

func (s *Session) values(f *view.Frame) map[string]string {
	values := map[string]string{}
	for _, settings := range []player.Settings{s.player.Settings(), s.page} {
		for name, value := range settings {
			values[name] = value.Text
		}
	}
	maps.Copy(values, f.Values)
	return values
}

func (s *Session) trouble(f *view.Frame) *Trouble {
	if !s.player.Diverged() {
		return nil
	}
	t := &Trouble{Text: fmt.Sprintf("Training diverged: the updates overshot until step %s took the numbers past %g. "+
		"This is the last step before that.", view.Whole(s.player.Step()+1), limits.Magnitude)}
	if c := s.lesson.Stage.Control("rate"); c != nil && !slices.Contains(f.Hidden, "rate") {
		// The default is known to suit the lesson; below it, a tenth is the usual next try.
		rate := min(s.player.Settings().Number("rate")/10, s.lesson.Stage.Defaults().Number("rate"))
		t.Control, t.Value = "rate", strconv.FormatFloat(max(rate, c.Range.Min), 'g', 3, 64)
		t.Offer = "Start again at rate " + t.Value
	}
	return t
}
