package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/lessons"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
)

// What is in testdata/frozen stands for the links, run files and lessons that people keep.
// Add to it, but never change or regenerate it: a failure here means that their work has changed.
const (
	frozenLessons   = "testdata/frozen/lessons"
	frozenTolerance = 1e-9
)

// frozenRun is a line of runs.jsonl: a link or a run file, and what train printed for it.
// If it has both, the file was saved part of the way along the link's run.
type frozenRun struct {
	Name, Link   string
	File, Result json.RawMessage
}

func frozenRuns(t *testing.T) (runs []frozenRun) {
	t.Helper()
	text, err := os.ReadFile("testdata/frozen/runs.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		runs = append(runs, decoded[frozenRun](t, []byte(line)))
	}
	return runs
}

func decoded[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestFrozenRunsKeepTheirNumbers(t *testing.T) {
	for _, frozen := range frozenRuns(t) {
		t.Run(frozen.Name, func(t *testing.T) {
			check := func(source string, result experiment.Result) {
				got, _ := json.Marshal(result)
				for _, change := range changes(source, decoded[any](t, frozen.Result), decoded[any](t, got)) {
					t.Error(change)
				}
			}
			if frozen.Link == "" {
				check("file", trained(t, string(frozen.File), "-"))
				return
			}
			result := trained(t, "", "-lessons", frozenLessons, frozen.Link)
			check("link", result)
			if frozen.File != nil {
				check("file", carriedOn(t, frozen.File, *result.Step))
			}
		})
	}
}

// carriedOn plays a saved file from its snapshot to a later step.
func carriedOn(t *testing.T, text []byte, step int) experiment.Result {
	t.Helper()
	file, err := runfile.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	stage, err := findStage(file.Lesson)
	if err != nil {
		t.Fatal(err)
	}
	run, err := file.Run(stage)
	if err != nil {
		t.Fatal(err)
	}
	run.Step = step
	result, err := runfile.Play(stage, run, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// changes lists the numbers and truths of was that differ in now. Text may change, and names may be added.
func changes(path string, was, now any) (found []string) {
	same := true
	switch was := was.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range was {
			found = append(found, changes(path+"."+name, value, fields[name])...)
		}
	case []any:
		items, _ := now.([]any)
		same = len(items) == len(was)
		for i := range min(len(was), len(items)) {
			found = append(found, changes(fmt.Sprintf("%s[%d]", path, i), was[i], items[i])...)
		}
	case float64:
		number, ok := now.(float64)
		same = ok && math.Abs(number-was) <= frozenTolerance*max(1, math.Abs(was))
	case bool:
		same = was == now
	}
	if !same {
		found = append(found, fmt.Sprintf("%s was %v, and is now %v", path, was, now))
	}
	return found
}

func TestFrozenComparisonSeesEachKindOfChange(t *testing.T) {
	was := decoded[any](t, []byte(`{"w":[1,2],"done":true,"name":"a"}`))
	for now, want := range map[string]int{
		`{"w":[1,2.0000000001],"done":true,"name":"b","new":1}`: 0,
		`{"w":[1,2.00000001],"done":true}`:                      1,
		`{"w":[1],"done":false}`:                                2,
		`{}`:                                                    2,
	} {
		if found := changes("", was, decoded[any](t, []byte(now))); len(found) != want {
			t.Errorf("%s: %v", now, found)
		}
	}
}

func TestFrozenRunsCoverEveryLesson(t *testing.T) {
	runs := frozenRuns(t)
	for _, stage := range lessons.Stages() {
		if !slices.ContainsFunc(runs, func(r frozenRun) bool { return strings.HasPrefix(r.Link, "/lessons/"+stage.Slug+"?") }) {
			t.Errorf("add a line for %s to testdata/frozen/runs.jsonl: a name, a link, and as its result what train prints", stage.Slug)
		}
	}
}

func TestFrozenLessonKeepsItsGoalAndAnswer(t *testing.T) {
	lesson, err := findLesson("week-1", frozenLessons)
	if err != nil {
		t.Fatal(err)
	}
	first, second := lesson.Parts[0], lesson.Parts[1]
	p, err := player.Reach(lesson.Stage, first.Run)
	if err != nil {
		t.Fatal(err)
	}
	// Reading the lesson has checked that the goal's solution meets it.
	if first.Goal.When.Holds(p.Facts(p.Draw())) || second.Question.Answer != 1 {
		t.Errorf("the goal is met from the start, or the answer has become choice %d", second.Question.Answer)
	}
}
