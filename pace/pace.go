// Package pace gives a session its clock: it decides when to work, and when the page gets a frame.
// The server and the WebAssembly engine each put a loop around it.
package pace

import (
	"time"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
)

// Ack is the message by which a page says that it has drawn a frame.
const Ack = "ack"

const (
	// FrameEvery is how often frames come during play, or less if they are large; the page glides between them.
	FrameEvery          = time.Second / 30
	longestFrameGap     = time.Second / 8
	frameBytesPerSecond = 30_000
	// During play, dense layers are refreshed this often, or less if they are slow to draw or large.
	denseEvery          = 150 * time.Millisecond
	denseShare          = 6           // drawing them takes at most one part in this many of a run's time
	denseBytesPerSecond = 32_000      // a hall's Wi-Fi runs out before the processor does
	longestDenseGap     = time.Second // that their bytes alone may cause
	denseDelays         = 40          // on a busy server they wait this many times as long as a run does for its turn
	// MostUnacked frames may be on their way. A slow page skips frames and never queues them.
	MostUnacked = 3
	// A page that takes no frames for this long is hidden, and its run waits for it.
	hiddenAfter = time.Second
	// Never is the wait of a run that only a message can wake.
	Never = time.Duration(1<<63 - 1)
)

// Pacer paces one session. It is not safe for concurrent use.
type Pacer struct {
	session *session.Session

	unacked   int
	ticked    time.Time     // when the session was last told the time
	sent      time.Time     // when the last frame went
	gap       time.Duration // from that to the next
	nextDense time.Time
	delay     time.Duration // see Delayed
}

// New returns the pacer of a session.
func New(s *session.Session) *Pacer { return &Pacer{session: s, gap: FrameEvery} }

// Receive takes a message from the page, and reports whether [Pacer.Work] should follow at once.
func (p *Pacer) Receive(message []byte) (pressing bool) {
	p.tick()
	if string(message) == Ack {
		p.unacked = max(0, p.unacked-1)
		return p.session.Urgent()
	}
	p.session.Receive(message)
	if p.session.Seeking() {
		p.sent = time.Now() // most seeks end before a report of progress is due
	}
	return true
}

// Refuse answers a message that could not be read. [Pacer.Work] should follow at once.
func (p *Pacer) Refuse(err error) {
	p.tick()
	p.session.Refuse(err)
}

// Delayed says how long runs have to wait for the processor. Dense layers then give way first.
func (p *Pacer) Delayed(by time.Duration) { p.delay = by }

func (p *Pacer) tick() {
	now := time.Now()
	p.session.Elapse(now.Sub(p.ticked))
	p.ticked = now
}

// Wait returns how long there is nothing to do, which may be [Never].
func (p *Pacer) Wait() time.Duration {
	p.tick()
	wait := p.untilFrame()
	due, ever := p.session.Due()
	if hidden := p.unacked >= MostUnacked && time.Since(p.sent) > hiddenAfter; !ever || hidden && !p.session.Seeking() {
		return wait
	}
	if due > 0 {
		// Steps that come faster than frames are taken together.
		due = max(due, p.gap-time.Since(p.sent))
	}
	return min(wait, due)
}

func (p *Pacer) untilFrame() time.Duration {
	switch {
	case p.unacked >= MostUnacked:
		return Never
	case p.session.Urgent():
		return 0
	case p.session.Changed():
		return p.gap - time.Since(p.sent)
	case p.session.Inexact():
		// The next step usually brings them; this is for a run that dwells on one.
		return time.Until(p.nextDense) + denseEvery
	default:
		return Never
	}
}

// Work uses one budget, and returns the frame that is due, if any. The caller must send it.
func (p *Pacer) Work(budget player.Budget) []byte {
	p.tick()
	p.session.Work(budget)
	if p.untilFrame() > 0 {
		return nil
	}
	began := time.Now()
	dense := !began.Before(p.nextDense)
	frame, err := p.session.Frame(dense)
	if err != nil {
		panic(err) // a lesson drew something that cannot be encoded
	}
	if dense {
		p.nextDense = began.Add(DenseGap(time.Since(began), len(frame)) + min(denseDelays*p.delay, longestDenseGap))
	} else {
		p.gap = FrameGap(len(frame))
	}
	if len(frame) == 0 {
		p.sent = began
	} else {
		p.unacked, p.sent = p.unacked+1, time.Now()
	}
	return frame
}

// DenseGap returns how long to wait after a frame with dense layers, given what it cost.
func DenseGap(drawing time.Duration, bytes int) time.Duration {
	sending := time.Duration(bytes) * time.Second / denseBytesPerSecond
	return max(denseEvery, denseShare*drawing, min(sending, longestDenseGap))
}

// FrameGap returns how long to leave between frames, given the size of one without dense layers.
func FrameGap(bytes int) time.Duration {
	return max(FrameEvery, min(time.Duration(bytes)*time.Second/frameBytesPerSecond, longestFrameGap))
}
