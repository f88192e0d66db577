package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hyperplane/hyperplane/pace"
)

const (
	pingEvery = 25 * time.Second // proxies cut a socket that is idle for 60
	pongWait  = 70 * time.Second
	writeWait = 30 * time.Second
)

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	upgrader := websocket.Upgrader{
		ReadBufferSize: 512, WriteBufferSize: 128, // what does not fit is read and written in place
		HandshakeTimeout: 10 * time.Second, CheckOrigin: s.admits,
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // the upgrader has answered
	}
	// Returning frees what net/http holds for a request, which is more than a follower needs.
	network := s.networkOf(r)
	s.sockets.Go(func() { s.keep(conn, network) })
}

// keep serves a websocket until it or the server closes.
func (s *Server) keep(conn *websocket.Conn, network string) {
	defer conn.Close()
	if refusal := s.seat(); refusal != nil {
		goodbye(conn, *refusal)
		return
	}
	defer s.leave()

	ctx, cancel := context.WithCancel(s.closing)
	defer cancel()
	// Closing is what wakes a write that is stuck.
	context.AfterFunc(ctx, func() {
		goodbye(conn, stopped)
		_ = conn.Close()
	})
	inbox := make(chan incoming)
	s.sockets.Go(func() {
		defer cancel()
		read(ctx, conn, &claim{pool: &s.held}, inbox)
	})
	defer keepPinging(conn)()

	send := func(frame []byte) error {
		return errors.Join(conn.SetWriteDeadline(time.Now().Add(writeWait)), conn.WriteMessage(websocket.BinaryMessage, frame))
	}
	if s.converse(ctx, connection{inbox: inbox, send: send, network: network}) {
		goodbye(conn, faulty)
	}
}

func read(ctx context.Context, conn *websocket.Conn, buffer *claim, inbox chan<- incoming) {
	defer buffer.set(0)
	alive := func(string) error { return conn.SetReadDeadline(time.Now().Add(pongWait)) }
	conn.SetPongHandler(alive)
	conn.SetReadLimit(mostRead)
	for alive("") == nil {
		_, reader, err := conn.NextReader()
		if err != nil {
			return
		}
		next, ok := buffer.next(reader)
		if !ok {
			return
		}
		select {
		case inbox <- next:
			buffer.set(0)
		case <-ctx.Done():
			return
		}
	}
}

// keepPinging needs no goroutine while it waits.
func keepPinging(conn *websocket.Conn) (stop func() bool) {
	var timer *time.Timer
	timer = time.AfterFunc(pace.Never, func() {
		if conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeWait)) == nil { // the reader notices a dead peer
			timer.Reset(pingEvery)
		}
	})
	timer.Reset(pingEvery)
	return timer.Stop
}

func goodbye(conn *websocket.Conn, why ending) {
	_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(why.Code, why.Reason), time.Now().Add(200*time.Millisecond))
}
