package web

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/session"
)

type class struct{ Secret, ID, Code string }

func (p *page) request(r classroom.Request) {
	text, _ := json.Marshal(r)
	p.write(classroom.Prefix + string(text))
}

func (f fixture) present(t *testing.T, lesson string) (teacher *page, c class) {
	t.Helper()
	response := httptest.NewRecorder()
	f.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/class", nil))
	if err := json.Unmarshal(response.Body.Bytes(), &c); err != nil {
		t.Fatal(err)
	}
	teacher = f.dial(t)
	teacher.request(classroom.Request{Op: "present", Secret: c.Secret, Lesson: lesson})
	teacher.do(session.Command{Op: "open", Lesson: lesson})
	return teacher, c
}

func (p *page) follow(c class, lesson string, student int) *page {
	name := fmt.Sprintf("%016x", student)
	p.request(classroom.Request{Op: "follow", Class: c.ID, Lesson: lesson, Tab: name, Student: name})
	p.until(func() bool { return p.Status != nil })
	return p
}

// from returns the answer to a request from an address.
func (f fixture) from(address, path string, header ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	if request.RemoteAddr = address + ":1"; len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	f.ServeHTTP(response, request)
	return response
}

func TestAStalledPhoneDelaysNobodyAndCatchesUp(t *testing.T) {
	f := start(t)
	teacher, c := f.present(t, "mlp")
	stalled, others := f.dial(t).follow(c, "mlp", 1), []*page{f.dial(t).follow(c, "mlp", 2), f.dialHTTP(t).follow(c, "mlp", 3)}
	const steps = 3 * followerWindow
	for step := 1; step <= steps; step++ {
		teacher.do(session.Command{Op: "step"})
		for _, p := range others {
			p.until(func() bool { return p.Status.Step == step })
		}
	}
	frames := 0
	stalled.until(func() bool { frames++; return stalled.Status.Step == steps })
	if frames > followerWindow+3 || stalled.picture() != teacher.picture() {
		t.Errorf("the stalled phone was sent %d frames, or has another picture", frames)
	}
}

func TestOnlyTheSecretControlsAClass(t *testing.T) {
	f := start(t)
	teacher, c := f.present(t, "perceptron")
	student := f.dial(t).follow(c, "perceptron", 1)
	student.send(session.Command{Op: "end"})
	student.send(session.Command{Op: "step"})
	student.request(classroom.Request{Op: "present", Secret: c.Secret})
	for _, secret := range []string{c.ID, c.Code, ""} {
		pretender := f.dial(t)
		pretender.request(classroom.Request{Op: "present", Secret: secret, Class: c.ID, Lesson: "perceptron", Term: 1 << 60})
		pretender.do(session.Command{Op: "open", Lesson: "perceptron", Query: "step=9"})
		if problem := pretender.do(session.Command{Op: "end"}); problem == "" || !strings.Contains(string(pretender.layers["news"]), "not the secret") {
			t.Errorf("%q was taken for the secret", secret)
		}
	}
	teacher.do(session.Command{Op: "part", Value: "3"})
	if student.until(func() bool { return student.Setup.Part == 3 }); student.picture() != teacher.picture() {
		t.Error("the student has another picture")
	}
	page := f.from("10.0.0.1", "/join/"+c.Code+"?class="+c.ID).Body.String()
	if !strings.Contains(page, `data-lesson="perceptron"`) || strings.Contains(page, "is subtracted") {
		t.Error("the student's page is not the lesson's, or holds an answer")
	}
}

func TestGuessingIsLimitedAndLocksOutNoClass(t *testing.T) {
	f := start(t)
	_, ours := f.present(t, "perceptron")
	_, theirs := f.present(t, "mlp")
	const hall = "10.0.0.1"
	typed := "/join?code=" + strings.ToLower(ours.Code[:3]) + "+" + ours.Code[3:]
	if got := f.from(hall, typed); got.Header().Get("Location") != "./join/"+ours.Code+"?class="+ours.ID {
		t.Fatalf("got %d to %s", got.Code, got.Header().Get("Location"))
	}
	wrong := 0
	// A header that the guesser writes is no new address.
	for wrong < 250 && f.from(hall, "/join/BBBBBB", "X-Forwarded-For", fmt.Sprint("10.1.1.", wrong)).Code == http.StatusNotFound {
		wrong++
	}
	if wrong < limits.WrongCodes || wrong == 250 {
		t.Fatalf("%d wrong codes were answered", wrong)
	}
	f.guesses.of(hall+"/32").wrong.ReserveN(time.Now(), limits.WrongCodes) // so that it stays exhausted on a slow machine
	if got := f.from(hall, "/join/"+theirs.Code).Code; got != http.StatusTooManyRequests {
		t.Errorf("a lucky guess got %d", got)
	}
	var students sync.WaitGroup
	for range 300 {
		students.Go(func() {
			if got := f.from(hall, "/join/"+ours.Code).Code; got != http.StatusSeeOther {
				t.Errorf("a student got %d", got)
			}
		})
	}
	if students.Wait(); f.from("10.0.0.2", "/join/"+theirs.Code).Code != http.StatusSeeOther {
		t.Error("another address is locked out")
	}
}

func TestBehindAProxyTheAddressIsTheOneThatItAdds(t *testing.T) {
	f := start(t)
	f.Address, _ = ParseAddress("https://school.example/")
	for peer, want := range map[string]string{"127.0.0.1": "2001:db8:0:1::/64", "203.0.113.9": "203.0.113.9/32"} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = peer + ":1"
		if request.Header.Set("X-Forwarded-For", "198.51.100.1, 2001:db8:0:1::7"); f.networkOf(request) != want {
			t.Errorf("from %s: got %s", peer, f.networkOf(request))
		}
	}
}

func TestNoQRCodeIsShownThatCannotWork(t *testing.T) {
	invite := func(f fixture) (got invitation) {
		_, body := f.get(t, "/class/BCDFGH")
		if err := json.Unmarshal([]byte(body), &got); err != nil {
			t.Fatal(err)
		}
		return got
	}
	f := start(t)
	f.listening = net.IPv4(127, 0, 0, 1)
	if got := invite(f); got != (invitation{Link: f.url + "/join/BCDFGH", Obstacle: "loopback"}) {
		t.Errorf("on loopback: %+v", got)
	}
	f.listening = net.IPv6unspecified
	got := invite(f)
	if addresses := LocalAddresses(); len(addresses) == 0 && (got.QR != "" || got.Obstacle != "offline") ||
		len(addresses) > 0 && (got.QR == "" || !strings.HasPrefix(got.Link, "http://"+addresses[0]+":")) {
		t.Errorf("on %v: %+v", addresses, got)
	}
	f.listening = net.IPv4(127, 0, 0, 1)
	f.Address, _ = ParseAddress("https://school.example/course/")
	if got := invite(f); got.Link != "https://school.example/course/join/BCDFGH" || got.QR != qrCode(got.Link) {
		t.Errorf("behind a proxy: %+v", got)
	}
}

func TestACrowdedServerTurnsAwayOnlyNewcomers(t *testing.T) {
	f := start(t)
	f.seats = make(chan struct{}, 10)
	teacher, c := f.present(t, "perceptron")
	for i := range 8 {
		f.dial(t).follow(c, "perceptron", i)
	}
	for _, path := range []string{"/lessons/mlp", "/embed/mlp", "/join/" + c.Code} {
		if got := f.from("10.0.0.1", path); got.Code != http.StatusServiceUnavailable || !strings.Contains(got.Body.String(), "The server is full") {
			t.Errorf("%s gave %d", path, got.Code)
		}
	}
	next, pinned := f.from("10.0.0.1", "/lessons/mlp", "Cookie", "hyperplane-class="+c.ID), f.from("10.0.0.1", "/join/"+c.Code+"?class="+c.ID)
	if teacher.do(session.Command{Op: "step"}); next.Code != http.StatusOK || pinned.Code != http.StatusOK {
		t.Errorf("the class's next lesson gave %d and %d", next.Code, pinned.Code)
	}
	if back := f.dial(t).follow(c, "perceptron", 1); back.Status.Step != 1 {
		t.Errorf("a student who reconnects is at step %d", back.Status.Step)
	}
}
