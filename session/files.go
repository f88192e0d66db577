package session

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
)

func (s *Session) runFile() *player.File {
	if s.player == nil {
		return nil
	}
	return s.player.Settings().File()
}

// attach gives a run the file that it names, if the session has it.
func (s *Session) attach(run *player.Run) (found bool) {
	for _, f := range []*player.File{s.offered, s.lent, s.runFile()} {
		if f != nil && f.Hash == run.Settings.Lacks() {
			run.Settings = run.Settings.WithFile(f)
		}
	}
	return run.Settings.Lacks() == ""
}

// receiveFile takes a file from the page. If a run was waiting for it, that opens.
func (s *Session) receiveFile(c Command) error {
	content, err := s.convert(c.Content)
	if err != nil {
		return err
	}
	f := s.known(player.NewFile(c.Name, content))
	if err := s.makeRoom(f, s.runFile()); err != nil {
		return err
	}
	s.offered, s.preview = f, nil
	s.received = &Reply{Seq: s.seq, Name: s.offered.Name, Hash: s.offered.Hash}
	switch waiting := s.waiting; {
	case waiting == nil:
		return nil
	case s.need != s.offered.Hash:
		return fmt.Errorf("%s is not the file that this run was made with", limits.Quote(c.Name))
	default:
		return s.open(*waiting)
	}
}

// choose reads the settings with which the offered file would be used.
func (s *Session) choose(rawQuery string) (player.Settings, error) {
	stage := s.lesson.Stage
	if s.offered == nil || stage.Table == player.NoTable {
		return nil, errors.New("there is no table to use")
	}
	query, err := url.ParseQuery(stage.TableSettings + "&" + rawQuery)
	if err != nil {
		return nil, err
	}
	query.Set("data", experiment.FileSource.Name)
	run, err := stage.Amend(player.Run{Settings: s.player.Cleared("data")}, query)
	return run.Settings.WithFile(s.offered), err
}

// showPreview tells the page how the offered file, or the run's own, is read, and what some settings would make of it.
func (s *Session) showPreview(rawQuery string, ofRun bool) error {
	if s.offered == nil || ofRun {
		s.offered = s.runFile()
	}
	settings, err := s.choose(rawQuery)
	if err != nil {
		return err
	}
	s.queueFor(s.offered)
	t, err := s.offered.Table()
	if err != nil {
		return err
	}
	use := s.lesson.Stage.Table
	choice, err := experiment.Choose(t, use, settings)
	if err != nil {
		return err
	}
	p := &Preview{
		Seq: s.seq, Name: s.offered.Name, Rows: t.Rows, Notes: append([]string{}, t.Notes...),
		Target: choice.Target + 1, Regression: choice.Regression,
	}
	for i, c := range t.Columns {
		p.Columns = append(p.Columns, PreviewColumn{
			Name: c.Name, Kind: string(c.Kind), Missing: c.Missing, Sample: c.Sample,
			Identifier: c.Identifier, Usable: c.Learnable(), Input: slices.Contains(choice.Inputs, i),
		})
	}
	var set *dataset.Set
	if use == player.TableOfSeries {
		_, err = experiment.Series(settings)
	} else if set, err = dataset.FromTable(t, choice); err == nil {
		p.LeftOut, p.Inputs, p.Classes = set.LeftOut, len(set.Inputs), set.Classes
	}
	if err != nil {
		p.Problem = err.Error()
	}
	s.preview = p
	return nil
}

// useFile starts a run on the offered file.
func (s *Session) useFile(rawQuery string) error {
	settings, err := s.choose(rawQuery)
	if err != nil {
		return err
	}
	return s.start(s.lesson, Link{Run: player.Run{Settings: settings}, Page: s.page})
}

// shareFile puts the run's file into its address, or takes it out again.
func (s *Session) shareFile(shared bool) (err error) {
	s.packed = nil
	if f := s.runFile(); shared && f != nil {
		var text string
		if text, err = pack(f); err == nil {
			s.packed = &Packed{f, text}
		}
	}
	return err
}

func (s *Session) save() error {
	s.queueFor(s.runFile())
	file, err := runfile.Save(s.lesson.Stage.Slug, s.page.Int("part"), s.player)
	if err == nil {
		s.file = &Reply{Seq: s.seq, Name: fmt.Sprintf("%s-step-%d.json", s.lesson.Slug, s.player.Step()), Text: string(file)}
	}
	return err
}

// export may take long, so it waits for a budget.
func (s *Session) export(name string) error {
	exports := s.lesson.Stage.Exports
	i := slices.IndexFunc(exports, func(e player.Export) bool { return e.Name == name })
	if i < 0 {
		return fmt.Errorf("%s has no export %s", s.lesson.Slug, limits.Quote(name))
	}
	s.queueFor(s.runFile())
	seq := s.seq
	s.job = func(yield func()) error {
		name, content, err := exports[i].Write(s.player, yield)
		if err != nil {
			return err
		}
		s.file = &Reply{Seq: seq, Name: name, Text: string(content)}
		if slug := exports[i].Opens; slug != "" {
			f := player.NewFile(name, content)
			s.file.Hash, s.file.Opens = f.Hash, slug+"?"+player.FileSetting+"="+f.Hash
			if packed, err := pack(f); err == nil {
				s.file.Opens = slug + "?" + attachedParameter + "=" + packed
			}
		}
		return nil
	}
	return nil
}
