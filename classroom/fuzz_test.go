package classroom

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/session"
)

// FuzzRequests gives a class one greeting in each role, and then a line at a time:
// a request for every page, or a command for those with a run.
func FuzzRequests(f *testing.F) {
	const open = `{"op":"open","lesson":"perceptron","query":"part=2"}` + "\n"
	task := func(phase, rest string) string {
		return `{"lesson":"perceptron","task":{"phase":"` + phase + `","round":1,"lesson":"perceptron",` + rest + `},"work":{"round":1,"answer":[1]}}`
	}
	answer := func(numbers string) string {
		return Prefix + `{"op":"answer","work":{"round":1,"count":2,"answer":[` + numbers + "]}}\n"
	}
	f.Add(task("asking", `"part":2`), open+answer("0.5")+`{"op":"reveal"}`+"\n"+`{"op":"hurry"}`)
	f.Add(task("asking", `"part":2,"ask":1`), open+answer("0,0,5e-324,1e100")+`{"op":"step"}`)
	f.Add(task("asking", `"part":1`), `{"op":"open","lesson":"perceptron"}`+"\n"+answer("-1e100")+`{"op":"play"}`)
	f.Add(task("asking", `"part":2`), `{"op":"reveal"}`)
	f.Add(task("asking", `"part":2,"disclosed":true`), open)
	f.Add(task("asking", `"part":2`), `{"op":"open","lesson":"vectors"}`+"\n"+`{"op":"reveal"}`)
	f.Add(task("revealed", `"part":1`), `{"op":"hurry"}`+"\n"+open+`{"op":"play"}`)
	f.Add(task("revealed", `"part":2,"ask":-1`), open+`{"op":"ask","value":"9,9"}`)
	f.Add(task("released", `"part":1`), open+Prefix+`{"op":"answer","work":{"round":1,"met":true}}`+"\n"+`{"op":"end"}`)
	f.Add(`{"lesson":"perceptron","fresh":true,"file":"x","term":-1}`, open+Prefix+`{"op":"point","pointer":{"panel":"plane","at":[1e308],"looks":[{}]}}`)
	f.Add(`{"lesson":"mlp","tab":"x","secret":"1-A"}`, `{"op":"release"}`)

	defer func(usual int) { hashRounds = usual }(hashRounds)
	hashRounds = 1
	f.Fuzz(func(t *testing.T, greetingText, script string) {
		inSchool(t, func(t *testing.T, s *school) {
			h, greeting := s.hub(), s.greeting("", 1)
			greeting.Secret = s.secret
			if json.Unmarshal([]byte(greetingText), &greeting) != nil {
				return
			}
			var receivers []func(Request)
			teacher, own := s.newSession(), s.newSession()
			if role, err := h.Present(greeting, "", teacher); err == nil {
				p := s.newPage(role.Leave)
				p.session, p.role, receivers = teacher, role, append(receivers, role.Receive)
			}
			if role, err := h.Follow(greeting); err == nil {
				s.newPage(role.Leave).follower, receivers = role, append(receivers, role.Receive)
			}
			if role, err := h.Branch(t.Context(), greeting, own); err == nil {
				p := s.newPage(role.Leave)
				p.session, p.role, receivers = own, role, append(receivers, role.Receive)
			}
			for _, line := range strings.SplitN(script, "\n", 8) {
				var request Request
				if text, ok := strings.CutPrefix(line, Prefix); ok && json.Unmarshal([]byte(text), &request) == nil {
					for _, receive := range receivers {
						receive(request)
					}
				} else if !strings.Contains(line, "max") { // a page's turn has no budget here
					for _, run := range []*session.Session{teacher, own} {
						run.Receive([]byte(line))
					}
				}
				s.pass(2 * reportEvery)
				for _, p := range s.pages {
					if p.News != nil && p.News.Task.Phase != Revealed && p.News.Truth != nil {
						t.Fatalf("the truth was told with %+v", p.News.Task)
					}
					if p.follower != nil && (p.Desk != nil || strings.Contains(p.seen.String(), s.secret)) {
						t.Fatal("a student has what is the teacher's")
					}
					if p.Desk != nil && (p.Desk.Here > 1 || p.Desk.Totals != nil && p.Desk.Totals.Answered > 1) {
						t.Fatalf("one student counts as %+v", p.Desk)
					}
				}
			}
		})
	})
}
