package web

import (
	"bytes"
	"encoding/json"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/pace"
)

// followerWindow frames may be on their way. A stalled phone then gets nothing until it catches up.
const followerWindow = 2 * classroom.FramesPerAck

// role is the place in a class of a page that has a run.
type role interface {
	Wake() <-chan struct{}
	Woken()
	Receive(classroom.Request)
	Framed()
	Leave()
}

// alone is the role of a page that is in no class.
type alone struct{}

func (alone) Wake() <-chan struct{}     { return nil }
func (alone) Woken()                    {}
func (alone) Receive(classroom.Request) {}
func (alone) Framed()                   {}
func (alone) Leave()                    {}

// classRequest reads a message that is meant for a class. One that cannot be read is left for the session to refuse.
func classRequest(in *incoming) (request classroom.Request, ok bool) {
	const longest = 4096
	if in == nil || len(in.message) > longest {
		return request, false
	}
	text, ok := bytes.CutPrefix(in.message, []byte(classroom.Prefix))
	return request, ok && json.Unmarshal(text, &request) == nil
}

// attend passes a request to the page's role. A connection's first gives it one.
func (d *driver) attend(request classroom.Request, first bool) {
	var next role
	var err error
	switch {
	case first && request.Op == "present":
		next, err = d.classes.Present(request, d.network, d.session)
	case first && request.Op == "branch":
		next, err = d.classes.Branch(d.ctx, request, d.session)
	default:
		d.role.Receive(request)
		return
	}
	if err != nil {
		d.exclude(err)
		return
	}
	d.role = next
}

func (d *driver) exclude(why error) {
	_ = d.session.Pin("news", classroom.News{Ended: true, Refusal: why.Error()}) // it is plain data
}

// follow sends a page its class's frames until it has gone. It returns false at once if the greeting is refused.
func (d *driver) follow(greeting classroom.Request) (followed bool) {
	follower, err := d.classes.Follow(greeting)
	if err != nil {
		d.exclude(err)
		return false
	}
	defer follower.Leave()
	for unacked := 0; ; {
		var wake <-chan struct{}
		if unacked < followerWindow {
			wake = follower.Wake()
		}
		select {
		case <-d.ctx.Done():
			return true
		case in := <-d.inbox:
			if string(in.message) == pace.Ack {
				unacked = max(0, unacked-classroom.FramesPerAck)
			} else if request, ok := classRequest(&in); ok {
				follower.Receive(request)
			}
		case <-wake:
			if frame := follower.Frame(); len(frame) > 0 {
				if unacked++; d.send(frame) != nil {
					return true
				}
			}
		}
	}
}
