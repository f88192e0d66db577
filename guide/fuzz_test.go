package guide_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/sheet"
)

var (
	longReplay  = regexp.MustCompile(`step\s*=\s*\S{3}`)
	placed      = regexp.MustCompile(`own\.md:[1-9]\d*: `)
	activeMarks = regexp.MustCompile(`(?i)<(script|iframe|style)|(href|src)="javascript:`)
)

// FuzzLesson checks that any file gives a lesson with harmless text, or an error with its line.
func FuzzLesson(f *testing.F) {
	example, err := os.ReadFile("../examples/lessons/baking.md")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(longReplay.ReplaceAllString(string(example), "step=1"))
	for _, part := range []string{
		"$x$, $$y$$ <script> [a](javascript:b)\n\n|a|\n|-|\n|*b*|\n```terms\nword: &a meaning\nother: *a\n```\n",
		"```stage\ntable: loaves.csv\nsettings: rate=1&edit=1:b:2&step=2\npanels: [plane]\n```\n",
		"```goal\ntext: a\nwhen: data in [\"xor\"] or not (abs(-wrong) ** 2 / 0 > 1)\nsolution: data=xor\n```\n",
		"```question\nreveal: step=1\nchoices:\n  - {text: a, when: step == 1}\n  - {text: b, when: data contains \"z\"}\n```\n",
	} {
		f.Add(opening + part)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, source string) {
		if longReplay.MatchString(source) {
			return // which is slow, and no different
		}
		write(t, dir, map[string]string{"own.md": source, "loaves.csv": "a,b,c\n1,2,x\n2,3,y\n3,1,x\n4,4,y\n"})
		course := new(guide.Course)
		if err := course.AddFolder(dir, sheet.ToCSV); err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("the error has no line: %v", err)
			}
			return
		}
		for _, part := range course.Lesson("own").Parts {
			if activeMarks.MatchString(part.HTML) {
				t.Fatalf("markup got through: %s", part.HTML)
			}
		}
	})
}
