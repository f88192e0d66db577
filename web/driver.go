package web

import (
	"context"
	"time"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/pace"
	"github.com/hyperplane/hyperplane/session"
)

// A longMessage carries a large file.
const longMessage = 1 << 20

// driver gives one session its turns on a core, and its page.
type driver struct {
	ctx     context.Context
	session *session.Session
	pacer   *pace.Pacer
	cores   *cores
	classes *classroom.Hub
	files   *claim
	connection

	role    role
	streak  int   // see turn
	obeying *turn // while the session has a message of the page's
}

// run returns when the page or the server has gone.
func (d *driver) run() {
	d.pacer, d.role = pace.New(d.session), alone{}
	defer func() { d.role.Leave() }()
	timer := time.NewTimer(pace.Never)
	defer timer.Stop()
	var t turn
	defer t.finish()
	for first := true; ; first = false {
		t = turn{ctx: d.ctx, cores: d.cores, streak: d.streak}
		in, ok := d.await(&t, timer)
		switch request, isClass := classRequest(in); {
		case !ok, isClass && first && request.Op == "follow" && d.follow(request):
			return
		case isClass:
			d.attend(request, first)
		case in == nil || d.receive(&t, *in):
			if !d.work(&t) {
				return
			}
		}
	}
}

// await returns a message, or nil once there is work and the turn has its place. It returns false if the page has gone.
func (d *driver) await(t *turn, timer *time.Timer) (message *incoming, ok bool) {
	defer func() {
		if !t.placed {
			t.end()
		}
	}()
	for !t.placed {
		var queue, idle chan<- struct{} // nil blocks for ever
		switch wait := d.pacer.Wait(); {
		case wait <= 0:
			queue = t.next()
			timer.Stop()
		case wait == pace.Never:
			if t.end(); d.role.Wake() == nil {
				idle = d.idle
			}
			timer.Stop()
		default:
			t.end()
			timer.Reset(wait)
		}
		since := time.Now()
		select {
		case <-d.ctx.Done():
			return nil, false
		case <-timer.C:
		case idle <- struct{}{}:
		case <-d.role.Wake():
			d.role.Woken()
		case queue <- struct{}{}:
			if t.joined(queue); t.placed {
				d.cores.waited(since)
			}
		case in := <-d.inbox:
			return &in, true
		}
	}
	return nil, true
}

// receive reports whether work should follow at once.
func (d *driver) receive(t *turn, in incoming) bool {
	if in.err != nil {
		d.pacer.Refuse(in.err)
		return true
	}
	if len(in.message) > longMessage {
		d.files.set(d.files.bytes + len(in.message))
		t.enterLane()
	}
	d.obeying = t
	pressing := d.pacer.Receive(in.message)
	d.obeying = nil
	d.files.set(d.session.Held())
	return pressing || t.inLane
}

// queue holds the page's command back until it may work on a large file. The turn keeps the lane for its first frame.
func (d *driver) queue() {
	if d.obeying != nil {
		d.obeying.enterLane()
	}
}

// work uses one turn, and sends the frame that is due, if any. It reports whether the page is still there.
func (d *driver) work(t *turn) bool {
	frame := func() []byte {
		defer t.finish()
		t.began = time.Now()
		d.pacer.Delayed(d.cores.delay())
		return d.pacer.Work(t)
	}()
	d.streak = 0
	if wait, ever := d.session.Due(); ever && wait <= 0 && t.Spent() {
		d.streak = t.streak + 1
	}
	if len(frame) == 0 {
		return true
	}
	d.role.Framed()
	return d.send(frame) == nil
}
