package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/templates"
)

var (
	errNotACode = fmt.Errorf("a code has %d letters and digits, with no vowel and no 0 or 1", classroom.CodeLength)
	errGuessing = errors.New("too many wrong codes have come from this network: check the code, and try again in a moment")
)

// join takes a student from a code to the class's page. That page's address holds the whole
// id, so a reload or a reconnection can never lead to another class with the same code.
func (s *Server) join(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	typed := cmp.Or(r.PathValue("code"), query.Get("code"))
	code, id := classroom.TidyCode(typed), query.Get("class")
	switch {
	case typed == "":
		s.render(w, r, http.StatusOK, templates.Join(s.site(r), "", ""))
	case code != "" && classroom.CodeOf(id) == code:
		s.studentPage(w, r, id)
	case s.full():
		s.turnAway(w, r)
	default:
		id, status, err := s.find(r, code)
		if err != nil {
			if status == http.StatusTooManyRequests {
				w.Header().Set("Retry-After", "1")
			}
			s.render(w, r, status, templates.Join(s.site(r), fmt.Sprintf("%.20s", typed), err.Error()))
			return
		}
		// A relative address, since a proxy may have taken a path off.
		w.Header().Set("Location", s.site(r).Root+"join/"+code+"?"+url.Values{"class": {id}}.Encode())
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusSeeOther)
	}
}

func (s *Server) find(r *http.Request, code string) (id string, status int, err error) {
	network := s.networkOf(r)
	guesser := s.guesses.of(network)
	exhausted := guesser.exhausted()
	if exhausted && !guesser.queue(r.Context()) {
		return "", http.StatusTooManyRequests, errGuessing
	}
	switch id, err = s.classes.Find(code, network, exhausted); {
	case err == nil:
		return id, http.StatusOK, nil
	case exhausted:
		return "", http.StatusTooManyRequests, errGuessing
	case len(code) != classroom.CodeLength || strings.Trim(code, classroom.CodeLetters) != "":
		err = errNotACode
	}
	guesser.wrong.Allow()
	return "", http.StatusNotFound, err
}

// studentPage is a lesson's page with a student's controls. The page names another lesson when the teacher moves on.
func (s *Server) studentPage(w http.ResponseWriter, r *http.Request, id string) {
	entry, ok := s.course.Find(cmp.Or(r.URL.Query().Get("lesson"), s.classes.LessonOf(id), s.course.Entries[0].Lesson.Slug))
	if !ok {
		s.notFound(w, r)
		return
	}
	link, _ := session.ParseLink(entry.Lesson, "") // the defaults are right
	s.render(w, r, http.StatusOK, templates.Student(templates.LessonPage{Site: s.site(r), Entry: entry, Link: link}, id))
}
