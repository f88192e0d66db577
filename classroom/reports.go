package classroom

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// reports gathers what a class's rooms tell its presenter.
type reports struct {
	directory *directory
	id        string

	mu     sync.Mutex
	byRoom map[uint64]heardReport
	work   map[string]Work // by student, those who have left included
	wants  wants
	fresh  bool // since the last take
}

type heardReport struct {
	here, branched int
	at             time.Time
}

// wants is what rooms have asked for.
type wants struct {
	whole, copy bool
	hasFile     []string // of each room that wants a copy
}

func newReports(d *directory, id string) *reports {
	r := &reports{directory: d, id: id, byRoom: map[uint64]heardReport{}, work: map[string]Work{}}
	d.with(id, func(l *listing) { maps.Copy(r.work, l.work) })
	return r
}

// keep leaves the answers for the teacher's next connection.
func (r *reports) keep() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.directory.with(r.id, func(l *listing) {
		if !l.Ended {
			l.work = maps.Clone(r.work)
		}
	})
}

func (r *reports) add(next report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byRoom[next.Room], r.fresh = heardReport{next.Here, next.Branched, time.Now()}, true
	for student, w := range next.Work {
		merge(r.work, student, w)
	}
	r.wants.whole = r.wants.whole || next.WantsWhole
	if next.WantsCopy && !slices.Contains(r.wants.hasFile, next.HasFile) {
		r.wants.copy, r.wants.hasFile = true, append(r.wants.hasFile, next.HasFile)
	}
}

// take returns what has been asked for since the last call, and whether anything has been heard.
func (r *reports) take() (asked wants, heard bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	asked, heard = r.wants, r.fresh
	r.wants, r.fresh = wants{}, false
	return asked, heard
}

// count returns who is in the class, and what they have done in a round.
func (r *reports) count(round int64) (here, branched, met int, answers [][]float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.byRoom, func(_ uint64, room heardReport) bool { return time.Since(room.at) > silence })
	for _, room := range r.byRoom {
		here, branched = here+room.here, branched+room.branched
	}
	maps.DeleteFunc(r.work, func(_ string, w Work) bool { return w.Round != round })
	for _, w := range r.work {
		if w.Met {
			met++
		} else {
			answers = append(answers, w.Answer)
		}
	}
	slices.SortFunc(answers, slices.Compare)
	return here, branched, met, answers
}
