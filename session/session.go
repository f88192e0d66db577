// Package session is one page's conversation with a player: commands in, frames
// out. Like the player it owns no socket and no clock, so any transport can drive it.
package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
	"github.com/hyperplane/hyperplane/view"
)

// Host is what a session needs from the program around it.
type Host struct {
	// Lesson returns nil for an unknown slug.
	Lesson func(slug string) *player.Lesson
	// Convert turns a workbook, or text in an older encoding, into Unicode text.
	Convert func(file []byte) ([]byte, error)
	// Reserve, if set, is told what [Session.Held] is about to become, and may refuse.
	Reserve func(bytes int) error
	// Queue, if set, is called before work on a large file, and may block.
	Queue func()
}

// Session holds one page's run. It is not safe for concurrent use.
type Session struct {
	// Guard, if set, sees each command first. It may change the command, or obey or refuse it itself.
	Guard func(*Command) (taken bool, err error)

	host   Host
	lesson *player.Lesson
	page   player.Settings
	player *player.Player

	seq       int
	glide     time.Duration // for the result of the last command
	predicted bool          // the part's question has been answered
	problem   *Reply
	file      *Reply
	job       func(yield func()) error // an export that is yet to be written

	offered  *player.File // the last file that the page sent
	lent     *player.File
	received *Reply
	preview  *Preview
	packed   *Packed
	waiting  *Command // an "open" that lacks its file,
	need     string   // which has this hash

	board     view.Board
	shown     Shown
	version   int // of the board, as the page has it
	freshness freshness
	snapshot  *player.Snapshot // that is on the board
}

// New returns a session that awaits the command "open".
func New(host Host) *Session { return &Session{host: host} }

// Receive obeys one message. A bad one changes nothing, and its error goes to the page.
func (s *Session) Receive(message []byte) {
	var c Command
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		s.Refuse(fmt.Errorf("the message is not a command: %.200s", err.Error()))
		return
	}
	s.Do(c)
}

// Do obeys one command.
func (s *Session) Do(c Command) {
	s.seq, s.freshness, s.glide = max(c.Seq, s.seq), changedByCommand, briefGlide
	if err := s.do(c); err != nil {
		s.report(err)
	}
}

// Refuse answers a command that could not even be read. It takes its turn in the numbering.
func (s *Session) Refuse(err error) {
	s.seq++
	s.report(err)
}

func (s *Session) report(err error) {
	s.problem, s.freshness = &Reply{Seq: s.seq, Text: err.Error()}, changedByCommand
}

func (s *Session) do(c Command) error {
	if s.Guard != nil {
		if taken, err := s.Guard(&c); taken || err != nil {
			return err
		}
	}
	switch c.Op {
	case "open":
		return s.open(c)
	case "file":
		return s.receiveFile(c)
	}
	p := s.player
	if p == nil {
		return errors.New(`the first command must be "open"`)
	}
	switch c.Op {
	case "play":
		p.Play()
	case "pause":
		p.Pause()
	case "step":
		p.Forward()
		s.glide = s.stepGlide(1)
	case "skip":
		p.Skip()
		s.glide = s.stepGlide(1)
	case "back":
		p.Back()
	case "reset":
		s.queueFor(s.runFile())
		return p.Reset()
	case "seek":
		if err := (limits.Range{Max: float64(p.Horizon()), Whole: true}).Check("step", float64(c.Step)); err != nil {
			return err
		}
		p.Seek(c.Step)
	case "set":
		return s.set(c)
	case "part":
		return s.openPart(c.Value)
	case "predict":
		return s.predict()
	case "save":
		return s.save()
	case "export":
		return s.export(c.Name)
	case "preview":
		return s.showPreview(c.Query, c.Name == "run")
	case "use":
		return s.useFile(c.Query)
	case "share":
		return s.shareFile(c.Value == "on")
	case "load":
		return s.load(c.Value)
	default:
		return limits.Refuse("op", "one of open, play, pause, step, skip, back, reset, seek, set, part, predict, save, load, "+
			"export, file, preview, use, share", c.Op)
	}
	return nil
}

func (s *Session) link() Link { return Link{Run: s.player.Run(), Page: s.page, Packed: s.packed} }

func (s *Session) open(c Command) error {
	lesson := s.host.Lesson(c.Lesson)
	if lesson == nil {
		return fmt.Errorf("there is no lesson %s", limits.Quote(c.Lesson))
	}
	link, err := ParseLink(lesson, c.Query)
	link.Run.Settings, link.Run.Snapshot = lesson.Supply(link.Run.Settings), c.Snapshot
	if err != nil && s.player != nil {
		return err
	}
	s.waiting, s.need = nil, ""
	if !s.attach(&link.Run) {
		s.waiting, s.need = &c, link.Run.Settings.Lacks()
		return err
	}
	refusal := s.start(lesson, link)
	// A page with no run yet gets as much of a bad link as works.
	if refusal != nil && s.player == nil {
		link.Run.Step, link.Run.Snapshot = 0, nil
		if s.start(lesson, link) != nil {
			link.Run = link.Part(lesson).Run
			_ = s.start(lesson, link) // the guide's own run, which was checked at start-up
		}
	}
	if refusal != nil {
		return errors.Join(err, refusal)
	}
	s.player.Extend(c.Horizon)
	if c.Playing != nil && *c.Playing || c.Playing == nil && link.Page.On("autoplay") {
		s.player.Play()
	}
	return err
}

// start replaces the run, unless the new one cannot be opened.
func (s *Session) start(lesson *player.Lesson, link Link) error {
	f := link.Run.Settings.File()
	if f != nil && lesson.Supplied(f.Hash) != f {
		if err := s.makeRoom(s.offered, f); err != nil {
			return err
		}
	}
	s.queueFor(f)
	p, err := player.Open(lesson.Stage, link.Run)
	if err != nil {
		return err
	}
	p.SetSpeed(link.speed())
	s.lesson, s.page, s.player, s.predicted = lesson, link.Page, p, false
	s.packed, s.waiting, s.need = link.Packed, nil, ""
	return nil
}

// pageWith returns the page's settings with one changed.
func (s *Session) pageWith(name, text string) (player.Settings, error) {
	value, err := pageStage(s.lesson).Control(name).Parse(text)
	page := maps.Clone(s.page)
	page[name] = value
	return page, err
}

func (s *Session) set(c Command) error {
	if c.Name != "part" && pageStage(s.lesson).Control(c.Name) != nil {
		page, err := s.pageWith(c.Name, c.Value)
		if err == nil {
			s.page = page
			s.player.SetSpeed(Link{Page: page}.speed())
		}
		return err
	}
	if c.Hold {
		s.glide = 0
	}
	control := s.lesson.Stage.Control(c.Name)
	if control != nil && control.Effect == player.Restart {
		s.queueFor(s.runFile())
	}
	s.player.Hold(c.Hold && control != nil && control.Effect != player.Display)
	return s.player.Set(c.Name, c.Value)
}

func (s *Session) openPart(number string) error {
	page, err := s.pageWith("part", number)
	if err != nil {
		return err
	}
	link := Link{Page: page}
	link.Run = link.Part(s.lesson).Run
	return s.start(s.lesson, link)
}

func (s *Session) predict() error {
	part := s.link().Part(s.lesson)
	if part.Question == nil {
		return errors.New("this part has no question")
	}
	err := s.Reveal(part.Run.Step, part.Question.Reveal)
	s.predicted = err == nil
	return err
}

func (s *Session) load(text string) error {
	file, err := runfile.Parse([]byte(text))
	if err != nil {
		return err
	}
	// A run file names its stage, so it opens in every lesson on that stage.
	if file.Slug() != s.lesson.Stage.Slug {
		return fmt.Errorf("this run file is for lesson %s: open it on that lesson's page", limits.Quote(file.Slug()))
	}
	if err := file.ConvertAttached(s.convert); err != nil {
		return err
	}
	link := Link{Page: s.page}
	if link.Run, err = file.Run(s.lesson.Stage); err != nil {
		return err
	}
	if f := link.Run.Settings.File(); f != nil {
		link.Run.Settings = link.Run.Settings.WithFile(s.known(f))
	}
	link.Run.Settings = s.lesson.Supply(link.Run.Settings)
	// The guide may have changed since the file was saved, and the run matters more.
	if file.Part != nil {
		if page, err := s.pageWith("part", strconv.Itoa(int(*file.Part))); err == nil {
			link.Page = page
		}
	}
	if err := s.start(s.lesson, link); err != nil {
		return err
	}
	// The page must have the table too, or it could not reconnect.
	if f := s.runFile(); f != nil {
		s.received = &Reply{Seq: s.seq, Name: f.Name, Hash: f.Hash}
	}
	return nil
}

// Elapse tells the session that time has passed.
func (s *Session) Elapse(d time.Duration) {
	if s.player != nil {
		s.player.Elapse(d)
	}
}

// Due returns how long it is until there is work, and false if there is none to come.
func (s *Session) Due() (wait time.Duration, ever bool) {
	if s.player == nil {
		return 0, false
	}
	if s.job != nil {
		return 0, true
	}
	return s.player.Due()
}

// Seeking reports whether the run is on its way to a step that was asked for.
func (s *Session) Seeking() bool { return s.player != nil && s.player.Seeking() }

// Work takes the steps that are due, until the budget is spent.
func (s *Session) Work(budget player.Budget) {
	if wait, ever := s.Due(); wait > 0 || !ever {
		return
	}
	if job := s.job; job != nil {
		s.job, s.freshness = nil, changedByCommand
		if err := job(budget.Yield); err != nil {
			s.report(err)
		}
		return
	}
	if err := s.player.Work(budget); err != nil {
		s.report(err)
	}
	s.freshness = max(s.freshness, changedByPlay)
}
