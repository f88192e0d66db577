package session_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hyperplane/hyperplane/session"
)

// Whatever a page is given, it must get a frame and a run that reopens.

// fuzzTurns keeps each input quick, however many steps it asks for.
const fuzzTurns = 20

func fuzzedPage(t testing.TB, lesson uint8) *page {
	entries := course(t).Entries
	p := newPage(t, entries[int(lesson)%len(entries)].Lesson.Slug)
	p.turns = fuzzTurns
	return p
}

// eachPart opens every part of the course, a few steps on.
func eachPart(t testing.TB, visit func(lesson uint8, p *page)) {
	for i, entry := range course(t).Entries {
		for part := range entry.Lesson.Parts {
			p := fuzzedPage(t, uint8(i))
			p.must(p.opening(fmt.Sprint("step=2&part=", part+1)))
			visit(uint8(i), p)
		}
	}
}

func FuzzLink(f *testing.F) {
	eachPart(f, func(lesson uint8, p *page) { f.Add(lesson, p.address()) })
	for _, query := range []string{
		"%zz;&part=0&rate=NaN&step=1e99", "edit=2:rate:0,1&edit=1:move:0,1,1&step=3", "edit=1:remove:99&step=2",
		"data=file&attached=S9RJ0knmMtQx0qngMtIx1qkEAA",
	} {
		f.Add(uint8(6), query)
	}
	f.Fuzz(func(t *testing.T, lesson uint8, query string) {
		p := fuzzedPage(t, lesson)
		if p.send(p.opening(query)); p.Need == "" {
			p.checkReopens(session.Command{})
		}
	})
}

// FuzzCommands sends one message for each line.
func FuzzCommands(f *testing.F) {
	for _, lines := range []string{
		`{"op":"step"}
{"op":"set","name":"rate","value":"0.5","hold":true}
{"op":"set","name":"move","value":"0,1,1"}
{"op":"seek","step":1}
{"op":"back"}
{"op":"reset"}`,
		`{"op":"part","value":"2"}
{"op":"predict"}
{"op":"skip"}
{"op":"play"}
{"op":"export","name":"history"}
{"op":"save"}`,
		`{"op":"file","name":"t","content":"YSxiLGMKMSwyLHgKMiwzLHkKMyw0LHgK"}
{"op":"preview","query":"target=3&inputs=1,2"}
{"op":"use","query":"target=3"}
{"op":"share","value":"on"}`,
		`{"op":"open","lesson":"mlp","query":"step=1","horizon":9,"playing":true,"snapshot":{"step":1,"state":{}}}
{"op":"load","value":"{\"model\":\"mlp\"}"}
{"op":"open","lesson":"rnn","query":"file=0123456789abcdef0123"}
[1`,
	} {
		for _, lesson := range []uint8{6, 11, 16} {
			f.Add(lesson, []byte(lines))
		}
	}
	f.Fuzz(func(t *testing.T, lesson uint8, lines []byte) {
		p := fuzzedPage(t, lesson)
		p.must(p.opening(""))
		for line := range bytes.Lines(lines) {
			p.receive(line)
		}
		if p.receive([]byte(`{"op":"save"}`)); p.File == nil || !json.Valid([]byte(p.File.Text)) {
			t.Fatalf("the run can no longer be saved: %+v", p.Problem)
		}
	})
}

func FuzzSavedFile(f *testing.F) {
	eachPart(f, func(lesson uint8, p *page) {
		// The fuzzer gets nowhere among thousands of digits.
		if p.must(session.Command{Op: "save"}); len(p.File.Text) < 4000 {
			f.Add(lesson, p.File.Text)
		}
	})
	f.Fuzz(func(t *testing.T, lesson uint8, file string) {
		p, untouched := fuzzedPage(t, lesson), fuzzedPage(t, lesson)
		p.must(p.opening(""))
		if p.send(session.Command{Op: "load", Value: file}) == "" {
			for _, op := range []string{"step", "step", "back", "save"} {
				p.send(session.Command{Op: op})
			}
		} else if untouched.must(p.opening("")); untouched.difference(p) != "" {
			t.Fatalf("a refused file changed the run: %s", untouched.difference(p))
		}
	})
}
