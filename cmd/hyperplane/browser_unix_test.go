//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheSystemsOpenerGetsTheAddress(t *testing.T) {
	const address = "http://127.0.0.1:8080/"
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("PATH", folder)
	if err := openBrowser(address); err == nil {
		t.Error("a missing opener went unnoticed")
	}
	for _, name := range []string{"xdg-open", "open"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\necho \"$@\" > opened\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := openBrowser(address); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("opened"); string(got) != address+"\n" {
		t.Errorf("it opened %q (%v)", got, err)
	}
}
