package classroom

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/view"
)

// leastWakeGap joins a drag's frames, and the pointer's, into about as many as play sends.
const leastWakeGap = 25 * time.Millisecond

// room mirrors a class for the pages of one process. It lasts while any is there.
type room struct {
	hub     *Hub
	id      string
	name    uint64
	changed chan struct{} // members should be woken
	wanting chan struct{} // the presenter should hear at once
	close   func()

	mu      sync.Mutex
	members map[*member]struct{}
	work    map[string]Work // in this round, by student
	unsaid  bool            // the presenter has not heard of a change in those two

	term   int64 // of the presenter
	seq    int
	inStep bool
	heard  time.Time
	news   News
	over   bool // the teacher has ended it; one that has only been left can start again

	screen, notices view.Board
	frames          map[place][]byte // what takes a follower from each place to the present

	open     *session.Command // the teacher's step, until the picture changes
	file     *player.File     // that open needs, which every branch shares
	awaiting chan struct{}    // closed when a copy arrives
}

// member is one page in a room.
type member struct {
	room         *room
	tab, student string // empty for the teacher
	branched     bool
	wake         chan struct{}
}

// Wake can be received from when the class has changed.
func (m *member) Wake() <-chan struct{} { return m.wake }

func (h *Hub) enter(id string, m *member) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.rooms[id]
	if r == nil {
		r = h.openRoom(id)
		h.rooms[id] = r
	}
	m.room, m.wake = r, make(chan struct{}, 1)
	signal(m.wake)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members[m], r.unsaid = struct{}{}, true
}

// Leave takes the page out of its class.
func (m *member) Leave() {
	r, h := m.room, m.room.hub
	h.mu.Lock()
	r.mu.Lock()
	delete(r.members, m)
	empty := len(r.members) == 0
	if r.unsaid = true; empty {
		delete(h.rooms, r.id)
	}
	r.mu.Unlock()
	h.mu.Unlock()
	if empty {
		r.close()
	}
}

func (h *Hub) openRoom(id string) *room {
	r := &room{
		hub: h, id: id, name: rand.Uint64(), changed: make(chan struct{}, 1), wanting: make(chan struct{}, 1),
		members: map[*member]struct{}{}, work: map[string]Work{}, frames: map[place][]byte{}, heard: time.Now(),
	}
	if r.over = h.directory.ended(id); r.over {
		r.tell(News{Ended: true})
	}
	unsubscribe := subscribe(h.relay, updatesOf(id), r.receive)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { r.wakeMembers(ctx) })
	running.Go(func() { r.keepReporting(ctx) })
	r.close = func() {
		unsubscribe()
		cancel()
		running.Wait()
	}
	return r
}

func (r *room) receive(u update) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.over || u.Term < r.term && time.Since(r.heard) < silence {
		return
	}
	r.inStep = u.Whole || r.inStep && u.Term == r.term && u.Seq == r.seq+1
	r.term, r.seq, r.heard, r.over = u.Term, u.Seq, time.Now(), u.News.Ended
	if !r.inStep && !r.over {
		signal(r.wanting)
		return
	}
	if u.News.Task.Round != r.news.Task.Round {
		maps.DeleteFunc(r.work, func(_ string, w Work) bool { return w.Round != u.News.Task.Round })
	}
	before := r.place()
	r.screen.Mirror(u.Records, u.Whole)
	if r.place() != before {
		r.open = nil
	}
	_ = r.notices.Pin("pointer", u.Pointer) // it came as JSON
	r.tell(u.News)
	if u.Copy != nil {
		r.takeCopy(u.Copy)
	}
	if r.place() != before {
		r.announceChange()
	}
}

func (r *room) tell(news News) {
	r.news = news
	_ = r.notices.Pin("news", news) // it came as JSON
}

func (r *room) announceChange() {
	clear(r.frames)
	signal(r.changed)
}

func (r *room) wakeMembers(ctx context.Context) {
	var members []*member
	for {
		select {
		case <-r.changed:
		case <-ctx.Done():
			return
		}
		rest := time.After(leastWakeGap)
		r.mu.Lock()
		members = slices.AppendSeq(members[:0], maps.Keys(r.members))
		r.mu.Unlock()
		for _, m := range members {
			signal(m.wake)
		}
		clear(members)
		select {
		case <-rest:
		case <-ctx.Done():
		}
	}
}

func (r *room) watchPresenter() {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.place()
	if absence := time.Since(r.heard); absence > silence && !r.news.Ended {
		news := r.news
		news.Away, news.Ended = true, absence > limits.ClassAbsence
		r.tell(news)
	}
	if _ = r.notices.Pin("beat", beat()); r.place() != before {
		r.announceChange()
	}
}

// latest returns the news, and the term of the presenter that it came from.
func (r *room) latest() (News, int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.news, r.term
}
