package web

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/session"
)

// The size of frame that an embed is made for.
const (
	embedWidth        = 640
	embedHeight       = 480
	guidedEmbedHeight = 780
)

// absolute returns the full address of a path such as "lessons/mlp". Every address that leaves the site is made here.
func (s *Server) absolute(r *http.Request, path string) string {
	if s.Address != nil {
		return strings.TrimSuffix(s.Address.String(), "/") + "/" + path
	}
	scheme := "http"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	return scheme + "://" + r.Host + "/" + path
}

func withQuery(address, rawQuery string) string {
	if rawQuery == "" {
		return address
	}
	return address + "?" + rawQuery
}

// iframe is an embed as a host's page holds it.
type iframe struct {
	src, title    string
	width, height int
}

// iframeOf returns the embed of a lesson and a query, which it checks.
func (s *Server) iframeOf(r *http.Request, slug, rawQuery string) (iframe, error) {
	entry, ok := s.course.Find(slug)
	if !ok {
		return iframe{}, fmt.Errorf("there is no lesson %s", limits.Quote(slug))
	}
	link, err := session.ParseLink(entry.Lesson, rawQuery)
	frame := iframe{withQuery(s.absolute(r, "embed/"+slug), rawQuery), entry.Title, embedWidth, embedHeight}
	if link.Guided(true) {
		frame.height = guidedEmbedHeight
	}
	return frame, err
}

func (f iframe) html() string {
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="%d" height="%d" style="border:0;max-width:100%%" loading="lazy"></iframe>`,
		html.EscapeString(f.src), html.EscapeString(f.title), f.width, f.height)
}

// sharing is what the share dialog shows.
type sharing struct {
	Link   string `json:"link"`
	QR     string `json:"qr,omitempty"` // a data address, unless the link is too long for a code
	HTML   string `json:"html"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

func (s *Server) share(w http.ResponseWriter, r *http.Request) {
	slug := r.PathValue("slug")
	frame, err := s.iframeOf(r, slug, r.URL.RawQuery)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	link := withQuery(s.absolute(r, "lessons/"+slug), r.URL.RawQuery)
	sendJSON(w, r, sharing{Link: link, QR: qrCode(link), HTML: frame.html(), Width: frame.width, Height: frame.height})
}

// longestQRLink keeps a code coarse enough for a camera, and cheap to make.
const longestQRLink = 1000

func qrCode(link string) string {
	if len(link) > longestQRLink {
		return ""
	}
	// A screen does not smudge, so the least correction gives the largest dots. A negative size is pixels to a dot.
	picture, err := qrcode.Encode(link, qrcode.Low, -4)
	if err != nil {
		return ""
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)
}

func sendJSON(w http.ResponseWriter, r *http.Request, value any) {
	body, _ := json.Marshal(value) // only strings and whole numbers come here
	w.Header().Set("Cache-Control", "no-store")
	send(w, r, http.StatusOK, "application/json", body, nil)
}
