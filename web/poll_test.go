package web

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/pace"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/view"
)

// poller is the plain HTTP side of a browser, in a sandboxed frame unless its origin is changed.
type poller struct {
	t               testing.TB
	url, id, origin string
	sends, receives int
	unread          []byte
}

var errIdle = errors.New("the run is idle")

func (f fixture) poller(t testing.TB) *poller {
	return &poller{t: t, url: f.url, id: fmt.Sprintf("%x", rand.Text()[:16]), origin: "null"}
}

func (f fixture) dialHTTP(t testing.TB) *page {
	t.Helper()
	p := f.poller(t)
	if _, err := p.post("open", 0, nil); err != nil {
		t.Fatal(err)
	}
	return &page{t: t, poller: p, layers: map[string]json.RawMessage{}}
}

func (f fixture) openHTTP(t testing.TB, lesson, query string) *page {
	t.Helper()
	p := f.dialHTTP(t)
	p.do(session.Command{Op: "open", Lesson: lesson, Query: query})
	return p
}

// post reports the end of a connection as a websocket would.
func (p *poller) post(action string, n int, body []byte) ([]byte, error) {
	request, _ := http.NewRequest(http.MethodPost, fmt.Sprintf("%s/poll/%s?id=%s&n=%d", p.url, action, p.id, n), bytes.NewReader(body))
	request.Header.Set("Origin", p.origin)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	var why ending
	switch {
	case response.Header.Get("Access-Control-Allow-Origin") != "*":
		return nil, fmt.Errorf("status %d, which the page may not read", response.StatusCode)
	case response.StatusCode == http.StatusOK:
		return content, err
	case response.StatusCode == http.StatusNoContent:
		return nil, errIdle
	case response.StatusCode == http.StatusGone && json.Unmarshal(content, &why) == nil:
		return nil, &websocket.CloseError{Code: why.Code, Text: why.Reason}
	}
	return nil, fmt.Errorf("status %d: %s", response.StatusCode, content)
}

func packed(messages ...string) (body []byte) {
	for _, message := range messages {
		body = append(binary.BigEndian.AppendUint32(body, uint32(len(message))), message...)
	}
	return body
}

func (p *poller) send(messages ...string) {
	p.t.Helper()
	if _, err := p.post("send", p.sends, packed(messages...)); err != nil {
		p.t.Fatal(err)
	}
	p.sends++
}

func (p *poller) receive() (frame []byte, err error) {
	for len(p.unread) == 0 {
		p.receives++
		if p.unread, err = p.post("receive", p.receives-1, nil); err != nil {
			return nil, err
		}
	}
	end := 4 + binary.BigEndian.Uint32(p.unread)
	frame, p.unread = p.unread[4:end], p.unread[end:]
	return frame, nil
}

func (f fixture) expectNothingHeld(t *testing.T) {
	t.Helper()
	if f.sockets.Wait(); len(f.seats)+f.cores.taken()+len(f.polls.byID) != 0 || f.held.Load() != 0 {
		t.Errorf("%d seats, %d cores, %d ids and %d bytes are held", len(f.seats), f.cores.taken(), len(f.polls.byID), f.held.Load())
	}
}

func TestPlainHTTPGivesTheSameFrames(t *testing.T) {
	f := start(t)
	p := f.openHTTP(t, "mlp", "autoplay=on")
	p.until(func() bool { return p.Status.Step > 5 })
	p.do(session.Command{Op: "pause"})
	if socket := f.open(t, "mlp", "step="+player.Join(p.Status.Step)); socket.picture() != p.picture() {
		t.Error("a websocket gives another picture")
	}
	// A paused run holds no request open.
	if err := p.next(); !errors.Is(err, errIdle) {
		t.Errorf("got %v", err)
	}
}

func TestPlainHTTPHasTheSameLimits(t *testing.T) {
	f := start(t)
	f.seats = make(chan struct{}, 1)
	p, file := f.openHTTP(t, "perceptron", ""), tableOf(5000, 4)
	_, err := f.poller(t).post("open", 0, nil)
	for _, err := range []error{err, f.dial(t).next()} {
		if !websocket.IsCloseError(err, websocket.CloseTryAgainLater) {
			t.Errorf("a full server gave %v", err)
		}
	}
	if p.use(file); f.held.Load() < int64(len(file.Content))+3*8*5000*4 {
		t.Errorf("%d bytes are held", f.held.Load())
	}
	f.held.Add(limits.HeldBytes)
	if problem := p.do(file); !strings.Contains(problem, "everyone's files") {
		t.Errorf("a server with no room gave %q", problem)
	}
	f.held.Add(-limits.HeldBytes)
	// The message after one that is too large still arrives.
	p.poller.send(strings.Repeat(" ", limits.MessageBytes+100_000), `{"op":"step"}`)
	p.until(func() bool { return strings.Contains(p.Problem.Text, "limit of 48 MB") && p.Status.Step == 1 })
	_, _ = p.poller.post("close", 0, nil)
	f.expectNothingHeld(t)
}

func TestAnAbandonedPollExpires(t *testing.T) {
	f := start(t)
	p := f.openHTTP(t, "mlp", "speed=max&autoplay=on")
	p.use(tableOf(40, 4))
	f.polls.mu.Lock()
	f.polls.expiry = time.Millisecond
	f.polls.mu.Unlock()
	_, _ = p.poller.post("send", p.poller.sends, packed(`{"op":"play"}`)) // it may expire before it answers
	f.expectNothingHeld(t)
	if _, err := p.poller.post("receive", p.poller.receives, nil); !websocket.IsCloseError(err, websocket.CloseGoingAway) {
		t.Errorf("an unknown id gave %v", err)
	}
}

func TestABrokenRequestEndsItsPoll(t *testing.T) {
	step := packed(`{"op":"step"}`)
	for name, request := range map[string]func(p *poller) ([]byte, error){
		"a repeated send":     func(p *poller) ([]byte, error) { return p.post("send", p.sends-1, step) },
		"a repeated receive":  func(p *poller) ([]byte, error) { return p.post("receive", p.receives-1, nil) },
		"a message cut short": func(p *poller) ([]byte, error) { return p.post("send", p.sends, step[:9]) },
		"a length cut short":  func(p *poller) ([]byte, error) { return p.post("send", p.sends, step[:2]) },
		"frames acknowledged but not taken": func(p *poller) ([]byte, error) {
			return p.post("send", p.sends, bytes.Repeat(packed(`{"op":"reset"}`, pace.Ack, `{"op":"step"}`, pace.Ack), 2*pace.MostUnacked))
		},
	} {
		f := start(t)
		if _, err := request(f.openHTTP(t, "perceptron", "").poller); !websocket.IsCloseError(err, websocket.CloseGoingAway) {
			t.Fatalf("%s gave %v", name, err)
		}
		f.expectNothingHeld(t)
	}
}

func TestAPollNeedsALongIdAndAnOwnPage(t *testing.T) {
	f := start(t)
	short, foreign := f.poller(t), f.poller(t)
	short.id, foreign.origin = "1", "http://other.example"
	for want, p := range map[string]*poller{"status 400": short, "status 403": foreign} {
		if _, err := p.post("open", 0, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	f.expectNothingHeld(t)
}

func TestAPollHearsOfAFault(t *testing.T) {
	stage := &player.Stage{New: player.Still(func(*view.Frame, player.Settings) { panic("a fault") })}
	f := start(t, &player.Lesson{Slug: "faulty", Stage: stage, Parts: make([]player.Part, 1)})
	p := f.dialHTTP(t)
	p.send(session.Command{Op: "open", Lesson: "faulty"})
	if err := p.next(); !websocket.IsCloseError(err, websocket.CloseInternalServerErr) {
		t.Errorf("got %v", err)
	}
	_, _ = p.poller.post("close", 0, nil)
	f.expectNothingHeld(t)
}
