package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/hyperplane/hyperplane/templates"
)

const (
	// longestDelay is the wait for a turn at which runs are down to about five frames a second.
	longestDelay = 200 * time.Millisecond
	retrySeconds = 10
)

// crowded reports whether a newcomer would spoil things for those who are here.
// A tenth of the seats are kept for pages that reconnect, and for classes that change lesson.
func (s *Server) crowded() bool { return s.full() || s.cores.delay() > longestDelay }

func (s *Server) full() bool { return 10*len(s.seats) >= 9*cap(s.seats) }

// presenting reports whether a request is for the next lesson of a class, which is never turned away.
func (s *Server) presenting(r *http.Request) bool {
	cookie, err := r.Cookie("hyperplane-class")
	return err == nil && s.classes.Live(cookie.Value)
}

func (s *Server) turnAway(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Retry-After", strconv.Itoa(retrySeconds))
	w.Header().Set("Refresh", strconv.Itoa(retrySeconds))
	s.render(w, r, http.StatusServiceUnavailable, templates.Busy(s.site(r)))
}
