package web

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/pace"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/relay"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/view"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var loadCourse = sync.OnceValues(guide.Load)

type fixture struct {
	*Server
	url string
}

func start(t testing.TB, extra ...*player.Lesson) fixture {
	t.Helper()
	loaded, err := loadCourse()
	if err != nil {
		t.Fatal(err)
	}
	course := *loaded
	for _, lesson := range extra {
		course.Entries = append([]guide.Entry{{Lesson: lesson}}, course.Entries...)
	}
	server := New(&course, new(relay.Relay), slog.New(slog.DiscardHandler))
	listener := httptest.NewServer(server)
	t.Cleanup(func() {
		server.Close()
		listener.Close()
		http.DefaultClient.CloseIdleConnections()
	})
	return fixture{server, listener.URL}
}

func (f fixture) get(t *testing.T, path string) (*http.Response, string) {
	t.Helper()
	response, err := http.Get(f.url + path)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

// page is the socket's side of a browser.
type page struct {
	t      testing.TB
	conn   *websocket.Conn
	poller *poller // in place of conn
	layers map[string]json.RawMessage
	session.Pinned
	seq, bytes int
}

func (f fixture) dial(t testing.TB) *page {
	t.Helper()
	conn, _, err := websocket.DefaultDialer.Dial("ws"+f.url[len("http"):]+"/socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return &page{t: t, conn: conn, layers: map[string]json.RawMessage{}}
}

func (f fixture) open(t testing.TB, lesson, query string) *page {
	t.Helper()
	p := f.dial(t)
	p.do(session.Command{Op: "open", Lesson: lesson, Query: query})
	return p
}

func (p *page) write(message string) {
	p.t.Helper()
	if p.poller != nil {
		p.poller.send(message)
	} else if err := p.conn.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) read() ([]byte, error) {
	if p.poller != nil {
		return p.poller.receive()
	}
	_ = p.conn.SetReadDeadline(time.Now().Add(time.Minute))
	_, message, err := p.conn.ReadMessage()
	return message, err
}

// next reads one frame, without acknowledging it.
func (p *page) next() error {
	message, err := p.read()
	if err != nil {
		return err
	}
	p.bytes += len(message)
	if err := view.Decode(message, p.layers); err != nil {
		return err
	}
	p.Pinned = session.Pinned{}
	for name, into := range map[string]any{
		"status": &p.Status, "setup": &p.Setup, "values": &p.Values, "problem": &p.Problem,
		"file": &p.File, "snapshot": &p.Snapshot, "answer": &p.Answer,
	} {
		if text := p.layers[name]; text != nil {
			if err := json.Unmarshal(text, into); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *page) until(done func() bool) {
	p.t.Helper()
	for !done() {
		if err := p.next(); err != nil {
			p.t.Fatal(err)
		}
		p.write(pace.Ack)
	}
}

func (p *page) send(c session.Command) {
	p.t.Helper()
	p.seq++
	c.Seq = p.seq
	text, _ := json.Marshal(c)
	p.write(string(text))
}

// do sends a command, waits for its result, and returns its problem, if any.
func (p *page) do(c session.Command) string {
	p.t.Helper()
	p.send(c)
	refused := func() bool { return p.Problem != nil && p.Problem.Seq == p.seq }
	p.until(func() bool {
		return p.Status == nil && refused() || p.Status != nil && p.Status.Seq == p.seq && p.Status.Target == nil
	})
	if refused() {
		return p.Problem.Text
	}
	return ""
}

// picture returns every panel's layers.
func (p *page) picture() string {
	panels := map[string]json.RawMessage{}
	for id, layer := range p.layers {
		if strings.Contains(id, "/") {
			panels[id] = layer
		}
	}
	text, _ := json.Marshal(panels)
	return string(text)
}

func TestPagesAreSelfContainedAndTheirFilesCacheable(t *testing.T) {
	f := start(t)
	for path, status := range map[string]int{
		"/": 200, "/glossary": 200, "/lessons/mlp": 200, "/embed/perceptron?part=2&utm_source=mail": 200,
		"/lessons/nothing": 404, "/a/b/c/": 404,
	} {
		response, body := f.get(t, path)
		if response.StatusCode != status || !strings.Contains(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: status %d, headers %v", path, response.StatusCode, response.Header)
		}
		for _, link := range regexp.MustCompile(`(?:src|href)="([^"#]+)"`).FindAllStringSubmatch(body, -1) {
			address, err := response.Request.URL.Parse(link[1])
			if err != nil || address.Host != response.Request.URL.Host {
				t.Fatalf("%s refers to %s", path, link[1])
			}
			linked, _ := f.get(t, address.RequestURI())
			if linked.StatusCode != http.StatusOK || strings.Contains(link[1], "static/") != strings.Contains(linked.Header.Get("Cache-Control"), "immutable") {
				t.Errorf("%s: %s has status %d and headers %v", path, link[1], linked.StatusCode, linked.Header)
			}
		}
	}
	if response, _ := f.get(t, "/healthz"); response.StatusCode != http.StatusOK {
		t.Errorf("/healthz: %d", response.StatusCode)
	}
}

func TestABadLinkGetsItsMessageAsText(t *testing.T) {
	response, body := start(t).get(t, "/lessons/mlp?rate=%3Cimg+src%3Dx%3E")
	if response.StatusCode != http.StatusBadRequest || !strings.Contains(body, "rate must be a number from") || strings.Contains(body, "<img") {
		t.Errorf("status %d", response.StatusCode)
	}
}

func TestBadCommandsLeaveTheRunAsItWas(t *testing.T) {
	p := start(t).open(t, "mlp", "step=7")
	before := p.picture()
	for want, command := range map[string]session.Command{
		"batch must be a whole number from 1 to":   {Op: "set", Name: "batch", Value: "0"},
		`rate must be a number from 0.000001 to`:   {Op: "set", Name: "rate", Value: "NaN"},
		"each a whole number from 1 to 64":         {Op: "set", Name: "hidden", Value: "100000"},
		"speed must be one of":                     {Op: "set", Name: "speed", Value: "fast"},
		"step must be a whole number from 0 to 7,": {Op: "seek", Step: 8},
		"part must be a whole number from 1 to":    {Op: "part", Value: "99"},
		"op must be one of":                        {Op: "dance"},
		"no lesson":                                {Op: "open", Lesson: "nothing"},
		`not "abc"`:                                {Op: "open", Lesson: "mlp", Query: "rate=abc"},
		"a longer run opens from its run file":     {Op: "open", Lesson: "mlp", Query: "step=99999999"},
		"snapshot cannot be used":                  {Op: "open", Lesson: "mlp", Snapshot: &player.Snapshot{Step: 3, State: []byte(`{"params":[1]}`)}},
		"not valid JSON at line 1":                 {Op: "load", Value: "{]"},
		"batch must be a whole number from 1 to 5": {Op: "load", Value: `{"model":"mlp","data":{"name":"xor"},"batch":0}`},
		`is for lesson "perceptron"`:               {Op: "load", Value: `{"model":"perceptron"}`},
	} {
		if got := p.do(command); !strings.Contains(got, want) || p.picture() != before {
			t.Errorf("%+v: got %q; the picture is the same: %v", command, got, p.picture() == before)
		}
	}
	for want, message := range map[string]string{"not a command": "{", "limit of 48 MB": strings.Repeat(" ", limits.MessageBytes+1)} {
		p.write(message)
		p.until(func() bool { return strings.Contains(p.Problem.Text, want) })
	}
	p.seq += 5
	if p.do(session.Command{Op: "step"}); p.Status.Step != 8 {
		t.Errorf("at step %d", p.Status.Step)
	}
}

func TestABadLinkOpensAsFarAsItCan(t *testing.T) {
	p := start(t).dial(t)
	problem := p.do(session.Command{Op: "open", Lesson: "mlp", Query: "data=moons&batch=0&step=99999999"})
	if !strings.Contains(problem, "batch") || !strings.Contains(problem, "step must be") || p.Values["data"] != "moons" {
		t.Errorf("problem %q, values %v", problem, p.Values)
	}
}

func TestAPausedRunReopensExactlyOnAnotherServer(t *testing.T) {
	p := start(t).open(t, "mlp", "speed=max&autoplay=on")
	p.do(session.Command{Op: "set", Name: "activation", Value: "relu"})
	p.until(func() bool { return p.Status.Step > 50 })
	p.do(session.Command{Op: "set", Name: "rate", Value: "0,01"})
	edited := p.Status.Step
	p.until(func() bool { return p.Status.Step > edited+10 })
	p.do(session.Command{Op: "pause"})

	other := start(t).dial(t)
	other.do(session.Command{
		Op: "open", Lesson: "mlp", Playing: new(false), Snapshot: p.Snapshot,
		Query: p.Setup.Query + "&" + p.Setup.Edits + "&step=" + player.Join(p.Status.Step),
	})
	if !strings.HasSuffix(p.Setup.Edits, ":rate:0.01") || other.picture() != p.picture() {
		t.Errorf("%+v opens another picture", p.Setup)
	}
}

func TestASavedFileOpensTheSameStep(t *testing.T) {
	f := start(t)
	p, other := f.open(t, "perceptron", "part=4&bias=on&edit=3:move:1,2,2&step=9"), f.open(t, "perceptron", "")
	p.do(session.Command{Op: "save"})
	if problem := other.do(session.Command{Op: "load", Value: p.File.Text}); problem != "" || other.picture() != p.picture() || other.Setup.Part != 4 {
		t.Errorf("problem %q, setup %+v", problem, other.Setup)
	}
}

func TestTheAnswerComesOnlyAfterTheStepThatShowsIt(t *testing.T) {
	p := start(t).open(t, "mlp", "part=3")
	if p.do(session.Command{Op: "predict"}); p.Answer != nil {
		t.Error("the answer came at once")
	}
	p.do(session.Command{Op: "set", Name: "speed", Value: "max"})
	if p.until(func() bool { return p.Answer != nil }); p.Status.Step != 40 || p.Answer.Choice != 2 {
		t.Errorf("choice %d at step %d", p.Answer.Choice, p.Status.Step)
	}
}

func TestASlowPageSkipsFrames(t *testing.T) {
	f := start(t)
	p := f.open(t, "perceptron", "data=xor&speed=max")
	p.send(session.Command{Op: "play"})
	for range pace.MostUnacked {
		if err := p.next(); err != nil {
			t.Fatal(err)
		}
	}
	// Another page's frames pass the time, while this one acknowledges nothing.
	other := f.open(t, "mlp", "autoplay=on")
	other.until(func() bool { return other.Status.Step > 3 })
	p.send(session.Command{Op: "pause"})
	p.write(pace.Ack)
	if err := p.next(); err != nil || p.Status.Playing {
		t.Errorf("frames were queued: error %v, status %+v", err, p.Status)
	}
}

func TestWorkEndsWithItsPage(t *testing.T) {
	f := start(t)
	p := f.open(t, "mlp", "hidden=64,64,64&speed=max&autoplay=on")
	p.until(func() bool { return p.Status.Step > 0 })
	_ = p.conn.Close()
	f.sockets.Wait()
	if f.cores.taken() != 0 || len(f.seats) != 0 {
		t.Errorf("%d cores and %d seats are still taken", f.cores.taken(), len(f.seats))
	}
}

func TestAPanicEndsOnlyItsOwnRun(t *testing.T) {
	stage := &player.Stage{New: player.Still(func(*view.Frame, player.Settings) { panic("a fault") })}
	f := start(t, &player.Lesson{Slug: "faulty", Stage: stage, Parts: make([]player.Part, 1)})
	healthy, faulty := f.open(t, "perceptron", ""), f.dial(t)
	faulty.send(session.Command{Op: "open", Lesson: "faulty"})
	if err := faulty.next(); !websocket.IsCloseError(err, websocket.CloseInternalServerErr) {
		t.Errorf("got %v", err)
	}
	if healthy.do(session.Command{Op: "step"}); healthy.Status.Step != 1 {
		t.Errorf("the other run is at step %d", healthy.Status.Step)
	}
}

func TestAFullServerSaysSo(t *testing.T) {
	f := start(t)
	f.seats = make(chan struct{}, 1)
	f.open(t, "perceptron", "")
	if err := f.dial(t).next(); !websocket.IsCloseError(err, websocket.CloseTryAgainLater) || !strings.Contains(err.Error(), "limit of 1 conn") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyOwnAndSandboxedPagesMayConnect(t *testing.T) {
	f := start(t)
	f.Address, _ = ParseAddress("https://school.example/course/")
	for origin, want := range map[string]bool{f.url: true, "https://school.example": true, "null": true, "http://other.example": false} {
		conn, _, err := websocket.DefaultDialer.Dial("ws"+f.url[len("http"):]+"/socket", http.Header{"Origin": {origin}})
		if err == nil {
			_ = conn.Close()
		}
		if (err == nil) != want {
			t.Errorf("origin %s: got %v", origin, err)
		}
	}
}
