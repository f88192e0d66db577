package session_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/sheet"
	"github.com/hyperplane/hyperplane/view"
)

var loadCourse = sync.OnceValues(guide.Load)

func course(t testing.TB) *guide.Course {
	t.Helper()
	c, err := loadCourse()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// page talks to a session as a browser does, and holds what it has been sent.
type page struct {
	session.Pinned
	t       testing.TB
	lesson  string
	session *session.Session
	layers  map[string]json.RawMessage
	sent    int
	// turns bounds the work for one command. A run that needs more is paused where it is.
	turns int
}

func newPage(t testing.TB, lesson string) *page {
	host := session.Host{Lesson: course(t).Lesson, Convert: sheet.ToCSV}
	return &page{t: t, lesson: lesson, session: session.New(host), layers: map[string]json.RawMessage{}, turns: 100_000}
}

// turn is the least budget that a session can be given.
type turn struct{}

func (turn) Spent() bool { return true }
func (turn) Yield()      {}

// send returns the text of the command's refusal, if any.
func (p *page) send(c session.Command) (refusal string) {
	p.t.Helper()
	p.sent++
	c.Seq = p.sent
	message, err := json.Marshal(c)
	if err != nil {
		p.t.Fatal(err)
	}
	if p.receive(message); p.Problem != nil && p.Problem.Seq == p.sent {
		return p.Problem.Text
	}
	return ""
}

func (p *page) must(c session.Command) {
	p.t.Helper()
	if refusal := p.send(c); refusal != "" {
		p.t.Fatalf("%s %.2000s: %s", c.Op, c.Query+c.Name+c.Value, refusal)
	}
}

func (p *page) opening(query string) session.Command {
	return session.Command{Op: "open", Lesson: p.lesson, Query: query, Playing: new(false)}
}

// receive delivers a message, lets a moment pass, and takes the frame that follows.
func (p *page) receive(message []byte) {
	p.t.Helper()
	p.session.Receive(message)
	p.session.Elapse(50 * time.Millisecond)
	p.session.Work(turn{})
	for left := p.turns; p.session.Seeking(); left-- {
		if p.session.Work(turn{}); left == 0 {
			p.session.Do(session.Command{Op: "pause"})
		}
	}
	frame, err := p.session.Frame(true)
	if err == nil {
		err = view.Decode(frame, p.layers)
	}
	if err != nil {
		p.t.Fatalf("after %.2000s: %v", message, err)
	}
	pinned := maps.Clone(p.layers)
	maps.DeleteFunc(pinned, func(id string, _ json.RawMessage) bool { return strings.Contains(id, "/") })
	text, _ := json.Marshal(pinned) // it has just been decoded
	p.Pinned = session.Pinned{}
	if err := json.Unmarshal(text, &p.Pinned); err != nil {
		p.t.Fatal(err)
	}
}

// address returns the query that the address bar holds.
func (p *page) address() string {
	return fmt.Sprintf("%s&%s&step=%d", p.Setup.Query, p.Setup.Edits, p.Status.Step)
}

// difference describes the first thing that two pages show differently, if there is any.
func (p *page) difference(other *page) string {
	if a, b := p.Status, other.Status; a.Step != b.Step || a.Label != b.Label || a.Met != b.Met {
		return fmt.Sprintf("the status is %+v, not %+v", *b, *a)
	}
	ids := slices.AppendSeq(slices.Collect(maps.Keys(p.layers)), maps.Keys(other.layers))
	for _, id := range slices.Sorted(slices.Values(ids)) {
		if a, b := p.layers[id], other.layers[id]; (id == "values" || strings.Contains(id, "/")) && string(a) != string(b) {
			same := 0
			for same < min(len(a), len(b)) && a[same] == b[same] {
				same++
			}
			from := max(0, same-60)
			return fmt.Sprintf("%s has %.150s, not %.150s", id, b[from:], a[from:])
		}
	}
	return ""
}

// checkReopens checks that the address and the run file each bring the paused page's frame to a new page.
// table is the file that the address may name.
func (p *page) checkReopens(table session.Command) {
	p.t.Helper()
	p.must(session.Command{Op: "pause"})
	byLink := newPage(p.t, p.lesson)
	if p.Setup.File != "" && !p.Setup.Shared {
		byLink.must(table)
	}
	byLink.must(p.opening(p.address()))
	if difference := p.difference(byLink); difference != "" {
		p.t.Fatalf("%s?%s opens another frame: %s", p.lesson, p.address(), difference)
	}

	p.must(session.Command{Op: "save"})
	// A run file says nothing of the page around the run.
	byFile := newPage(p.t, p.lesson)
	byFile.must(p.opening(""))
	for _, c := range session.PageControls(course(p.t).Lesson(p.lesson))[1:] {
		if p.Values[c.Name] != c.Default {
			byFile.must(session.Command{Op: "set", Name: c.Name, Value: p.Values[c.Name]})
		}
	}
	if refusal := byFile.send(session.Command{Op: "load", Value: p.File.Text}); refusal != "" {
		p.t.Fatalf("the run file of %s?%s is refused: %s", p.lesson, p.address(), refusal)
	}
	if difference := p.difference(byFile); difference != "" {
		p.t.Fatalf("the run file of %s?%s opens another frame: %s", p.lesson, p.address(), difference)
	}
}
