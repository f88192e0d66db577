package session_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
	"github.com/hyperplane/hyperplane/session"
	"github.com/hyperplane/hyperplane/sheet"
)

func link(lesson, format string, args ...any) []session.Command {
	return []session.Command{{Op: "open", Lesson: lesson, Query: fmt.Sprintf(format, args...)}}
}

func use(table string) []session.Command {
	return []session.Command{{Op: "file", Content: []byte(table)}, {Op: "use"}}
}

func lines(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func TestEachLimitHoldsAtItsEdgeAndIsNamedPastIt(t *testing.T) {
	for name, limit := range map[string]struct {
		most     int
		commands func(n int) []session.Command
		refusal  string
	}{
		"layers": {limits.Layers, func(n int) []session.Command { return link("mlp", "hidden=%s", strings.Repeat("1,", n)) }, "0 to 8 values"},
		"width":  {limits.Width, func(n int) []session.Command { return link("mlp", "hidden=%d", n) }, "from 1 to 64"},
		"points": {limits.Points, func(n int) []session.Command { return link("mlp", "count=%d", n) }, "to 2000"},
		"drawn points": {limits.MovablePoints, func(n int) []session.Command {
			return link("mlp", "data=draw%s", strings.Repeat("&edit=0:add:1,1,1", min(n, limits.Edits)))
		}, "at most 300 points"},
		"edits": {limits.Edits, func(n int) []session.Command {
			return link("mlp", "%s", strings.Repeat("&edit=0:weight:1,0,0,1", n))
		}, "at most 2000 edits"},
		"setting": {limits.ValueBytes, func(n int) []session.Command {
			return []session.Command{{Op: "set", Name: "rate", Value: fmt.Sprintf("%0*d", n, 1)}}
		}, "rate must be"},
		"rows": {limits.Rows, func(n int) []session.Command { return use("a,b\n" + strings.Repeat("1,2\n", n-1) + "2,3\n") }, "50000 rows"},
		"columns": {limits.Columns, func(n int) []session.Command {
			return use(lines(9, func(i int) string { return strings.Repeat("7,", n-1) + fmt.Sprint(i%2) }))
		}, "200 columns"},
		"classes": {limits.Categories, func(n int) []session.Command {
			table := use("a,b\n" + lines(4*n, func(i int) string { return fmt.Sprintf("%d.5,kind %d", i, i%n) }))
			table[1].Query = "target=2"
			return table
		}, "50 categories"},
	} {
		t.Run(name, func(t *testing.T) {
			p, before := newPage(t, "mlp"), newPage(t, "mlp")
			p.must(p.opening("step=2"))
			before.must(p.opening("step=2"))
			for _, n := range []int{limit.most + 1, 10 * limit.most} {
				refusals := ""
				for _, c := range limit.commands(n) {
					refusals += p.send(c)
				}
				if changed := before.difference(p); !strings.Contains(refusals, limit.refusal) || changed != "" {
					t.Errorf("%d: refused with %q; %s", n, refusals, changed)
				}
			}
			for _, c := range limit.commands(limit.most) {
				p.must(c)
			}
			p.must(session.Command{Op: "step"})
			p.checkReopens(limit.commands(limit.most)[0])
		})
	}
}

func TestALinkReplaysUpToTheStepThatThePageIsTold(t *testing.T) {
	p := newPage(t, "mlp")
	p.turns = 1
	p.must(p.opening(""))
	most := p.Setup.LinkSteps
	for _, step := range []int{most + 1, limits.Steps} {
		if refusal := p.send(p.opening(fmt.Sprint("step=", step))); !strings.Contains(refusal, fmt.Sprint("from 0 to ", most)) {
			t.Errorf("step %d: %q", step, refusal)
		}
	}
	p.must(p.opening(fmt.Sprint("step=", most)))
}

func TestATableIsSharedOnlyIfItsLinkOpens(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for rows, fits := range map[int]bool{250: true, 450: false, 4000: false} {
		p := newPage(t, "mlp")
		p.must(p.opening(""))
		for _, c := range use(lines(rows, func(i int) string { return fmt.Sprint(rng.Float64(), ",", i%2) })) {
			p.must(c)
		}
		if refusal := p.send(session.Command{Op: "share", Value: "on"}); fits {
			p.checkReopens(session.Command{})
		} else if !strings.Contains(refusal, "5000 characters") {
			t.Errorf("%d rows: %q", rows, refusal)
		}
	}
}

func TestAHeldOutValueFarFromTheRestLeavesARunThatSaves(t *testing.T) {
	table := use("a\n" + lines(40, func(i int) string { return fmt.Sprint(i, "e-200") }) + "1e99\n")
	p := newPage(t, "rnn")
	for _, c := range append(link("rnn", ""), table...) {
		p.must(c)
	}
	p.checkReopens(table[0])
}

func TestTheLargestRunFitsARunFileAndThatAMessage(t *testing.T) {
	const settings, escapes = 100 << 10, 1 << 20
	largest := base64.StdEncoding.EncodedLen(limits.FileBytes) + limits.SnapshotBytes + limits.Edits*(limits.ValueBytes+50) + settings
	if largest > limits.RunFileBytes || limits.RunFileBytes+escapes > limits.MessageBytes {
		t.Errorf("a run may take %d bytes", largest)
	}
}

func TestRegressionMeetsNoGoalOfAccuracyAndReportsNone(t *testing.T) {
	lesson, err := guide.Parse("own.md", []byte("# Own\n## Part\n```goal\nwhen: train_accuracy >= 0\n```\n"), course(t).Lesson("mlp").Stage)
	if err != nil {
		t.Fatal(err)
	}
	p := newPage(t, "mlp")
	p.session = session.New(session.Host{Lesson: func(string) *player.Lesson { return lesson }, Convert: sheet.ToCSV})
	if p.must(p.opening("")); !p.Status.Met {
		t.Error("classes have no accuracy")
	}
	for _, c := range append(use(lines(40, func(i int) string { return fmt.Sprint(i%7, ",", i, ".5") })), session.Command{Op: "save"}) {
		p.must(c)
	}
	file, _ := runfile.Parse([]byte(p.File.Text))
	run, _ := file.Run(lesson.Stage)
	result, err := runfile.Play(lesson.Stage, run, nil, nil)
	if _, reported := result.Measures["train_accuracy"]; err != nil || reported || p.Status.Met {
		t.Errorf("met %v, with %v and error %v", p.Status.Met, result.Measures, err)
	}
}
