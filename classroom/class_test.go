package classroom

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/relay"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/view"
)

var loadCourse = sync.OnceValues(guide.Load)

// school is hubs that share a relay, as processes share NATS, on a clock of the test's own.
type school struct {
	t      *testing.T
	course *guide.Course
	relay  relay.Relay
	secret string
	id     string
	pages  []*page
}

func inSchool(t *testing.T, test func(*testing.T, *school)) {
	t.Helper()
	course, err := loadCourse()
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		s := &school{t: t, course: course, secret: NewSecret()}
		if s.id, _, err = IDOf(s.secret); err != nil {
			t.Fatal(err)
		}
		defer func() {
			for _, p := range s.pages {
				p.leave()
			}
		}()
		test(t, s)
	})
}

func (s *school) hub() *Hub { return NewHub(&s.relay, s.course.Lesson) }

// page is a browser and the driver of its connection.
type page struct {
	school   *school
	session  *session.Session
	follower *Follower
	role     interface {
		Wake() <-chan struct{}
		Woken()
		Framed()
	}
	leave  func()
	gone   bool
	layers map[string]json.RawMessage
	seen   strings.Builder // every value that ever reached it
	session.Pinned
	ClassPinned
}

func (s *school) newPage(leave func()) *page {
	p := &page{school: s, layers: map[string]json.RawMessage{}}
	p.leave = sync.OnceFunc(func() { p.gone = true; leave() })
	s.pages = append(s.pages, p)
	return p
}

func (s *school) newSession() *session.Session {
	return session.New(session.Host{Lesson: s.course.Lesson, Convert: func(file []byte) ([]byte, error) { return file, nil }})
}

func (s *school) present(h *Hub, lesson, query string, task *Task) *page {
	s.t.Helper()
	run := s.newSession()
	role, err := h.Present(Request{Secret: s.secret, Term: time.Now().UnixMilli(), Lesson: lesson, Task: task}, "teacher's", run)
	if err != nil {
		s.t.Fatal(err)
	}
	p := s.newPage(role.Leave)
	p.session, p.role = run, role
	p.do(session.Command{Op: "open", Lesson: lesson, Query: query})
	return p
}

func (s *school) greeting(lesson string, student int) Request {
	return Request{Class: s.id, Lesson: lesson, Tab: fmt.Sprintf("%016x", student), Student: fmt.Sprintf("%016x", student)}
}

func (s *school) follow(h *Hub, greeting Request) *page {
	s.t.Helper()
	follower, err := h.Follow(greeting)
	if err != nil {
		s.t.Fatal(err)
	}
	p := s.newPage(follower.Leave)
	p.follower = follower
	s.pass(pulse)
	return p
}

func (s *school) branch(h *Hub, greeting Request, query string) *page {
	s.t.Helper()
	greeting.Round = s.pages[0].News.Task.Round
	run, branched := s.newSession(), make(chan *Branch, 1)
	go func() {
		role, _ := h.Branch(s.t.Context(), greeting, run)
		branched <- role
	}()
	s.pass(pulse)
	role := <-branched
	p := s.newPage(role.Leave)
	p.session, p.role = run, role
	p.do(session.Command{Op: "open", Lesson: greeting.Lesson, Query: query})
	return p
}

// pass lets time go by, with every page at work.
func (s *school) pass(d time.Duration) {
	tick := max(reportEvery/2, min(d/10, 2*pulse))
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(tick) {
		for _, p := range s.pages {
			if synctest.Wait(); !p.gone {
				p.turn(tick)
			}
		}
	}
}

func (p *page) turn(elapsed time.Duration) {
	if p.follower != nil {
		p.take(p.follower.Frame())
		return
	}
	select {
	case <-p.role.Wake():
		p.role.Woken()
	default:
	}
	p.session.Elapse(elapsed)
	if p.session.Work(player.Unlimited{}); p.session.Changed() {
		frame, err := p.session.Frame(true)
		if err != nil {
			p.school.t.Fatal(err)
		}
		p.role.Framed()
		p.take(frame)
	}
}

func (p *page) take(frame []byte) {
	if len(frame) == 0 {
		return
	}
	err := view.Decode(frame, p.layers)
	text, _ := json.Marshal(p.layers)
	p.seen.Write(text)
	p.Pinned, p.ClassPinned = session.Pinned{}, ClassPinned{}
	if err = errors.Join(err, json.Unmarshal(text, &p.Pinned), json.Unmarshal(text, &p.ClassPinned)); err != nil {
		p.school.t.Fatal(err)
	}
}

// do returns the command's problem, if any.
func (p *page) do(c session.Command) string {
	c.Seq = int(time.Now().UnixMilli())
	p.session.Do(c)
	if p.school.pass(pulse); p.Problem != nil && p.Problem.Seq == c.Seq {
		return p.Problem.Text
	}
	return ""
}

func (p *page) answer(count int, answer ...float64) {
	p.follower.Receive(Request{Op: "answer", Work: &Work{Round: p.News.Task.Round, Answer: answer, Count: count}})
	p.school.pass(pulse)
}

// reopening returns what the page would send after a reconnection.
func (p *page) reopening(lesson string) session.Command {
	query := fmt.Sprintf("%s&%s&step=%d", p.Setup.Query, p.Setup.Edits, p.Status.Step)
	return session.Command{Op: "open", Lesson: lesson, Query: query, Playing: &p.Status.Playing}
}

func (p *page) picture() string {
	panels := maps.Clone(p.layers)
	maps.DeleteFunc(panels, func(id string, _ json.RawMessage) bool { return !strings.Contains(id, "/") })
	text, _ := json.Marshal(panels)
	return string(text)
}

func TestEveryScreenFollowsAndALatecomerCatchesUp(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		first, second := s.hub(), s.hub()
		teacher := s.present(first, "perceptron", "", nil)
		students := []*page{s.follow(first, s.greeting("perceptron", 1))}
		for _, c := range []session.Command{{Op: "step"}, {Op: "part", Value: "6"}, {Op: "skip"}, {Op: "save"}} {
			teacher.do(c)
			students = append(students, s.follow(second, s.greeting("perceptron", len(students)+1)))
			for i, student := range students {
				if student.picture() != teacher.picture() || student.Status.Step != teacher.Status.Step || student.Setup.Part != teacher.Setup.Part {
					t.Fatalf("after %s, student %d has another picture", c.Op, i)
				}
			}
		}
		if students[0].leave(); teacher.do(session.Command{Op: "pause"}) != "" || teacher.Desk.Here != 4 {
			t.Errorf("the teacher sees %d", teacher.Desk.Here)
		}
		for _, private := range []string{s.secret, `"desk"`, `"offers"`, `"file"`} {
			if strings.Contains(strings.ReplaceAll(students[1].seen.String(), `"file":""`, ""), private+":{") || strings.Contains(students[1].seen.String(), s.secret) {
				t.Errorf("a student was sent %s", private)
			}
		}
		// A page with the old lesson's panels is told of the new one, and not sent it.
		before := students[1].picture()
		teacher.leave()
		s.present(second, "mlp", "", nil)
		if students[1].News.Lesson != "mlp" || students[1].picture() != before || first.LessonOf(s.id) != "mlp" {
			t.Errorf("the student has %+v", students[1].News)
		}
	})
}

func TestFollowersShareOneFrame(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		h := s.hub()
		teacher := s.present(h, "mlp", "", nil)
		a, b := s.follow(h, s.greeting("mlp", 1)), s.follow(h, s.greeting("mlp", 2))
		teacher.session.Do(session.Command{Op: "step"})
		teacher.turn(0)
		if x, y := a.follower.Frame(), b.follower.Frame(); len(x) == 0 || &x[0] != &y[0] {
			t.Error("each follower has bytes of its own")
		}
	})
}

func TestTheTruthWaitsForTheReveal(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		first, second := s.hub(), s.hub()
		teacher := s.present(first, "perceptron", "", nil)
		a, b := s.follow(first, s.greeting("perceptron", 1)), s.follow(second, s.greeting("perceptron", 2))
		own := s.branch(second, s.greeting("perceptron", 3), "part=2")
		teacher.do(session.Command{Op: "ask", Value: "2,0"})
		a.answer(1, 0)
		a.answer(2, 1)
		b.answer(1, 2)
		// Neither another server nor an old answer sent again makes a second vote.
		again := s.greeting("perceptron", 1)
		again.Work = &Work{Round: a.News.Task.Round, Answer: []float64{0}, Count: 1}
		s.follow(second, again)
		b.leave()
		if got := fmt.Sprint(teacher.Desk.Totals.Bars); got != "[{Toward the point 0 false 0} {Away from the point 1 false 0} {It will not turn 1 false 0}]" {
			t.Errorf("the bars are %s", got)
		}
		for _, p := range []*page{teacher, own} {
			if problem := p.do(session.Command{Op: "seek", Step: 1}); !strings.Contains(problem, "a question is open") {
				t.Errorf("a seek gave %q", problem)
			}
		}
		if own.do(session.Command{Op: "step"}); own.Status.Step != 5 {
			t.Errorf("a branch went on to step %d", own.Status.Step)
		}
		for _, p := range []*page{teacher, a, own} {
			if seen := p.seen.String(); strings.Contains(seen, "subtracted") || strings.Contains(seen, `"truth"`) || strings.Contains(seen, `"step":6`) {
				t.Fatal("the truth was told early")
			}
		}

		teacher.do(session.Command{Op: "step"})
		if s.pass(3 * pulse); a.Status.Step != 6 || a.News.Truth == nil || a.News.Truth.Low != 1 || teacher.Desk.Totals.Summary != "1 of 2 right" {
			t.Fatalf("at step %d the student has %+v, and the teacher %+v", a.Status.Step, a.News.Truth, teacher.Desk.Totals)
		}
		if s.follow(first, s.greeting("perceptron", 4)).answer(1, 1); teacher.Desk.Totals.Answered != 2 {
			t.Error("an answer counted after the reveal")
		}
		if csv := teacher.Desk.Totals.CSV; !strings.Contains(csv, ",Away from the point,1,yes\n") || !strings.Contains(csv, ",Toward the point,0,no\n") {
			t.Errorf("the totals are\n%s", csv)
		}
	})
}

func TestAnswersOutliveAReloadAndARestart(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		h := s.hub()
		teacher := s.present(h, "perceptron", "", nil)
		student := s.follow(h, s.greeting("perceptron", 1))
		teacher.do(session.Command{Op: "ask", Value: "2,0"})
		student.answer(1, 1)
		student.leave()
		teacher.leave()
		task, back := teacher.News.Task, s.greeting("perceptron", 1)
		if teacher = s.present(h, "perceptron", "part=2", &task); teacher.Desk.Totals.Answered != 1 {
			t.Errorf("after a reload the teacher has %+v", teacher.Desk.Totals)
		}
		teacher.leave()
		h, back.Work = s.hub(), student.Work
		student = s.follow(h, back)
		if teacher = s.present(h, "perceptron", "part=2", &task); teacher.Desk.Totals.Answered != 1 || student.News.Task != task {
			t.Errorf("after a restart the teacher has %+v, and the student %+v", teacher.Desk.Totals, student.News)
		}
	})
}

func TestOpeningAnotherRunWithdrawsTheQuestion(t *testing.T) {
	for _, query := range []string{"part=2&step=6", "part=2&rate=1", "part=2&edit=5:w:1,1", "part=1&step=5"} {
		inSchool(t, func(t *testing.T, s *school) {
			h, ask := s.hub(), session.Command{Op: "ask", Value: "2,0"}
			teacher, student := s.present(h, "perceptron", "", nil), s.follow(h, s.greeting("perceptron", 1))
			teacher.do(ask)
			if problem := teacher.do(session.Command{Op: "open", Lesson: "perceptron", Query: query}); problem != "" || student.News.Question != nil {
				t.Errorf("going back to %s gave %q, and %+v", query, problem, student.News)
			}
			teacher.do(ask)
			teacher.leave()
			if s.present(h, "perceptron", query, &teacher.News.Task); student.News.Question != nil {
				t.Errorf("the question is open over %s", query)
			}
		})
	}
}

func TestTheTruthWaitsForTheRunToReachIt(t *testing.T) {
	for name, finish := range map[string]func(*school, *page){
		"play":  func(_ *school, teacher *page) { teacher.do(session.Command{Op: "play"}) },
		"hurry": func(_ *school, teacher *page) { teacher.do(session.Command{Op: "hurry"}) },
		"restart": func(s *school, teacher *page) {
			teacher.do(session.Command{Op: "play"})
			teacher.leave()
			run, open := s.newSession(), teacher.reopening("mlp")
			role, _ := s.hub().Present(Request{Secret: s.secret, Term: time.Now().UnixMilli(), Lesson: "mlp", Task: &teacher.News.Task}, "", run)
			back := s.newPage(role.Leave)
			back.session, back.role = run, role
			back.do(open)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inSchool(t, func(t *testing.T, s *school) {
				h := s.hub()
				teacher, student := s.present(h, "mlp", "speed=0.25", nil), s.follow(h, s.greeting("mlp", 1))
				for _, c := range []session.Command{{Op: "ask", Value: "3,0"}, {Op: "reveal"}, {Op: "pause"}} {
					teacher.do(c)
				}
				if student.Status.Step == 0 || student.News.Truth != nil {
					t.Fatalf("at step %d the student has %+v", student.Status.Step, student.News)
				}
				finish(s, teacher)
				for range 20 {
					s.pass(pulse)
				}
				if student.Status.Step != 40 || student.News.Truth == nil {
					t.Errorf("at step %d the student has %+v", student.Status.Step, student.News)
				}
			})
		})
	}
}

func TestABranchTakesTheStepAndReportsTheGoal(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		first, second := s.hub(), s.hub()
		teacher := s.present(first, "mlp", "step=40&edit=20:rate:0.1&theme=projector", nil)
		fresh := s.greeting("mlp", 1)
		fresh.Fresh = true
		own := s.branch(second, fresh, "")
		if own.picture() != teacher.picture() || own.Status.Step != 40 || strings.Contains(own.Setup.Query, "theme") {
			t.Fatalf("the branch is at step %d of %s", own.Status.Step, own.Setup.Query)
		}
		if own.do(session.Command{Op: "step"}); teacher.Status.Step != 40 || teacher.Desk.Branched != 1 {
			t.Errorf("the teacher is at step %d, with %+v", teacher.Status.Step, teacher.Desk)
		}
		teacher.do(session.Command{Op: "release"})
		s.branch(first, s.greeting("mlp", 2), "part=1")
		s.branch(second, s.greeting("mlp", 3), "step=300").do(session.Command{Op: "reset"})
		if own.do(session.Command{Op: "reset"}); teacher.Desk.Met != 1 || teacher.Desk.Here != 3 || own.News.GoalHTML == "" {
			t.Errorf("the teacher has %+v", teacher.Desk)
		}
	})
}

func TestAFileIsWithheldUntilTheTeacherShowsIt(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		first, second := s.hub(), s.hub()
		teacher := s.present(first, "mlp", "", nil)
		student, fresh := s.follow(second, s.greeting("mlp", 1)), s.greeting("mlp", 2)
		fresh.Fresh = true
		teacher.do(session.Command{Op: "file", Name: "marks.csv", Content: []byte("salary,age,kind\n" + strings.Repeat("1,2,a\n3,5,b\n4,1,a\n", 9))})
		teacher.do(session.Command{Op: "use"})
		early := s.branch(second, fresh, "")
		if seen := student.seen.String() + early.seen.String(); !student.News.Withheld || strings.Contains(seen, "salary") || strings.Contains(seen, "marks.csv") {
			t.Fatal("a student saw the file")
		}
		teacher.do(session.Command{Op: "show", Value: teacher.Setup.File})
		own := s.branch(second, fresh, "")
		if !strings.Contains(teacher.picture(), "salary") || student.picture() != teacher.picture() || own.picture() != teacher.picture() {
			t.Error("the class does not see the file")
		}
		if held := own.session.Held(); held != 0 {
			t.Errorf("a branch holds %d bytes of its own", held)
		}
	})
}

func TestTheLaterOfTwoPagesPresents(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		first, second := s.hub(), s.hub()
		old := s.present(first, "perceptron", "", nil)
		student := s.follow(first, s.greeting("perceptron", 1))
		s.present(second, "perceptron", "step=3", nil)
		if old.do(session.Command{Op: "step"}); student.Status.Step != 3 || !old.Desk.Replaced {
			t.Errorf("the student is at step %d, and the old page has %+v", student.Status.Step, old.Desk)
		}
	})
}

func TestAClassEndsOrExpires(t *testing.T) {
	for name, end := range map[string]func(*school, *page){
		"ended": func(_ *school, teacher *page) { teacher.do(session.Command{Op: "end"}) },
		"left": func(s *school, teacher *page) {
			teacher.leave()
			s.pass(limits.ClassAbsence + silence)
		},
		"too old": func(s *school, _ *page) { s.pass(2 * time.Minute) },
	} {
		t.Run(name, func(t *testing.T) {
			inSchool(t, func(t *testing.T, s *school) {
				if name == "too old" {
					time.Sleep(limits.ClassLife - time.Minute)
				}
				h := s.hub()
				teacher, student := s.present(h, "vectors", "", nil), s.follow(h, s.greeting("vectors", 1))
				if id, err := h.Find(CodeOf(s.id), "", false); id != s.id || !h.Live(id) || student.News.Ended {
					t.Fatalf("the class is not on: %v", err)
				}
				end(s, teacher)
				if _, err := h.Find(CodeOf(s.id), "", false); err == nil || h.Live(s.id) || !student.News.Ended {
					t.Errorf("the code still works, or the student has %+v", student.News)
				}
				if name != "left" {
					if _, err := h.Present(Request{Secret: s.secret}, "", s.newSession()); err == nil {
						t.Error("it started again")
					}
				}
			})
		})
	}
}

func TestASharedCodeLeadsToNeitherClass(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		h := s.hub()
		teacher, student := s.present(h, "vectors", "", nil), s.follow(h, s.greeting("vectors", 1))
		rival := s.id[:16] + strings.Repeat("0", 48)
		publish(&s.relay, announcements, announcement{ID: rival, Lesson: "mlp"})
		publish(&s.relay, updatesOf(rival), update{Term: 1 << 60, Whole: true, News: News{Lesson: "mlp"}})
		s.pass(pulse)
		if _, err := h.Find(CodeOf(s.id), "", false); !errors.Is(err, ErrContested) || student.picture() != teacher.picture() || student.News.Lesson != "vectors" {
			t.Errorf("the code gives %v, and the student has %+v", err, student.News)
		}
	})
}

func TestEveryLessonCanBeAskedAndBranched(t *testing.T) {
	inSchool(t, func(t *testing.T, s *school) {
		h := s.hub()
		for _, entry := range s.course.Entries {
			slug := entry.Lesson.Slug
			teacher, student := s.present(h, slug, "", nil), s.follow(h, s.greeting(slug, 1))
			if teacher.do(session.Command{Op: "set", Name: "speed", Value: "max"}); len(teacher.Offers) == 0 {
				t.Errorf("%s has no question", slug)
			}
			for _, offer := range teacher.Offers {
				// The question must outlive a reload.
				problem := teacher.do(session.Command{Op: "ask", Value: offer.Value}) + teacher.do(teacher.reopening(slug)) +
					teacher.do(session.Command{Op: "reveal"})
				if problem != "" || student.News.Truth == nil || student.picture() != teacher.picture() {
					t.Errorf("%s, question %s: %q, %+v", slug, offer.Value, problem, student.News)
				}
			}
			fresh := s.greeting(slug, 2)
			fresh.Fresh = true
			own := s.branch(h, fresh, "")
			if own.picture() != teacher.picture() {
				t.Errorf("%s: a branch has another picture", slug)
			}
			for _, p := range []*page{own, student, teacher} {
				p.leave()
			}
		}
	})
}
