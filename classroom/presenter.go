package classroom

import (
	"slices"
	"time"

	"github.com/hyperplane/hyperplane/session"
)

// Presenter publishes a teacher's session to its class. Its methods belong to the session's goroutine.
type Presenter struct {
	member
	session     *session.Session
	term        int64
	expires     time.Time
	announced   announcement
	unsubscribe func()
	reports     *reports

	task        Task
	interrupted bool   // a reveal was playing when the last connection ended
	file        string // the hash of the file that students may see
	ended       bool
	replaced    bool

	seq       int
	version   int  // of the session's screen, as the rooms have it
	published News // which goes with that
	pointer   *Pointer
	pulsed    time.Time
}

// Present makes a session the one that a class follows. The network is the teacher's, as [Hub.Find] is given it.
func (h *Hub) Present(greeting Request, network string, s *session.Session) (*Presenter, error) {
	id, expires, err := IDOf(greeting.Secret)
	if err != nil {
		return nil, err
	}
	if h.directory.ended(id) {
		return nil, ErrEnded
	}
	p := &Presenter{
		session: s, term: greeting.Term, expires: expires, file: greeting.File,
		task: Task{Phase: Following}, announced: announcement{ID: id, Teacher: network},
	}
	if h.lesson(greeting.Lesson) != nil {
		p.announced.Lesson = greeting.Lesson
	}
	if greeting.Task != nil {
		p.task = *greeting.Task
	}
	h.enter(id, &p.member)
	if !p.valid(p.task) || p.task.Phase != Following && p.task.Lesson != greeting.Lesson {
		p.begin(Task{Phase: Following})
	}
	p.pulse()
	p.reports = newReports(h.directory, id)
	p.unsubscribe = subscribe(h.relay, reportsOf(id), func(r report) {
		p.reports.add(r)
		signal(p.wake)
	})
	s.Guard = p.guard
	return p, nil
}

// Leave stops presenting. The class waits for its teacher to come back.
func (p *Presenter) Leave() {
	p.unsubscribe()
	p.reports.keep()
	p.member.Leave()
}

// Receive takes the teacher's pointer.
func (p *Presenter) Receive(request Request) {
	const mostNumbers, mostLooks, longestName = 6, 8, 40
	to := request.Pointer
	if request.Op != "point" || to == nil || len(to.At) > mostNumbers || len(to.Looks) > mostLooks || len(to.Panel) > longestName ||
		slices.ContainsFunc(to.Looks, func(l Look) bool { return len(l.Panel) > longestName }) {
		return
	}
	p.pointer = to
	p.publish(update{})
}

// Woken answers the rooms, and tells the teacher's page what they have reported.
func (p *Presenter) Woken() {
	if _, term := p.room.latest(); term > p.term {
		p.replaced = true
	}
	if time.Now().After(p.expires) && !p.ended {
		p.end()
	}
	wants, news := p.reports.take()
	if wants.whole {
		p.publish(update{Whole: true})
	}
	if wants.copy {
		p.publish(update{Copy: p.copy(wants.hasFile)})
	}
	if time.Since(p.pulsed) >= pulse/2 {
		p.publish(update{})
		p.pulse()
		news = true
	}
	if news {
		p.inform()
	}
}

// Framed publishes the picture that the session has just drawn, with the news that goes with it.
func (p *Presenter) Framed() {
	shown := p.session.Shown()
	if shown.Lesson == nil || p.ended {
		return
	}
	before := p.published
	if p.settle(shown) {
		p.inform()
	}
	p.published = p.news()
	p.publish(update{Whole: p.seq == 0 || before.Withheld != p.published.Withheld})
	if before.Lesson != p.published.Lesson || before.Withheld != p.published.Withheld {
		p.announced.Lesson = p.published.Lesson
		p.pulse()
		p.inform()
	}
}

// publish sends the rooms an update, with all that they lack of the picture.
func (p *Presenter) publish(u update) {
	if p.published.Lesson == "" && !p.ended || p.replaced {
		return
	}
	if u.Whole {
		p.version = 0
	}
	p.seq++
	u.Term, u.Seq, u.News = p.term, p.seq, p.published
	if !u.News.Withheld && !p.ended {
		u.Pointer = p.pointer
		u.Records, p.version = p.session.Screen(p.version)
	}
	publish(p.room.hub.relay, updatesOf(p.room.id), u)
}

func (p *Presenter) pulse() {
	if p.pulsed = time.Now(); !p.replaced {
		publish(p.room.hub.relay, announcements, p.announced)
	}
}

func (p *Presenter) end() {
	p.ended, p.announced.Ended, p.published.Ended = true, true, true
	p.task.Phase = Following
	p.publish(update{})
	p.pulse()
}

// copy returns the present step, for rooms that have the files with these hashes.
func (p *Presenter) copy(hasFile []string) *runCopy {
	open, file, err := p.session.Copy()
	if err != nil || p.ended || p.task.Phase == Asking || file != nil && file.Hash != p.file {
		return &runCopy{}
	}
	c := &runCopy{Open: &open}
	if file != nil {
		c.FileHash, c.FileName = file.Hash, file.Name
		if slices.ContainsFunc(hasFile, func(hash string) bool { return hash != file.Hash }) {
			c.File = file.Bytes
		}
	}
	return c
}

// inform brings the teacher's page up to date.
func (p *Presenter) inform() {
	desk := Desk{File: p.file, Replaced: p.replaced}
	var answers [][]float64
	desk.Here, desk.Branched, desk.Met, answers = p.reports.count(p.task.Round)
	if ask := p.asked(); ask != nil {
		desk.Totals = totalsOf(ask, answers, p.task.Disclosed)
	}
	for name, value := range map[string]any{"news": p.news(), "desk": desk, "beat": beat(), "offers": offers(p.session.Shown().Lesson)} {
		if err := p.session.Pin(name, value); err != nil {
			panic(err) // answers are bounded, so every number is finite
		}
	}
}
