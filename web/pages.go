package web

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/static"
	"github.com/hyperplane/hyperplane/templates"
)

// site returns what a page needs to refer to the others. The addresses are
// relative, so the course works under any path.
func (s *Server) site(r *http.Request) templates.Site {
	root := strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	if root == "" {
		root = "./"
	}
	return templates.Site{Course: s.course, Root: root}
}

func (s *Server) home(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusOK, templates.Home(s.site(r)))
}

func (s *Server) glossary(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusOK, templates.Glossary(s.site(r)))
}

func (s *Server) lesson(w http.ResponseWriter, r *http.Request) { s.stagePage(w, r, templates.Lesson) }

func (s *Server) embed(w http.ResponseWriter, r *http.Request) { s.stagePage(w, r, templates.Embed) }

func (s *Server) stagePage(w http.ResponseWriter, r *http.Request, page func(templates.LessonPage) templ.Component) {
	entry, ok := s.course.Find(r.PathValue("slug"))
	if !ok {
		s.notFound(w, r)
		return
	}
	if s.crowded() && !s.presenting(r) {
		s.turnAway(w, r)
		return
	}
	// A bad link still opens, as far as it can, under its message.
	link, err := session.ParseLink(entry.Lesson, r.URL.RawQuery)
	status, opened := http.StatusOK, templates.LessonPage{Site: s.site(r), Entry: entry, Link: link}
	if err != nil {
		status, opened.Problem = http.StatusBadRequest, err.Error()
	} else {
		opened.OEmbed = s.oEmbedAddress(r)
	}
	s.render(w, r, status, page(opened))
}

func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusNotFound, templates.NotFound(s.site(r)))
}

func (s *Server) render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	var html bytes.Buffer
	if err := page.Render(r.Context(), &html); err != nil {
		s.log.Error("rendering a page", "path", r.URL.Path, "error", err)
		http.Error(w, "The page could not be made.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	send(w, r, status, "text/html; charset=utf-8", html.Bytes(), func() []byte { return static.Compress(html.Bytes()) })
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	file, ok := static.Find(r.PathValue("name"))
	if r.PathValue("name") == static.StylesName {
		file, ok = static.Styles(), true
	}
	if !ok {
		http.NotFound(w, r)
		return
	}
	// A page that was opened before an upgrade may still ask under the old version.
	if w.Header().Set("Cache-Control", "no-cache"); r.PathValue("version") == static.Version() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	// A sandboxed frame has no origin, so its modules and fonts are cross-origin requests.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	send(w, r, http.StatusOK, file.Type, file.Bytes, file.Gzipped)
}

func send(w http.ResponseWriter, r *http.Request, status int, kind string, body []byte, gzipped func() []byte) {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Vary", "Accept-Encoding")
	if gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		body = gzipped()
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a reader that has gone needs no answer
}
