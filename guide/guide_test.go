package guide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/lessons"
	"github.com/hyperplane/hyperplane/player"
)

func TestMarkupStaysTextAndTeXIsKept(t *testing.T) {
	got := guide.Render("<img src=x onerror=alert(1)> and $a_1 < *b*$.\n\n<script>\n\n$$x\n= y$$")
	for _, want := range []string{"&lt;img src=x", "&lt;script&gt;", `<span class="tex">a_1 &lt; *b*</span>.`, "x\n= y</span>"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	stages := lessons.Stages()
	stage := stages[slices.IndexFunc(stages, func(s *player.Stage) bool { return s.Slug == "perceptron" })]
	for block, want := range map[string]string{
		"stage\nsettings: rate=-1\n```":                            "rate must be a number",
		"stage\npanels: [nothing]\n```":                            `no panel "nothing"`,
		"stage\ncolour: red\n```":                                  `no field "colour"`,
		"goal\nwhen: accuracy > 1\n```":                            "unknown name accuracy",
		"ask\n- {number: score}\n```":                              `no measure "score"`,
		"ask\n- {number: wrong, within: -1}\n```":                  "within must be",
		"ask\n- {boundary: mistakes}\n```":                         "not a plane that shows",
		"ask\n- {boundary: plane, number: wrong}\n```":             "only one of",
		"question\nchoices: [{when: 'true'}, {when: 'true'}]\n```": "exactly one",
	} {
		line := 6
		if strings.HasPrefix(block, "ask") {
			line = 5 // a list is reported by its fence, and the number of the question
		}
		_, err := guide.Parse("own.md", []byte("# Title\n\n## Part\n\n```"+block), stage)
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("own.md:%d: ", line)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", block, err)
		}
	}
}
