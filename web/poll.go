package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/pace"
)

// Where websockets are blocked, a page carries the same messages in POST requests to
// /poll/{open,send,receive,close}?id=ID. In a body, each message follows its length in four bytes.
// Sends and receives are each numbered from 0, in n. Nothing is ever sent twice: after any
// failure the page opens a new connection, and sends its run again.

// longestPoll is how long a receive may wait for a frame. Proxies cut a request that is idle for 60 s.
const longestPoll = 20 * time.Second

var (
	pollID = regexp.MustCompile(`^[0-9a-f]{32}$`)

	forgotten = ending{Code: websocket.CloseGoingAway}
)

// polls are the open connections, by id.
type polls struct {
	mu     sync.Mutex
	byID   map[string]*poll
	expiry time.Duration // of one whose page asks for nothing
}

// poll is one connection over plain HTTP.
type poll struct {
	inbox  chan incoming
	frames chan []byte
	idle   chan struct{}
	expiry *time.Timer
	cancel context.CancelFunc
	ended  chan struct{}
	why    ending // set before ended is closed

	sends, receives sequence
}

// sequence lets requests through one at a time, and in order. A browser or a proxy may repeat one.
type sequence struct {
	sync.Mutex
	next int
}

// enter takes the lock, if the request is the next.
func (q *sequence) enter(r *http.Request) bool {
	q.Lock()
	if r.URL.Query().Get("n") != strconv.Itoa(q.next) {
		q.Unlock()
		return false
	}
	q.next++
	return true
}

func (s *Server) poll(w http.ResponseWriter, r *http.Request) {
	id, action := r.URL.Query().Get("id"), r.PathValue("action")
	if !s.admits(r) {
		http.Error(w, "Only the course's own pages may connect.", http.StatusForbidden)
		return
	}
	// A sandboxed frame has no origin, so its requests are cross-origin.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "no-store")
	s.polls.mu.Lock()
	p := s.polls.byID[id]
	if p != nil {
		p.expiry.Reset(s.polls.expiry)
	}
	s.polls.mu.Unlock()

	var end *ending
	switch {
	case !pollID.MatchString(id):
		http.Error(w, limits.Refuse("id", "32 hexadecimal digits", id).Error(), http.StatusBadRequest)
	case action == "open":
		end = s.openPoll(id, s.networkOf(r))
	case p == nil:
		end = &forgotten
	case action == "send" && p.sends.enter(r):
		end = p.send(w, r, &claim{pool: &s.held})
		p.sends.Unlock()
	case action == "receive" && p.receives.enter(r):
		end = p.receive(w, r)
		p.receives.Unlock()
	default: // "close", or a request out of turn
		end = p.end()
	}
	if end != nil {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusGone)
		_ = json.NewEncoder(w).Encode(end) // a reader that has gone needs no answer
	}
}

func (s *Server) openPoll(id, network string) (refusal *ending) {
	s.polls.mu.Lock()
	defer s.polls.mu.Unlock()
	switch {
	case s.closing.Err() != nil:
		return &stopped
	case s.polls.byID[id] != nil:
		return &forgotten
	}
	if refusal := s.seat(); refusal != nil {
		return refusal
	}
	ctx, cancel := context.WithCancel(s.closing)
	p := &poll{
		inbox: make(chan incoming), frames: make(chan []byte, max(pace.MostUnacked, followerWindow)), idle: make(chan struct{}),
		expiry: time.AfterFunc(s.polls.expiry, cancel), cancel: cancel, ended: make(chan struct{}), why: forgotten,
	}
	s.polls.byID[id] = p
	s.sockets.Go(func() {
		defer cancel()
		if s.converse(ctx, connection{inbox: p.inbox, send: p.queue, idle: p.idle, network: network}) {
			p.why = faulty
		} else if s.closing.Err() != nil {
			p.why = stopped
		}
		if p.why == faulty {
			// The page must hear of this, or it would reconnect and meet the fault again.
			close(p.ended)
			<-ctx.Done()
		} else {
			defer close(p.ended)
		}
		s.polls.mu.Lock()
		defer s.polls.mu.Unlock()
		p.expiry.Stop()
		delete(s.polls.byID, id)
		s.leave()
	})
	return nil
}

// queue keeps a frame for the next receive. There is room unless the page acknowledges frames that it has not taken.
func (p *poll) queue(frame []byte) error {
	select {
	case p.frames <- frame:
		return nil
	default:
		return errors.New("the page takes no frames")
	}
}

func (p *poll) end() *ending {
	p.cancel()
	<-p.ended
	return &p.why
}

// send passes the messages of a request to the session.
func (p *poll) send(w http.ResponseWriter, r *http.Request, buffer *claim) *ending {
	defer buffer.set(0)
	control := http.NewResponseController(w)
	// Without deadlines there is still the expiry.
	_ = control.SetReadDeadline(time.Now().Add(pongWait))
	_ = control.SetWriteDeadline(time.Now().Add(pongWait + writeWait))
	body := http.MaxBytesReader(w, r.Body, mostRead)
	for {
		var length uint32
		if err := binary.Read(body, binary.BigEndian, &length); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return p.end()
		}
		message := &io.LimitedReader{R: body, N: int64(length)}
		next, ok := buffer.next(message)
		if ok && next.err != nil {
			_, _ = io.Copy(io.Discard, message) // a failure leaves some unread
		}
		if !ok || message.N > 0 {
			return p.end()
		}
		select {
		case p.inbox <- next:
			buffer.set(0)
		case <-p.ended:
			return &p.why
		}
	}
}

// receive answers with the frames that are ready, and waits for one if it is on its way.
// It does not wait for an idle run, and says so with 204: a browser opens only six
// connections to a host, which a page of paused embeds would otherwise hold.
func (p *poll) receive(w http.ResponseWriter, r *http.Request) *ending {
	var body []byte
	add := func(frame []byte) { body = append(binary.BigEndian.AppendUint32(body, uint32(len(frame))), frame...) }
	idle := false
	select {
	case frame := <-p.frames:
		add(frame)
	case <-p.idle:
		idle = true
	case <-time.After(longestPoll):
	case <-r.Context().Done():
		return p.end()
	case <-p.ended:
		return &p.why
	}
	for len(p.frames) > 0 {
		add(<-p.frames)
	}
	if idle && len(body) == 0 {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	send(w, r, http.StatusOK, "application/octet-stream", body, nil)
	return nil
}
