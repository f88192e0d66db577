package session

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// This file is what a class needs of a session.

// Shown describes the last picture that a session drew.
type Shown struct {
	Lesson  *player.Lesson // nil before the first
	Part    int            // counted from 1
	OwnFile string         // the hash of the user's file that it was drawn from, if any
	Met     bool
	Playing bool
}

// Shown describes the picture that [Session.Screen] returns.
func (s *Session) Shown() Shown { return s.shown }

// Lesson returns the lesson that is open, which may not have been drawn yet, or nil.
func (s *Session) Lesson() *player.Lesson { return s.lesson }

// Screen returns what onlookers lack of the picture, and the version that they will then have.
// Replies, files and snapshots are for the session's own page, and are left out.
func (s *Session) Screen(version int) (records []view.Record, newest int) {
	return slices.DeleteFunc(s.board.Records(version), func(r view.Record) bool {
		return !strings.Contains(r.ID, "/") && !slices.Contains([]string{"status", "setup", "values", "ticks"}, r.ID)
	}), s.board.Version()
}

// Pin adds a value to the page's next frame, if it has changed.
func (s *Session) Pin(name string, value any) error {
	before := s.board.Version()
	err := s.board.Pin(name, value)
	if s.board.Version() != before {
		s.freshness = max(s.freshness, changedByPlay)
	}
	return err
}

// Copy returns the command that opens the present step elsewhere without replaying it, and the user's file that it needs.
func (s *Session) Copy() (open Command, own *player.File, err error) {
	if s.player == nil {
		return open, nil, errors.New("there is no run")
	}
	// The theme and the speed were chosen for this page.
	link := s.link()
	link.Page = pageStage(s.lesson).Defaults()
	link.Page["part"], link.Page["panels"] = s.page["part"], s.page["panels"]
	settings, edits := link.query(s.lesson)
	open = Command{
		Op: "open", Lesson: s.lesson.Slug, Query: join(settings, edits, "step="+strconv.Itoa(s.player.Step())),
		Horizon: s.player.Horizon(), Playing: new(false),
	}
	if s.player.Step() > 0 {
		open.Snapshot, err = s.player.Snapshot()
	}
	return open, s.ownFile(), err
}

// Lend gives the session a file that others share, for a run that names it.
func (s *Session) Lend(f *player.File) { s.lent = f }

func (s *Session) ownFile() *player.File {
	if f := s.runFile(); f != nil && s.lesson.Supplied(f.Hash) == nil {
		return f
	}
	return nil
}

// Pose opens a part of the guide on a run, with the part's own panels.
func (s *Session) Pose(part int, run player.Run) error {
	page, err := s.pageWith("part", strconv.Itoa(part))
	if err != nil {
		return err
	}
	page["panels"] = pageStage(s.lesson).Defaults()["panels"]
	return s.start(s.lesson, Link{Run: run, Page: page})
}

// Reveal goes back to the step at which a question was posed, and plays to its answer.
func (s *Session) Reveal(posedAt int, answer player.Run) error {
	until := answer.Step
	answer.Step = min(posedAt, until)
	if err := s.start(s.lesson, Link{Run: answer, Page: s.page}); err != nil {
		return err
	}
	if until > answer.Step {
		s.player.PlayUntil(until)
	}
	s.glide = longestGlide
	return nil
}

// Posing reports whether the session is on a part and a run, or is on its way to that run's step.
func (s *Session) Posing(lesson *player.Lesson, part int, run player.Run) bool {
	if s.lesson != lesson || s.page.Int("part") != part {
		return false
	}
	settings, edits := s.link().query(lesson)
	wantedSettings, wantedEdits := Link{Run: run, Page: s.page, Packed: s.packed}.query(lesson)
	step := s.player.Target()
	return settings == wantedSettings && edits == wantedEdits && (step == run.Step || step < run.Step && s.player.Done())
}

// Reached reports whether the run has come to a step, or to its end.
func (s *Session) Reached(step int) bool {
	return s.player == nil || s.player.Step() >= step || s.player.Done()
}

// Approach plays on to a step that the run has not [Session.Reached], or with hurry goes straight there.
func (s *Session) Approach(step int, hurry bool) {
	if hurry {
		s.player.Extend(step)
		s.player.Seek(step)
	} else {
		s.player.PlayUntil(step)
	}
}
