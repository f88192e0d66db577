package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/hyperplane/hyperplane/guide"
	"github.com/hyperplane/hyperplane/relay"
	"github.com/hyperplane/hyperplane/sheet"
	"github.com/hyperplane/hyperplane/web"
)

func serve(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "")
	lan := flags.Bool("lan", false, "")
	nats := flags.String("nats", "", "")
	own := flags.String("lessons", "", "")
	var public *url.URL
	flags.Func("url", "", func(text string) (err error) {
		public, err = web.ParseAddress(text)
		return err
	})
	var options web.Options
	flags.Var(&options.FrameAncestors, "frame-ancestors", "")
	noBrowser := flags.Bool("no-browser", false, "")
	showVersion := flags.Bool("version", false, "")
	if _, err := parse(flags, args, 0); err != nil {
		return err
	}
	if *showVersion {
		fmt.Fprintln(std.out, version())
		return nil
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if _, port, err := net.SplitHostPort(*addr); err == nil && *lan {
		*addr = ":" + port
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *addr)
	if err != nil {
		return explainListen(*addr, err)
	}
	defer listener.Close()
	course, err := loadCourse(*own)
	if err != nil {
		return err
	}
	log, classes := slog.New(slog.NewTextHandler(std.err, nil)), new(relay.Relay)
	if *nats != "" {
		if classes, err = relay.ThroughNATS(*nats, log); err != nil {
			return fmt.Errorf("cannot reach the server that -nats names, which should look like nats://127.0.0.1:4222: %w", err)
		}
		defer classes.Close()
	}
	bound := listener.Addr().(*net.TCPAddr)
	address := bound.String()
	if bound.IP.IsUnspecified() {
		address = "localhost:" + strconv.Itoa(bound.Port)
	}
	fmt.Fprintf(std.out, "Hyperplane is running at http://%s/\n", address)
	if *lan {
		printLocalAddresses(std, bound.Port)
	}
	server := web.New(course, classes, log)
	server.Options = options
	if server.Address = public; public != nil {
		fmt.Fprintln(std.out, "Its public address is", public)
	}
	if !*noBrowser {
		go showInBrowser("http://"+address+"/", std)
	}
	return server.Serve(ctx, listener)
}

func printLocalAddresses(std streams, port int) {
	addresses := web.LocalAddresses()
	if len(addresses) == 0 {
		fmt.Fprintln(std.out, "This computer is on no network yet. Join the classroom's, and present a class to see the address.")
	}
	for _, address := range addresses {
		fmt.Fprintf(std.out, "On the local network it is at http://%s/\n", net.JoinHostPort(address, strconv.Itoa(port)))
	}
}

// loadCourse returns the built-in lessons, and then those in a teacher's folder, if one is named.
func loadCourse(folder string) (*guide.Course, error) {
	course, err := guide.Load()
	if err != nil || folder == "" {
		return course, err
	}
	return course, course.AddFolder(folder, sheet.ToCSV)
}

func explainListen(addr string, err error) error {
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		host, port, _ := net.SplitHostPort(addr)
		next, _ := strconv.Atoi(port)
		return fmt.Errorf("port %s is already in use, perhaps by another Hyperplane: stop that, or choose another port with -addr %s",
			port, net.JoinHostPort(host, strconv.Itoa(next+1)))
	}
	return fmt.Errorf("cannot serve at -addr %s, which should look like 127.0.0.1:8080: %w", addr, err)
}
