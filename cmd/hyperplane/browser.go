package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"golang.org/x/term"
)

// surroundings are the signs of who started the program, and where.
type surroundings struct {
	desktop  bool // there is a screen to open a window on
	terminal bool // the output goes to one, as it does after a double click on Windows and macOS
	getenv   func(name string) string
	exists   func(path string) bool
}

// personAtDesktop is false for a service, a script that reads the output, a container, and a login over ssh.
func (s surroundings) personAtDesktop() bool {
	isSet := func(name string) bool { return s.getenv(name) != "" }
	elsewhere := slices.ContainsFunc([]string{"SSH_CONNECTION", "SSH_TTY", "container"}, isSet) ||
		slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, s.exists)
	// Linux file managers give no terminal, but GLib names the process that it launches.
	clicked := s.getenv("GIO_LAUNCHED_DESKTOP_FILE_PID") == strconv.Itoa(os.Getpid())
	return s.desktop && (s.terminal || clicked) && !elsewhere
}

// showInBrowser opens an address if a person is there to see it. It may last as long as the browser does.
func showInBrowser(address string, std streams) {
	here := surroundings{desktop: hasDesktop(), terminal: isTerminal(std.out), getenv: os.Getenv, exists: func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}}
	if !here.personAtDesktop() {
		return
	}
	if err := openBrowser(address); err != nil {
		fmt.Fprintf(std.err, "Open that address in a browser, since Hyperplane could not (%v).\n", err)
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
