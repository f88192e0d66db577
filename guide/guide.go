// Package guide reads a lesson's Markdown file, and checks it against its stage.
// docs/adding-a-lesson.md describes the format, and docs/own-lessons.md what a teacher's files add to it.
package guide

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hyperplane/hyperplane/player"
)

// section is the text under one heading, with its fenced blocks of data taken out.
type section struct {
	level  int
	title  string
	line   int
	prose  strings.Builder
	blocks map[string]*block
}

// lineError is a mistake at a line of the file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

// Parse reads the guide called name. Its error starts with that name and a line.
func Parse(name string, source []byte, stage *player.Stage) (*player.Lesson, error) {
	lesson, err := reader{stage: stage}.parse(source)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return lesson, nil
}

// reader reads one guide. A built-in guide is given its stage. A teacher's has a folder, and names its stage.
type reader struct {
	stage  *player.Stage
	folder *folder
}

func (r reader) parse(file []byte) (*player.Lesson, error) {
	source, err := clean(file)
	if err != nil {
		return nil, err
	}
	sections, derivation, err := split(source)
	if err != nil {
		return nil, err
	}
	if len(sections) < 2 || sections[0].level != 1 {
		return nil, &lineError{1, errors.New(`a guide needs a "# Title" and then at least one "## Part"`)}
	}
	if r.stage == nil {
		if r.stage, err = stageOf(sections[0]); err != nil {
			return nil, err
		}
	}
	lesson := &player.Lesson{
		Slug: r.stage.Slug, Stage: r.stage, Title: sections[0].title,
		Summary:        strings.Join(strings.Fields(sections[0].prose.String()), " "),
		DerivationHTML: Render(derivation),
	}
	for _, s := range sections[1:] {
		part, err := r.part(s)
		if err != nil {
			return nil, err
		}
		lesson.Parts = append(lesson.Parts, part)
	}
	return lesson, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// clean undoes what editors do to text: a byte-order mark, UTF-16, and their system's line ends.
func clean(file []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	text := lineEnds.Replace(string(decoded))
	if at := strings.IndexAny(text, "\x00\uFFFD"); at >= 0 || err != nil {
		line := 1 + strings.Count(text[:max(at, 0)], "\n")
		return "", &lineError{line, errors.New("a character here cannot be read: save the file as plain text in UTF-8")}
	}
	return text, nil
}

// blockLevels gives the level of the heading under which each kind of block stands.
var blockLevels = map[string]int{"lesson": 1, "stage": 2, "goal": 2, "question": 2, "ask": 2, "terms": 2}

// split cuts a guide at its headings, up to "# Derivation".
func split(source string) (sections []*section, derivation string, err error) {
	var (
		current = new(section)   // what comes before the title is dropped
		open    *strings.Builder // takes the lines between two fences
		opened  int
	)
	number, offset := 0, 0
	for raw := range strings.Lines(source) {
		number, offset = number+1, offset+len(raw)
		line := strings.TrimRight(raw, " \t\n")
		marks, title, _ := strings.Cut(line, " ")
		kind, fenced := strings.CutPrefix(line, "```")
		kind = strings.ToLower(strings.TrimSpace(kind))
		switch {
		case open != nil:
			if line != "```" || open == &current.prose {
				open.WriteString(line + "\n")
			}
			if line == "```" {
				open = nil
			}
		case line == "# Derivation":
			return sections, source[offset:], nil
		case marks == "#" && len(sections) == 0 || marks == "##":
			current = &section{level: len(marks), title: strings.TrimSpace(title), line: number, blocks: map[string]*block{}}
			sections = append(sections, current)
		case fenced && blockLevels[kind] > 0:
			if blockLevels[kind] != current.level {
				heading := map[int]string{1: `the "# Title"`, 2: `a "## Part"`}[blockLevels[kind]]
				return nil, "", &lineError{number, fmt.Errorf("a %s block belongs under %s", kind, heading)}
			}
			if current.blocks[kind] != nil {
				return nil, "", &lineError{number, fmt.Errorf("a heading can have only one %s block", kind)}
			}
			current.blocks[kind] = &block{line: number}
			open, opened = &current.blocks[kind].yaml, number
		default:
			current.prose.WriteString(line + "\n")
			if fenced && !strings.Contains(kind, "`") {
				open, opened = &current.prose, number
			}
		}
	}
	if open != nil {
		return nil, "", &lineError{opened, errors.New("this block is never closed")}
	}
	return sections, "", nil
}
