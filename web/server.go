// Package web serves the course: its pages, its files, and a connection for each run.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hyperplane/hyperplane/classroom"
	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/relay"
	"github.com/hyperplane/hyperplane/static"
)

// Server is the course on the web. It stores nothing: each page holds its own run.
type Server struct {
	// Address, if it is set before serving, is where people reach the course. See [ParseAddress].
	Address *url.URL
	Options Options // may be set until it serves

	listening net.IP // nil unless it is [Server.Serve] that serves

	course *guide.Course
	log    *slog.Logger
	routes *http.ServeMux
	cores  *cores
	seats  chan struct{} // one for each open connection
	held   atomic.Int64  // bytes of users' files and of messages being read
	polls  polls

	classes *classroom.Hub
	guesses guesses

	closing context.Context
	close   context.CancelFunc
	sockets sync.WaitGroup
}

// New returns a server of a course, whose classes reach as far as a relay does.
func New(course *guide.Course, classes *relay.Relay, log *slog.Logger) *Server {
	s := &Server{
		course: course, log: log, routes: http.NewServeMux(),
		cores: newCores(), seats: make(chan struct{}, limits.Connections),
		polls:   polls{byID: map[string]*poll{}, expiry: limits.Silence},
		classes: classroom.NewHub(classes, course.Lesson), guesses: guesses{byNetwork: map[string]*guesser{}},
	}
	s.closing, s.close = context.WithCancel(context.Background())
	s.routes.HandleFunc("GET /{$}", s.home)
	s.routes.HandleFunc("GET /lessons/{slug}", s.lesson)
	s.routes.HandleFunc("GET /lessons/{slug}/worksheet", s.worksheet)
	s.routes.HandleFunc("GET /embed/{slug}", s.embed)
	s.routes.HandleFunc("GET /share/{slug}", s.share)
	s.routes.HandleFunc("GET /oembed", s.oembed)
	s.routes.HandleFunc("GET /glossary", s.glossary)
	s.routes.HandleFunc("GET /join", s.join)
	s.routes.HandleFunc("GET /join/{code...}", s.join)
	s.routes.HandleFunc("POST /class", s.newClass)
	s.routes.HandleFunc("GET /class/{code}", s.invitation)
	s.routes.HandleFunc("GET /socket", s.socket)
	s.routes.HandleFunc("POST /poll/{action}", s.poll)
	s.routes.HandleFunc("GET /static/{version}/{name...}", serveFile)
	s.routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	s.routes.HandleFunc("GET /", s.notFound)
	return s
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", static.Policy+s.Options.FrameAncestors.Directive())
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer") // an address holds a learner's run
	s.route(w, r)
}

// Serve serves until ctx ends, and then shuts down gracefully.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	if bound, ok := listener.Addr().(*net.TCPAddr); ok {
		s.listening = bound.IP
	}
	go static.Warm()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		s.Close()
		return err
	case <-ctx.Done():
	}
	s.log.Info("shutting down")
	// Browsers open spare connections and send nothing on them, so the wait is short.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		err = server.Close()
	}
	s.Close()
	return err
}

// Close ends every run, and waits for them to stop.
func (s *Server) Close() {
	s.polls.mu.Lock() // so that none opens during the wait
	s.close()
	s.polls.mu.Unlock()
	s.sockets.Wait()
}
