//go:build nginx

package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func startNATS(t *testing.T, address string) (kill func()) {
	t.Helper()
	host, port, _ := strings.Cut(address, ":")
	return startDaemon(t, exec.Command(systemProgram("nats-server"), "-a", host, "-p", port), address)
}

func TestNginxAndNATSKeepAClassThroughEveryFailure(t *testing.T) {
	nats := freeAddress(t)
	killNATS := startNATS(t, nats)
	public, servers := behindNginx(t, 2, "-nats", "nats://"+nats)
	teacher := trustingTab(t)
	teacher.open(public + "/lessons/mlp")
	address := teacher.present()
	teacher.expect(`%q.startsWith(%q) && $(".invitation img")`, address, public+"/join/")
	teacher.choice("Show the lesson")
	// One student comes through nginx, and one is sure to be on each server.
	students := []tab{trustingTab(t)}
	students[0].open(address)
	for _, server := range servers {
		students = append(students, newTab(t, phone))
		students[len(students)-1].open(server.address + strings.TrimPrefix(address, public))
	}
	step := 0
	follow := func(students ...tab) {
		t.Helper()
		step++
		teacher.until(`text(".class-tools").includes("%d here") && alerted() === ""`, len(students))
		teacher.press("Step")
		for _, student := range students {
			student.until("step() === %d", step)
		}
	}
	follow(students...)
	for i, server := range servers {
		server.kill()
		follow(students[0], students[2-i])
		server.start(t)
		follow(students...)
	}
	killNATS()
	step++
	teacher.press("Step")
	teacher.until(`step() === %d && !text(".class-tools").includes("3 here")`, step)
	startNATS(t, nats)
	follow(students...)

	// This file is larger than a message of NATS may be.
	var rows strings.Builder
	for i := range 30_000 {
		fmt.Fprintf(&rows, "%d.12345678901234567890,0.%020d,%c\n", i%7, i, 'a'+i%2)
	}
	teacher.click("[name=data][value=file]")
	teacher.until(`$("dialog[open]")`)
	teacher.pick("x,y,kind\n" + rows.String())
	teacher.until(`text("[data-summary]").includes("rows will be used")`)
	teacher.click("[data-use]")
	teacher.choice("Show it to the class")
	for _, student := range students[1:] {
		student.until("step() === 0")
		student.click("[data-branch]")
		student.press("Step")
		student.until(`step() === 1 && alerted() === ""`)
	}
}
