//go:build unix

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func hasDesktop() bool {
	return runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

func openBrowser(address string) error {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	command := exec.Command(opener, address)
	// Otherwise the Ctrl+C that stops the server would also close a browser that this starts, with all its tabs.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return command.Run()
}
