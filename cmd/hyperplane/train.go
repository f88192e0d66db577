package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"slices"
	"time"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/lessons"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/sheet"
)

var linkPattern = regexp.MustCompile(`^https?://|(^|/)(lessons|embed)/[\pL\pN%-]+(\?|$)`)

func train(args []string, std streams) error {
	flags := flag.NewFlagSet("train", flag.ContinueOnError)
	data, target := flags.String("data", "", ""), flags.String("target", "", "")
	own := flags.String("lessons", "", "")
	rest, err := parse(flags, args, 1)
	switch {
	case err != nil:
		return err
	case *data == "" && len(rest) == 0:
		return errors.New("train needs a run file, a link or -data (see hyperplane -help)")
	case *data == "" && *target != "":
		return errors.New("-target names a column of the table that -data gives")
	}
	var set *dataset.Set
	if *data != "" {
		if set, err = readSet(*data, *target, std); err != nil {
			return err
		}
	}
	progress, finish := showProgress(std.err)
	result, err := trainOn(set, rest, *own, std, progress)
	finish()
	if err != nil {
		return err
	}
	return printJSON(std, result)
}

// trainOn runs the file or link in args, if there is one, on a table's set, if there is one.
func trainOn(set *dataset.Set, args []string, folder string, std streams, progress runfile.Progress) (none experiment.Result, err error) {
	file := new(runfile.File)
	if len(args) > 0 && linkPattern.MatchString(args[0]) {
		if set != nil {
			return none, errors.New("a link has its own data: give -data a run file, or nothing")
		}
		return trainLink(args[0], folder, progress)
	} else if len(args) > 0 {
		text, err := readFile(args[0], std)
		if err != nil {
			return none, err
		}
		if file, err = runfile.Parse(text); err != nil {
			return none, err
		}
	}
	if file.Lesson == "" {
		return file.Train(set, progress)
	}
	if set != nil {
		return none, errors.New("a lesson's run file has its own data: leave out -data, or the file's lesson")
	}
	if err := file.ConvertAttached(sheet.ToCSV); err != nil {
		return none, err
	}
	stage, err := findStage(file.Lesson)
	if err != nil {
		return none, err
	}
	run, err := file.Run(stage)
	if err != nil {
		return none, err
	}
	return runfile.Play(stage, run, file.Epochs, progress)
}

// trainLink reads the run out of an address. It fetches nothing.
func trainLink(address, folder string, progress runfile.Progress) (none experiment.Result, err error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return none, err
	}
	lesson, err := findLesson(path.Base(parsed.Path), folder)
	if err != nil {
		return none, err
	}
	link, err := session.ParseLink(lesson, parsed.RawQuery)
	if err != nil {
		return none, err
	}
	link.Run.Settings = lesson.Supply(link.Run.Settings)
	return runfile.Play(lesson.Stage, link.Run, nil, progress)
}

// findLesson returns a built-in lesson, or one from a teacher's folder.
func findLesson(slug, folder string) (*player.Lesson, error) {
	stage, missing := findStage(slug)
	if missing == nil {
		return guide.LoadLesson(stage)
	}
	if folder == "" {
		return nil, fmt.Errorf("%w: if it is one of your own, name its folder with -lessons", missing)
	}
	own := new(guide.Course)
	if err := own.AddFolder(folder, sheet.ToCSV); err != nil {
		return nil, err
	}
	if lesson := own.Lesson(slug); lesson != nil {
		return lesson, nil
	}
	return nil, missing
}

func findStage(slug string) (*player.Stage, error) {
	stages := lessons.Stages()
	if i := slices.IndexFunc(stages, func(s *player.Stage) bool { return s.Slug == slug }); i >= 0 {
		return stages[i], nil
	}
	return nil, fmt.Errorf("there is no lesson %s", limits.Quote(slug))
}

// showProgress keeps one line up to date, if w is a terminal.
func showProgress(w io.Writer) (progress runfile.Progress, finish func()) {
	if !isTerminal(w) {
		return func(int, int) {}, func() {}
	}
	shown, width := time.Now(), 0
	progress = func(done, total int) {
		if time.Since(shown) > 100*time.Millisecond {
			shown = time.Now()
			width, _ = fmt.Fprintf(w, "\repoch %d of %d", done, total)
		}
	}
	return progress, func() { fmt.Fprintf(w, "\r%*s\r", width, "") }
}
