package guide_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/lessons"
	"github.com/hyperplane/hyperplane/sheet"
)

// opening is seven lines long.
const opening = "# Own\n\n```lesson\nstage: perceptron\n```\n\n## Part\n"

func write(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func load(t *testing.T, files map[string]string) *guide.Course {
	t.Helper()
	course := new(guide.Course)
	if err := course.AddFolder(write(t, t.TempDir(), files), sheet.ToCSV); err != nil {
		t.Fatal(err)
	}
	return course
}

func TestTheExampleAndTheHowToLoad(t *testing.T) {
	course := new(guide.Course)
	if err := course.AddFolder("../examples/lessons", sheet.ToCSV); err != nil {
		t.Fatal(err)
	}
	parts := course.Lesson("baking").Parts
	if parts[0].Question.Answer != 1 || parts[1].Goal == nil {
		t.Errorf("answer %d, goal %v", parts[0].Question.Answer, parts[1].Goal)
	}
	doc, err := os.ReadFile("../docs/own-lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	source := strings.TrimPrefix(strings.Split(string(doc), "````")[1], "markdown")
	load(t, map[string]string{"doc.md": source, "loaves.csv": string(parts[0].Run.Settings.File().Bytes)})
}

func TestEveryStageTakesATeachersLesson(t *testing.T) {
	files := map[string]string{}
	for _, stage := range lessons.Stages() {
		files["my-"+stage.Slug+".md"] = strings.Replace(opening, "perceptron", stage.Slug, 1)
	}
	course := load(t, files)
	for _, stage := range lessons.Stages() {
		if course.Lesson("my-"+stage.Slug).Stage != stage {
			t.Errorf("%s is on another stage", stage.Slug)
		}
	}
}

func TestFilesGetAddressesAndAnOrderFromTheirNames(t *testing.T) {
	course := load(t, map[string]string{
		"Week 10.MD": opening, "week_2.md": opening, "Übung.md": opening,
		"README.md": "", "._week_2.md": "\x00", "_draft.md": "", "notes.txt": "",
	})
	var slugs []string
	for _, entry := range course.Chapters[0].Entries {
		slugs = append(slugs, entry.Lesson.Slug)
	}
	if got := strings.Join(slugs, " "); got != "week-2 week-10 übung" || course.Entries[2].Number != 3 {
		t.Errorf("got %s", got)
	}
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	const source = opening + "```stage\nsettings: rate=2\n```\nCafé <b>\n\n```python\n## not a part\n```\n\n# Derivation\n\n$$a\n= b$$\n"
	windows := strings.ReplaceAll(source, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	want := load(t, map[string]string{"own.md": source}).Lesson("own")
	if html := want.Parts[0].HTML; len(want.Parts) != 1 || !strings.Contains(html, "Café &lt;b&gt;") || !strings.Contains(html, "## not a part") {
		t.Errorf("the clean file gives %+v", want.Parts)
	}
	for _, saved := range []string{"\ufeff" + windows, wide, strings.ReplaceAll(source, "\n", "\r"), strings.TrimSpace(source)} {
		got := load(t, map[string]string{"own.md": saved}).Lesson("own")
		if got.Title != want.Title || got.DerivationHTML != want.DerivationHTML || !reflect.DeepEqual(got.Parts, want.Parts) {
			t.Errorf("%q gives %+v", saved, got)
		}
	}
}

func TestAWorkbookIsATableToo(t *testing.T) {
	book := excelize.NewFile()
	for cell, row := range map[string][]any{"A1": {"x", "y", "kind"}, "A2": {0.5, 1, "a"}, "A3": {2.5, 0, "b"}, "A4": {1.5, 7, "a"}} {
		if err := book.SetSheetRow("Sheet1", cell, &row); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	course := load(t, map[string]string{"own.md": opening + "```stage\ntable: my data.xlsx\n```", "my data.xlsx": saved.String()})
	settings := course.Lesson("own").Parts[0].Run.Settings
	if table, _ := settings.File().Table(); table.Rows != 3 || settings.Text("data") != "file" {
		t.Errorf("%d rows, data=%s", table.Rows, settings.Text("data"))
	}
}

func TestATeachersMistakeIsReportedWithFileAndLine(t *testing.T) {
	outside := write(t, t.TempDir(), map[string]string{"private.csv": "x,y,kind\n1,2,a\n3,1,b\n"})
	dir := filepath.Join(outside, "lessons")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	table := func(name string) string { return opening + "```stage\ntable: " + name + "\n```" }
	mistakes := map[string]string{
		"":               `1: a guide needs a "# Title"`,
		"# Own\n## Part": "1: under the title, a ```lesson block",
		"# Own\n```lesson\nstage: svm\n```\n## Part":                     "3: lesson: stage must be one of vectors",
		"# Own\n```goal\n```":                                            `2: a goal block belongs under a "## Part"`,
		opening + "Caf\xe9":                                              "8: a character here cannot be read",
		opening + "```goal\n":                                            "8: this block is never closed",
		opening + "```goal\ntext: Go\n```":                               `8: goal: a "when" is missing`,
		opening + "```stage\npanels: plane\n```":                         "9: stage: this must be a list",
		opening + "```goal\nwhen: wrong == 0\ntext: Now: go\n```":        "10: goal: mapping values",
		opening + "```goal\ntext: Go\nwhen: rong == 0\n```":              "10: goal: in \"rong == 0\": unknown name rong",
		opening + "```goal\nwhen: step > 5\nsolution: step=2\n```":       "10: goal: the solution does not meet",
		strings.Replace(table("ragged.csv"), "perceptron", "vectors", 1): "9: stage: vectors takes no table",
		table("absent.csv"):                                              `9: stage: there is no file "absent.csv"`,
		table("ragged.csv"):                                              "9: stage: ragged.csv: row 3 has 1 cells",
		table("."):                                                       `9: stage: "." is not an ordinary file`,
		table("../private.csv"):                                          `9: stage: "../private.csv" must be a file inside`,
	}
	mistakes[table(filepath.Join(outside, "private.csv"))] = "9: stage: \""
	if os.Symlink("../private.csv", filepath.Join(dir, "link.csv")) == nil { // Windows may not allow links
		mistakes[table("link.csv")] = `9: stage: "link.csv" must be a file inside`
	}
	for source, want := range mistakes {
		course := new(guide.Course)
		err := course.AddFolder(write(t, dir, map[string]string{"own.md": source, "ragged.csv": "a,b\n1,2\n3\n4,5\n"}), sheet.ToCSV)
		if err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, "own.md")+":"+want) || len(course.Entries) > 0 {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func TestAnAddressCannotBeTakenTwice(t *testing.T) {
	err := new(guide.Course).AddFolder(write(t, t.TempDir(), map[string]string{"mlp.md": opening, "a b.md": opening, "a-b.md": opening}), sheet.ToCSV)
	for _, want := range []string{"mlp.md:1: a built-in lesson already has", "a-b.md:1: a b.md already has"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
}
