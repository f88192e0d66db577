package main

import (
	"os"
	"strconv"
	"testing"
)

func TestTheBrowserOpensOnlyForAPersonAtADesktop(t *testing.T) {
	const launched = "GIO_LAUNCHED_DESKTOP_FILE_PID"
	for name, c := range map[string]struct {
		desktop, terminal     bool
		variable, value, file string
		want                  bool
	}{
		"a terminal":                      {desktop: true, terminal: true, want: true},
		"a double click on Linux":         {desktop: true, variable: launched, value: strconv.Itoa(os.Getpid()), want: true},
		"a test, under a launched editor": {desktop: true, variable: launched, value: strconv.Itoa(os.Getppid())},
		"a service":                       {desktop: true},
		"a console with no desktop":       {terminal: true},
		"ssh -X":                          {desktop: true, terminal: true, variable: "SSH_CONNECTION", value: "::1 50000 ::1 22"},
		"Docker":                          {desktop: true, terminal: true, file: "/.dockerenv"},
		"Podman":                          {desktop: true, terminal: true, file: "/run/.containerenv"},
		"systemd-nspawn":                  {desktop: true, terminal: true, variable: "container", value: "systemd-nspawn"},
	} {
		s := surroundings{
			desktop: c.desktop, terminal: c.terminal,
			getenv: func(name string) string { return map[string]string{c.variable: c.value}[name] },
			exists: func(path string) bool { return path == c.file },
		}
		if got := s.personAtDesktop(); got != c.want {
			t.Errorf("%s: opens is %v", name, got)
		}
	}
}
