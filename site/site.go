// Package site writes the course as static files, in which the session runs as WebAssembly.
package site

import (
	"bytes"
	"context"
	"errors"
	"path"
	"strings"

	"github.com/a-h/templ"

	"github.com/hyperplane/hyperplane/bundle"
	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/static"
	"github.com/hyperplane/hyperplane/templates"
)

// files holds the content for each path of a site.
type files map[string][]byte

// Write puts the course and its engine into a folder, which must be new, empty, or an earlier site.
// It returns the size of the engine as a browser downloads it.
func Write(ctx context.Context, course *guide.Course, folder string) (engineBytes int, err error) {
	// Building takes a while, so a wrong folder is reported first.
	if _, err := earlierFiles(folder); err != nil {
		return 0, err
	}
	// GitHub Pages would otherwise pass the site through Jekyll.
	all := files{".nojekyll": nil}
	engine, err := all.addEngine(ctx)
	if err != nil {
		return 0, err
	}
	for name, file := range static.All() {
		all["static/"+static.Version()+"/"+name] = file.Bytes
	}
	if err := all.addPages(ctx, course, engine); err != nil {
		return 0, err
	}
	return engine.Bytes, all.save(folder)
}

func (all files) addPages(ctx context.Context, course *guide.Course, engine *templates.Engine) error {
	at := func(depth int) templates.Site {
		return templates.Site{Course: course, Root: "./" + strings.Repeat("../", depth), Engine: engine}
	}
	pages := map[string]templ.Component{".": templates.Home(at(0)), "glossary": templates.Glossary(at(1))}
	for _, entry := range course.Entries {
		link, linkErr := session.ParseLink(entry.Lesson, "")
		encoded, err := bundle.Encode(entry.Lesson)
		if err := errors.Join(linkErr, err); err != nil {
			return err
		}
		slug, page := entry.Lesson.Slug, templates.LessonPage{Site: at(2), Entry: entry, Link: link}
		pages["lessons/"+slug], pages["embed/"+slug] = templates.Lesson(page), templates.Embed(page)
		all["lessons/"+slug+"/lesson.json"] = encoded
	}
	for folder, page := range pages {
		var html bytes.Buffer
		if err := page.Render(ctx, &html); err != nil {
			return err
		}
		all[path.Join(folder, "index.html")] = html.Bytes()
	}
	return nil
}
