package classroom

import (
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// The reasons that a code opens nothing.
var (
	ErrNoClass = errors.New("no class has this code")
	ErrEnded   = errors.New("this class has ended")
	// ErrContested keeps a code from leading to someone who has searched for a secret that gives it.
	ErrContested = errors.New("two classes claim this code: ask your teacher to end the class and start a new one")
)

// directory lists the classes that any process has announced.
type directory struct {
	mu    sync.Mutex
	byID  map[string]*listing
	swept time.Time
}

type listing struct {
	announcement
	code     string
	heard    time.Time
	networks map[string]bool // from which the code has been used
	work     map[string]Work // that a presenter in this process has gathered, kept while the teacher reloads
}

func (l *listing) expired() bool { return time.Since(l.heard) > limits.ClassAbsence }

func (d *directory) note(a announcement) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.swept) > time.Minute {
		d.swept = time.Now()
		maps.DeleteFunc(d.byID, func(_ string, l *listing) bool { return l.expired() })
	}
	l := d.byID[a.ID]
	if l == nil {
		if len(d.byID) >= limits.Classes {
			d.forgetOldest()
		}
		l = &listing{code: CodeOf(a.ID), networks: map[string]bool{}}
		d.byID[a.ID] = l
	}
	if a.Ended = a.Ended || l.Ended; a.Ended {
		l.networks, l.work = map[string]bool{}, nil
	}
	l.announcement, l.heard = a, time.Now()
}

func (d *directory) forgetOldest() {
	var oldest *listing
	for _, l := range d.byID {
		if oldest == nil || l.heard.Before(oldest.heard) {
			oldest = l
		}
	}
	delete(d.byID, oldest.ID)
}

// with calls use with the listing of a class, if there is one.
func (d *directory) with(id string, use func(*listing)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if l := d.byID[id]; l != nil && !l.expired() {
		use(l)
	}
}

func (d *directory) ended(id string) (ended bool) {
	d.with(id, func(l *listing) { ended = l.Ended })
	return ended
}

// LessonOf returns the lesson that a class was last known to show, or "".
func (h *Hub) LessonOf(id string) (lesson string) {
	h.directory.with(id, func(l *listing) { lesson = l.Lesson })
	return lesson
}

// Live reports whether a class is on.
func (h *Hub) Live(id string) (live bool) {
	h.directory.with(id, func(l *listing) { live = !l.Ended })
	return live
}

// Find returns the id of the class with a code, for someone on a network. With familiarOnly,
// it finds only a class whose teacher is on that network, or that has been found from it before.
func (h *Hub) Find(code, network string, familiarOnly bool) (id string, err error) {
	h.directory.mu.Lock()
	defer h.directory.mu.Unlock()
	var found *listing
	err = ErrNoClass
	for _, l := range h.directory.byID {
		switch {
		case l.code != code || l.expired():
		case l.Ended:
			err = ErrEnded
		case found != nil:
			return "", ErrContested
		default:
			found = l
		}
	}
	if found == nil || familiarOnly && found.Teacher != network && !found.networks[network] {
		return "", err
	}
	if len(found.networks) < limits.Connections {
		found.networks[network] = true
	}
	return found.ID, nil
}
