package web

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// slice is how long a run may keep a core while others wait.
	slice = 2 * time.Millisecond
	// A run that uses up this many slices in a row is greedy. Any may lose one to the system.
	greedyAfter = 3
)

// cores shares the processor. A channel serves its waiters in order, so runs take turns.
type cores struct {
	// places has one for each run that may work at once.
	places chan struct{}
	// A greedy run must pass this gate first. So however many train flat
	// out, they leave a core for commands, and few of them stand in front of a run that keeps pace.
	gate chan struct{}
	// Work on a large file cannot yield, and for a moment takes many times the file's size. So it goes in single file.
	lane chan struct{}

	wait, measured atomic.Int64 // the recent wait for a place, and when it last changed
}

func newCores() *cores {
	count := runtime.GOMAXPROCS(0)
	return &cores{places: make(chan struct{}, count), gate: make(chan struct{}, max(1, count-1)), lane: make(chan struct{}, 1)}
}

// waited adds to a running mean, which can lose an update without harm.
func (c *cores) waited(since time.Time) {
	const memory = 256
	mean := c.wait.Load()
	c.wait.Store(mean + (int64(time.Since(since))-mean)/memory)
	c.measured.Store(time.Now().UnixNano())
}

// delay returns how long a run has lately had to wait for its turn.
func (c *cores) delay() time.Duration {
	if time.Since(time.Unix(0, c.measured.Load())) > time.Second {
		c.wait.Store(0)
	}
	return time.Duration(c.wait.Load())
}

// turn is a run's time on a core. It is the player's budget.
type turn struct {
	ctx   context.Context
	cores *cores
	// Neither is held in the first slice after a command, which does not queue.
	placed, gated bool
	inLane        bool
	began         time.Time
	// overran is set once a step has needed a second slice. The turn then ends with that step.
	overran bool
	calls   int // of Yield
	streak  int // of the run's slices that have been used up
}

func (t *turn) Spent() bool { return t.overran || time.Since(t.began) >= slice }

// Yield goes to the back of the queue in the middle of a long step. If the page
// has gone it abandons the step by panicking, which the socket's handler expects.
func (t *turn) Yield() {
	// A small batch takes less time than a look at the clock is worth.
	if t.calls++; t.calls%4 != 0 || time.Since(t.began) < slice {
		return
	}
	t.overran, t.streak = true, t.streak+1
	if t.end(); !t.queue(t.ctx) {
		panic(t.ctx.Err())
	}
}

// next returns the queue that the turn must join next, or nil once it has its place.
func (t *turn) next() chan<- struct{} {
	switch {
	case t.placed:
		return nil
	case t.streak >= greedyAfter && !t.gated:
		return t.cores.gate
	default:
		return t.cores.places
	}
}

// joined notes that the turn has come to the front of the queue that next returned.
func (t *turn) joined(queue chan<- struct{}) {
	if queue == t.cores.gate {
		t.gated = true
	} else {
		// Go runs a woken goroutine ahead of the rest, so a chain of turns would keep commands waiting to be read.
		runtime.Gosched()
		t.placed, t.began = true, time.Now()
	}
}

// queue waits for a place. It holds nothing if ctx ends first.
func (t *turn) queue(ctx context.Context) bool {
	for queue := t.next(); queue != nil && ctx.Err() == nil; queue = t.next() {
		select {
		case queue <- struct{}{}:
			t.joined(queue)
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		t.end()
	}
	return t.placed
}

// enterLane waits until no other large file is being worked on, and then for a place, unless that would
// leave none. If the page has gone it panics, as Yield does.
func (t *turn) enterLane() {
	if t.inLane {
		return
	}
	select {
	case t.cores.lane <- struct{}{}:
		t.inLane, t.streak = true, 0
	case <-t.ctx.Done():
	}
	if t.ctx.Err() != nil || cap(t.cores.places) > 1 && !t.queue(t.ctx) {
		panic(t.ctx.Err())
	}
}

// finish gives up all that the turn holds.
func (t *turn) finish() {
	if t.end(); t.inLane {
		<-t.cores.lane
	}
	t.inLane = false
}

func (t *turn) end() {
	if t.placed {
		<-t.cores.places
	}
	if t.gated {
		<-t.cores.gate
	}
	t.placed, t.gated = false, false
}
