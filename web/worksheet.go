package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/templates"
	"github.com/hyperplane/hyperplane/view"
)

var keyControl = player.Control{Name: "key", Kind: player.Toggle}

// worksheet prints the step that a lesson's own query opens. With key=on it has the answers.
func (s *Server) worksheet(w http.ResponseWriter, r *http.Request) {
	entry, ok := s.course.Find(r.PathValue("slug"))
	if !ok || entry.Lesson.Stage.Worksheet == nil {
		s.notFound(w, r)
		return
	}
	pairs := slices.DeleteFunc(strings.Split(r.URL.RawQuery, "&"), func(pair string) bool {
		return strings.HasPrefix(pair+"=", keyControl.Name+"=")
	})
	page := templates.WorksheetPage{Site: s.site(r), Entry: entry, Query: strings.Join(pairs, "&")}
	var err error
	if query := r.URL.Query(); query.Has(keyControl.Name) {
		var key player.Value
		key, err = keyControl.Parse(query.Get(keyControl.Name))
		page.Key = key.Text == "on"
	}
	if err == nil {
		page.Sheet, err = s.fillWorksheet(r.Context(), entry.Lesson, page.Query)
	}
	// A sheet for other settings than those asked for would be worse than none.
	status := http.StatusOK
	if err != nil {
		status, page.Problem = http.StatusBadRequest, err.Error()
	}
	s.render(w, r, status, templates.Worksheet(page))
}

func (s *Server) fillWorksheet(ctx context.Context, lesson *player.Lesson, query string) (view.Worksheet, error) {
	link, err := session.ParseLink(lesson, query)
	if err != nil {
		return view.Worksheet{}, err
	}
	if link.Run.Settings.Lacks() != "" {
		return view.Worksheet{}, errors.New("this run needs a file that its address does not hold")
	}
	p, err := player.Open(lesson.Stage, link.Run)
	for err == nil && p.Seeking() {
		err = s.takeTurn(ctx, p)
	}
	if err != nil {
		return view.Worksheet{}, err
	}
	return lesson.Stage.Worksheet(p.Sim(), p.Settings())
}

// takeTurn queues for a core like any live run. A request that has gone is noticed between turns.
func (s *Server) takeTurn(ctx context.Context, p *player.Player) error {
	t := &turn{ctx: context.WithoutCancel(ctx), cores: s.cores, streak: greedyAfter}
	if !t.queue(ctx) {
		return ctx.Err()
	}
	defer t.end()
	return p.Work(t)
}
