package site

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hyperplane/hyperplane/guide"
)

func TestACarriedEngineNeedsNoGoAndNoSource(t *testing.T) {
	carried = fstest.MapFS{
		"engine/abc/engine.wasm.gz": {Data: []byte("engine")},
		"engine/abc/wasm_exec.js":   {Data: []byte("its runtime")},
	}
	t.Cleanup(func() { carried = nil })
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	course, err := guide.Load()
	if err != nil {
		t.Fatal(err)
	}
	if size, err := Write(t.Context(), course, "out"); err != nil || size != len("engine") {
		t.Fatal(size, err)
	}
	for name, want := range map[string]string{
		"engine/abc/engine.wasm.gz": "engine", "engine/abc/wasm_exec.js": "its runtime", "lessons/mlp/index.html": "engine/abc/",
	} {
		if got, err := os.ReadFile("out/" + name); !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}
