package classroom

import (
	"errors"
	"fmt"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
)

// guard obeys the commands that run a class, and keeps the picture still while a question is open.
func (p *Presenter) guard(c *session.Command) (taken bool, err error) {
	if p.ended || p.replaced {
		return false, nil
	}
	if c.Op != "open" && c.Op != "file" && p.withdrawIfLeft() {
		p.inform()
	}
	asking, shown := p.task.Phase == Asking, p.session.Shown()
	switch op := c.Op; {
	case op == "end":
		p.end()
	case op == "show":
		p.file = c.Value
	case op == "recall":
		p.begin(Task{Phase: Following})
	case op == "ask":
		err = p.ask(c.Value)
	case op == "release" && shown.Lesson != nil:
		p.begin(Task{Phase: Released, Lesson: shown.Lesson.Slug, Part: shown.Part})
	case asking && (op == "reveal" || op == "predict" || op == "step" || op == "skip" || op == "play"):
		err = p.reveal()
	case (op == "play" || op == "hurry") && p.revealing():
		p.session.Approach(p.asked().Reveal.Step, op == "hurry")
	case op == "reveal" || op == "hurry": // a second press, or one sent again after a reconnection
	case op == "open" && p.task.Phase == Revealed && !p.task.Disclosed:
		// A plain play would run past the answer.
		p.interrupted, c.Playing = c.Playing != nil && *c.Playing, new(false)
		return false, nil
	case asking && !keepsStill(c):
		return false, errors.New("a question is open: reveal it or withdraw it first")
	default:
		return false, nil
	}
	p.inform()
	return true, err
}

// keepsStill reports whether a command leaves a question's picture as it is.
// "open" is let through for a reload and for the browser's Back button: see withdrawIfLeft.
func keepsStill(c *session.Command) bool {
	if c.Op == "set" {
		return c.Name == "theme" || c.Name == "speed"
	}
	return c.Op == "open" || c.Op == "pause" || c.Op == "save" || c.Op == "file"
}

// withdrawIfLeft withdraws an open question if the teacher has opened another run, which might show its answer.
func (p *Presenter) withdrawIfLeft() bool {
	a := p.task
	if a.Phase != Asking || p.session.Posing(p.room.hub.lesson(a.Lesson), a.Part, p.asked().Posed) {
		return false
	}
	p.begin(Task{Phase: Following})
	return true
}

// revealing reports whether the run is yet to come to the answer of a closed question.
func (p *Presenter) revealing() bool {
	return p.task.Phase == Revealed && !p.task.Disclosed && !p.session.Reached(p.asked().Reveal.Step)
}

// begin starts a new round. Rounds are numbered by the clock, so that none comes twice after a restart.
func (p *Presenter) begin(a Task) {
	a.Round = max(time.Now().UnixMilli(), p.task.Round+1)
	p.task, p.interrupted = a, false
}

func (p *Presenter) ask(which string) error {
	a := Task{Phase: Asking}
	if lesson := p.session.Lesson(); lesson != nil {
		a.Lesson = lesson.Slug
	}
	if _, err := fmt.Sscanf(which, "%d,%d", &a.Part, &a.Ask); err != nil || !p.valid(a) {
		return fmt.Errorf("the lesson has no question %s", limits.Quote(which))
	}
	if err := p.session.Pose(a.Part, p.partOf(a).Asks[a.Ask].Posed); err != nil {
		return err
	}
	p.begin(a)
	return nil
}

func (p *Presenter) reveal() error {
	ask := p.asked()
	if err := p.session.Reveal(ask.Posed.Step, ask.Reveal); err != nil {
		return err
	}
	p.task.Phase = Revealed
	return nil
}

// settle moves the task on once the picture has, and reports whether it did.
func (p *Presenter) settle(shown session.Shown) bool {
	a := &p.task
	switch {
	case a.Phase == Following || p.session.Seeking():
		return false
	case a.Phase == Asking:
		return p.withdrawIfLeft()
	case a.Lesson != shown.Lesson.Slug:
		p.begin(Task{Phase: Following})
	case a.Phase == Revealed && a.Part != shown.Part:
		a.Phase = Following // in the same round, so that nobody is called back
	case p.revealing() && p.interrupted:
		p.interrupted = false
		p.session.Do(session.Command{Op: "play"})
	case a.Phase == Revealed && !a.Disclosed && !p.revealing():
		a.Disclosed = true
	default:
		return false
	}
	return true
}

// partOf returns the part that a task names, or nil.
func (p *Presenter) partOf(a Task) *player.Part {
	lesson := p.room.hub.lesson(a.Lesson)
	if lesson == nil || a.Part < 1 || a.Part > len(lesson.Parts) {
		return nil
	}
	return &lesson.Parts[a.Part-1]
}

func (p *Presenter) valid(a Task) bool {
	switch part := p.partOf(a); a.Phase {
	case Following:
		return a.Lesson == "" || part != nil
	case Released:
		return part != nil
	case Asking, Revealed:
		return part != nil && a.Ask >= 0 && a.Ask < len(part.Asks) && (a.Phase == Revealed || !a.Disclosed)
	default:
		return false
	}
}

// asked returns the question that is open or has just been revealed, or nil.
func (p *Presenter) asked() *player.Ask {
	if a := p.task; a.Phase == Asking || a.Phase == Revealed {
		return &p.partOf(a).Asks[a.Ask]
	}
	return nil
}

func (p *Presenter) news() News {
	shown := p.session.Shown()
	news := News{Task: p.task, Ended: p.ended, Withheld: shown.OwnFile != "" && shown.OwnFile != p.file}
	if shown.Lesson != nil {
		news.Lesson = shown.Lesson.Slug
	}
	if p.task.Phase == Released && p.partOf(p.task).Goal != nil {
		news.GoalHTML = p.partOf(p.task).Goal.HTML
	}
	if ask := p.asked(); ask != nil {
		if news.Question = new(questionOf(ask)); p.task.Disclosed {
			news.Truth = truthOf(ask)
		}
	}
	return news
}

func offers(lesson *player.Lesson) (all []Offer) {
	if lesson == nil {
		return nil
	}
	for i, part := range lesson.Parts {
		for j := range part.Asks {
			all = append(all, Offer{Value: fmt.Sprintf("%d,%d", i+1, j), Part: i + 1, Question: questionOf(&part.Asks[j])})
		}
	}
	return all
}
