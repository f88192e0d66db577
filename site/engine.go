package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/templates"
)

const (
	module        = "github.com/hyperplane/hyperplane/"
	enginePackage = module + "cmd/engine"
	engineFile    = "engine.wasm.gz"
)

// carried holds the engine of a released program: see release.go. It is nil in any other.
var carried fs.FS

// buildFlags turn inlining off, which saves a seventh of the size, except where the time goes.
// Without a stamp of the commit, an unchanged engine keeps its address and stays in browsers' caches.
func buildFlags() []string {
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, busy := range []string{module + "nn", module + "mlp", module + "rnn", module + "perceptron", "math/...", "runtime", "internal/..."} {
		flags = append(flags, "-gcflags="+busy+"=")
	}
	return flags
}

// addEngine adds the engine that a released program carries, or else builds one.
func (all files) addEngine(ctx context.Context) (*templates.Engine, error) {
	if carried != nil {
		return all.copyEngine(carried)
	}
	source, err := findSource(ctx)
	if err != nil {
		return nil, err
	}
	return all.buildEngine(ctx, source)
}

// copyEngine copies the folder "engine" of another site.
func (all files) copyEngine(site fs.FS) (*templates.Engine, error) {
	engine := new(templates.Engine)
	return engine, fs.WalkDir(site, "engine", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		all[name], err = fs.ReadFile(site, name)
		if folder, file := path.Split(name); file == engineFile {
			engine.Folder, engine.Bytes = folder, len(all[name])
		}
		return err
	})
}

// findSource returns the folder to build in: that of this very version after "go install …@version",
// and otherwise the working directory.
func findSource(ctx context.Context) (string, error) {
	const advice = "or use a program from a release archive, which carries its engine"
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New(`a site's engine is built with Go, and there is no "go" on the PATH: install it from https://go.dev/dl/, ` + advice)
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		version := info.Main.Path + "@" + info.Main.Version
		if _, err := goTool(ctx, ".", "mod", "download", version); err != nil {
			return "", fmt.Errorf("fetching the source of a site's engine: %w", err)
		}
		return goTool(ctx, ".", "list", "-m", "-f", "{{.Dir}}", version)
	}
	if _, err := goTool(ctx, ".", "list", enginePackage); err != nil {
		return "", fmt.Errorf("a site's engine is built from Hyperplane's source, so run this command inside that folder, %s (%w)", advice, err)
	}
	return ".", nil
}

func (all files) buildEngine(ctx context.Context, source string) (*templates.Engine, error) {
	scratch, err := os.MkdirTemp("", "hyperplane-engine")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "engine.wasm")
	if _, err := goTool(ctx, source, slices.Concat([]string{"build", "-o", built}, buildFlags(), []string{enginePackage})...); err != nil {
		return nil, fmt.Errorf("building the engine: %w", err)
	}
	goRoot, rootErr := goTool(ctx, source, "env", "GOROOT")
	runtime, runtimeErr := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	wasm, err := os.ReadFile(built)
	if err := errors.Join(rootErr, runtimeErr, err); err != nil {
		return nil, fmt.Errorf("building the engine: %w", err)
	}
	// Static hosts often do not compress, so the page inflates it.
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // fails only on a bad level
	_, _ = w.Write(wasm)                                       // a buffer takes everything
	_ = w.Close()
	sum := sha256.Sum256(wasm)
	engine := &templates.Engine{Folder: fmt.Sprintf("engine/%x/", sum[:5]), Bytes: packed.Len()}
	all[engine.Folder+engineFile], all[engine.Folder+"wasm_exec.js"] = packed.Bytes(), runtime
	return engine, nil
}

// goTool runs the go command for WebAssembly, and returns what it prints.
func goTool(ctx context.Context, folder string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = folder
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(output)), nil
}
