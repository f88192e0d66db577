package classroom

import (
	"context"
	"maps"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
)

const reportEvery = 200 * time.Millisecond

func (r *room) keepReporting(ctx context.Context) {
	ticker := time.NewTicker(reportEvery)
	defer ticker.Stop()
	for said, due := time.Now(), true; ; {
		if next, changed := r.report(due); changed || ctx.Err() != nil {
			publish(r.hub.relay, reportsOf(r.id), next)
			said = time.Now()
		}
		if ctx.Err() != nil {
			return
		}
		select {
		case <-ticker.C:
			r.watchPresenter()
			due = time.Since(said) >= pulse
		case <-r.wanting:
			due = true
		case <-ctx.Done():
			due = true
		}
	}
}

// report returns what the presenter should know, if it is due or has changed.
func (r *room) report(due bool) (next report, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !due && !r.unsaid {
		return next, false
	}
	r.unsaid = false
	next = report{Room: r.name, Work: maps.Clone(r.work), WantsWhole: !r.inStep, WantsCopy: r.awaiting != nil}
	if r.file != nil {
		next.HasFile = r.file.Hash
	}
	branched := map[string]bool{} // by tab
	for m := range r.members {
		if m.tab != "" {
			branched[m.tab] = branched[m.tab] || m.branched
		}
	}
	for _, own := range branched {
		if next.Here++; own {
			next.Branched++
		}
	}
	return next, true
}

// record keeps what a student has done, unless its round is known to be closed.
func (r *room) record(student string, w Work) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.news.Task; r.news.Lesson != "" && (w.Round != a.Round || a.Phase != Asking && a.Phase != Released) {
		return false
	}
	r.unsaid = merge(r.work, student, w) || r.unsaid
	return true
}

// merge keeps the later of two pieces of one student's work, and reports whether that is w.
func merge(all map[string]Work, student string, w Work) bool {
	old, known := all[student]
	if known && (old.Round > w.Round || old.Round == w.Round && old.Count >= w.Count) || !known && len(all) >= limits.Answers {
		return false
	}
	all[student] = w
	return true
}
