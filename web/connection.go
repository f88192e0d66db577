package web

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/gorilla/websocket"

	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/sheet"
)

// incoming is one message from a page, or the reason that it was not read.
type incoming struct {
	message []byte
	err     error
}

// connection is the way to one page, by websocket or by plain HTTP.
type connection struct {
	inbox <-chan incoming
	send  func(frame []byte) error
	// network is where the page is, as far as a class's code is concerned.
	network string
	// idle, if not nil, can be received from while no frame will come unless the page sends something.
	idle chan<- struct{}
}

// ending tells a page why its connection has ended. Both transports use the websocket's codes.
type ending struct {
	Code   int    `json:"code"`
	Reason string `json:"reason"`
}

var (
	stopped = ending{websocket.CloseGoingAway, "The server has stopped."}
	faulty  = ending{websocket.CloseInternalServerErr, "This run met a fault in the program, and has ended."}
)

// seat takes a place for a connection, which the caller must [Server.leave]. If there is none, it says so.
func (s *Server) seat() (refusal *ending) {
	select {
	case s.seats <- struct{}{}:
		return nil
	default:
		return &ending{websocket.CloseTryAgainLater, fmt.Sprintf("The server is at its limit of %d connections.", cap(s.seats))}
	}
}

func (s *Server) leave() { <-s.seats }

// converse runs a page's session until ctx ends or the page has gone, and reports whether it met a fault.
func (s *Server) converse(ctx context.Context, c connection) (failed bool) {
	defer func() {
		if cause := recover(); cause != nil && ctx.Err() == nil {
			s.log.Error("a run failed", "panic", cause, "stack", string(debug.Stack()))
			failed = true
		}
	}()
	files := &claim{pool: &s.held}
	defer files.set(0)
	d := &driver{ctx: ctx, cores: s.cores, classes: s.classes, files: files, connection: c}
	d.session = session.New(session.Host{Lesson: s.course.Lesson, Convert: sheet.ToCSV, Reserve: files.reserve, Queue: d.queue})
	d.run()
	return false
}
