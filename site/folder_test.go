package site

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func listing(t *testing.T, folder string) string {
	t.Helper()
	var names []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(names[1:], " ")
}

func TestOnlyASitesOwnFilesAreReplaced(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "site")
	if err := (files{"index.html": nil, "lessons/old/index.html": nil}).save(folder); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "CNAME"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := (files{"index.html": nil, "lessons/new/index.html": nil}).save(folder); err != nil {
		t.Fatal(err)
	}
	if err := (files{"CNAME": nil}).save(folder); err == nil {
		t.Error("a teacher's file was overwritten")
	}
	if got := listing(t, folder); got != ".hyperplane-site CNAME index.html lessons lessons/new lessons/new/index.html" {
		t.Error(got)
	}
	parent := filepath.Dir(folder)
	before := listing(t, parent)
	if _, err := Write(t.Context(), nil, parent); err == nil || listing(t, parent) != before {
		t.Errorf("another folder was written into: %v", err)
	}
}

func TestAMissingToolchainOrSourceIsExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Write(t.Context(), nil, "out"); err == nil || !strings.Contains(err.Error(), "inside that folder") {
		t.Error(err)
	}
	t.Setenv("PATH", "")
	if _, err := Write(t.Context(), nil, "out"); err == nil || !strings.Contains(err.Error(), "install it") {
		t.Error(err)
	}
	if got := listing(t, "."); got != "" {
		t.Errorf("it left %s", got)
	}
}

func TestTheEngineLeavesOutTheServersCode(t *testing.T) {
	imports, err := goTool(t.Context(), ".", "list", "-deps", enginePackage)
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{"a-h/templ", "go-echarts", "goldmark", "excelize", "net/http", "/guide", "/web", "/sheet", "/templates"} {
		if strings.Contains(imports, heavy) {
			t.Errorf("the engine imports %s", heavy)
		}
	}
}
