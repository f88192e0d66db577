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
	case op == "reveal": // a second press, or one sent again after a reconnection
	case asking && !keepsStill(c, shown):
		return false, errors.New("a question is open: reveal it or withdraw it first")
	default:
		return false, nil
	}
	p.inform()
	return true, err
}

// keepsStill reports whether a command leaves the picture as it is, or is the one that first draws it.
func keepsStill(c *session.Command, shown session.Shown) bool {
	switch c.Op {
	case "open":
		return shown.Lesson == nil
	case "set":
		return c.Name == "theme" || c.Name == "speed"
	default:
		return c.Op == "pause" || c.Op == "save" || c.Op == "file"
	}
}

// begin starts a new round. Rounds are numbered by the clock, so that none comes twice after a restart.
func (p *Presenter) begin(a Task) {
	a.Round = max(time.Now().UnixMilli(), p.task.Round+1)
	p.task, p.disclosed = a, false
}

func (p *Presenter) ask(which string) error {
	a := Task{Phase: Asking, Lesson: p.announced.Lesson}
	if _, err := fmt.Sscanf(which, "%d,%d", &a.Part, &a.Ask); err != nil || !p.valid(a) || p.session.Shown().Lesson == nil {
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
	case a.Lesson != shown.Lesson.Slug || a.Phase == Asking && a.Part != shown.Part:
		p.begin(Task{Phase: Following})
	case a.Phase == Revealed && a.Part != shown.Part:
		a.Phase = Following // in the same round, so that nobody is called back
	case a.Phase == Revealed && !p.disclosed && !shown.Playing:
		p.disclosed = true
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
		return part != nil && a.Ask >= 0 && a.Ask < len(part.Asks)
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
		if news.Question = new(questionOf(ask)); p.disclosed {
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
