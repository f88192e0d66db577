package classroom

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/view"
)

var (
	namePattern = regexp.MustCompile(`^[0-9a-f]{16}$`)

	errQuestionOpen = errors.New("a question is open: answer it first")
)

func (h *Hub) admit(m *member, greeting Request) error {
	if CodeOf(greeting.Class) == "" {
		return limits.Refuse("class", "64 hexadecimal digits", greeting.Class)
	}
	for _, name := range []string{greeting.Tab, greeting.Student} {
		if !namePattern.MatchString(name) {
			return limits.Refuse("each of tab and student", "16 hexadecimal digits", name)
		}
	}
	m.tab, m.student = greeting.Tab, greeting.Student
	h.enter(greeting.Class, m)
	return nil
}

// take keeps a student's work, unless it comes too late. Whether it fits the question is for the presenter to judge.
func (m *member) take(w *Work) bool {
	const longest = 4
	if w == nil || len(w.Answer) > longest || slices.ContainsFunc(w.Answer, func(v float64) bool { return math.Abs(v) > limits.Magnitude }) {
		return false
	}
	return m.room.record(m.student, *w)
}

// place is how much of a room's two boards a follower has.
type place struct{ screen, notices int }

func (r *room) place() place { return place{r.screen.Version(), r.notices.Version()} }

// Follower is a page that shows the teacher's picture. It has no run, so it can change nothing.
type Follower struct {
	member
	lesson string
	has    place
	taken  *Work // and not yet confirmed to the page
}

// Follow puts a page in the class that its greeting names.
func (h *Hub) Follow(greeting Request) (*Follower, error) {
	f := &Follower{lesson: greeting.Lesson}
	if err := h.admit(&f.member, greeting); err != nil {
		return nil, err
	}
	if f.take(greeting.Work) {
		f.taken = greeting.Work
	}
	return f, nil
}

// Receive takes an answer.
func (f *Follower) Receive(request Request) {
	if request.Op == "answer" && f.take(request.Work) {
		f.taken = request.Work
		signal(f.wake)
	}
}

// Frame returns what the page lacks, which may be nothing. Followers that lack the same share the bytes.
func (f *Follower) Frame() []byte {
	frame := f.shared()
	if f.taken != nil {
		var own view.Board
		_ = own.Pin("work", f.taken) // it came as JSON
		confirmation, _ := own.Since(0)
		frame, f.taken = slices.Concat(frame, confirmation), nil
	}
	return frame
}

func (f *Follower) shared() (frame []byte) {
	r := f.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.news.Lesson != f.lesson {
		// The page has another lesson's panels, and will load the teacher's.
		frame, f.has.notices = r.notices.Since(f.has.notices)
		return frame
	}
	frame, made := r.frames[f.has]
	if !made {
		notices, _ := r.notices.Since(f.has.notices)
		screen, _ := r.screen.Since(f.has.screen)
		frame = slices.Concat(notices, screen)
		r.frames[f.has] = frame
	}
	f.has = r.place()
	return frame
}

// Branch is a student's page with a run of its own, which still hears the class's news.
type Branch struct {
	member
	session *session.Session
	opening *session.Command // that replaces the page's first
	round   int64
	met     bool
}

// Branch puts a page in the class that its greeting names. It may wait a moment for the teacher's step.
func (h *Hub) Branch(ctx context.Context, greeting Request, s *session.Session) (*Branch, error) {
	b := &Branch{member: member{branched: true}, session: s, round: greeting.Round}
	if err := h.admit(&b.member, greeting); err != nil {
		return nil, err
	}
	b.take(greeting.Work)
	if greeting.Fresh || greeting.File != "" {
		open, file := b.room.copy(ctx)
		if s.Lend(file); greeting.Fresh && open != nil && open.Lesson == greeting.Lesson {
			b.opening = open
		}
	}
	s.Guard = b.guard
	return b, nil
}

func (b *Branch) guard(c *session.Command) (taken bool, err error) {
	if news, _ := b.room.latest(); news.Task.Phase == Asking && !news.Ended && c.Op != "pause" {
		return false, errQuestionOpen
	}
	if c.Op == "open" && b.opening != nil {
		*c, b.opening = *b.opening, nil
	}
	return false, nil
}

// Receive ignores a request: a branch has none to make.
func (*Branch) Receive(Request) {}

// Woken passes the news on to the page.
func (b *Branch) Woken() {
	news, _ := b.room.latest()
	if news.Task.Phase == Asking && b.session.Shown().Playing && !news.Ended {
		b.session.Do(session.Command{Op: "pause"})
	}
	if news.Lesson != "" || news.Away || news.Ended {
		_ = b.session.Pin("news", news) // it came as JSON
	}
	_ = b.session.Pin("beat", beat())
	b.Framed()
}

// Framed tells the teacher if the picture meets the class's goal.
func (b *Branch) Framed() {
	shown := b.session.Shown()
	if !shown.Met || b.met {
		return
	}
	news, _ := b.room.latest()
	if a := news.Task; a.Phase == Released && a.Lesson == shown.Lesson.Slug && a.Part == shown.Part && a.Round == b.round {
		work := Work{Round: a.Round, Met: true}
		b.met = true
		b.take(&work)
		_ = b.session.Pin("work", work)
	}
}
