package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/relay"
	"github.com/hyperplane/hyperplane/web"
)

// usage is what the server's process holds.
type usage struct {
	Address    string
	Goroutines int
	Heap       int64
	Held       int64 // all that the runtime has from the system, garbage included
}

// serve answers each line of its input with its usage, and stops when that ends.
func serve(in io.Reader, out io.Writer) error {
	course, err := guide.Load()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() {
		defer stop()
		for lines := bufio.NewScanner(in); lines.Scan(); {
			if lines.Text() == "true" {
				runtime.GC() // pools last two collections
				debug.FreeOSMemory()
			}
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			must(json.NewEncoder(out).Encode(usage{
				listener.Addr().String(), runtime.NumGoroutine(), int64(stats.HeapAlloc), int64(stats.Sys - stats.HeapReleased),
			}))
		}
	}()
	return web.New(course, new(relay.Relay), slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))).Serve(ctx, listener)
}

type server struct {
	address string
	process *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
}

func startServer() *server {
	self, err := os.Executable()
	must(err)
	s := &server{process: exec.CommandContext(context.Background(), self, "-serve")}
	s.process.Stderr = os.Stderr
	s.in, err = s.process.StdinPipe()
	must(err)
	out, err := s.process.StdoutPipe()
	must(err)
	must(s.process.Start())
	s.out = json.NewDecoder(out)
	s.address = s.usage(false).Address
	return s
}

func (s *server) usage(collected bool) (u usage) {
	_, err := fmt.Fprintln(s.in, collected)
	must(err)
	must(s.out.Decode(&u))
	return u
}

// atRest returns the usage once the server has had time to finish starting, or to notice that its pages have gone.
func (s *server) atRest() usage {
	time.Sleep(2 * time.Second)
	return s.usage(true)
}

func (s *server) stop() {
	must(s.in.Close())
	must(s.process.Wait())
	state := s.process.ProcessState
	fmt.Printf("The server used %.1f s of processor time in all\n", (state.UserTime() + state.SystemTime()).Seconds())
}
