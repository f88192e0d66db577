// Command hyperplane serves a course on the mathematics of neural networks, and
// trains its models without a browser.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
)

const usage = `Hyperplane teaches the mathematics of neural networks, with models that train live.

Usage:
  hyperplane [serve] [-addr 127.0.0.1:8080] [-lan] [-no-browser] [-lessons DIR]
                     [-url ADDRESS] [-nats URL] [-frame-ancestors SITE,...]
        Serve the course, and print its address. On a desktop it opens the browser too.
        -lan opens it to the local network, so that a class can join from their phones.
        -no-browser leaves the browser alone.
        -lessons adds your own lessons: the Markdown files in a folder.
        -url is its public address behind a proxy, such as https://school.example/hyperplane/.
        -nats lets several copies serve one class, through a NATS server such as nats://127.0.0.1:4222.
        -frame-ancestors lists the sites that may embed it. Without it, any may.
  hyperplane site [-lessons DIR] OUT
        Write the course into the folder OUT as a static site, which needs no server.
        A program built from a checkout needs Go for this, and must run inside that checkout.
  hyperplane train RUN.json
        Train without a browser. "-" reads standard input; a quoted link works too.
        A link to one of your own lessons needs -lessons DIR.
  hyperplane train -data FILE [-target COLUMN] [RUN.json]
        Train on a table. The target is the last column unless you name another.
  hyperplane inspect FILE
        Show how a table is read.
  hyperplane -version

Results go to standard output as JSON.
`

// streams are a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	os.Exit(run(context.Background(), os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

func run(ctx context.Context, args []string, std streams) (exitCode int) {
	command := "serve"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		command, args = args[0], args[1:]
	}
	var err error
	switch command {
	case "serve":
		err = serve(ctx, args, std)
	case "site":
		err = writeSite(ctx, args, std)
	case "train":
		err = train(args, std)
	case "inspect":
		err = inspect(args, std)
	case "help":
		err = flag.ErrHelp
	default:
		err = fmt.Errorf("there is no command %s: the commands are serve, site, train and inspect", limits.Quote(command))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(std.out, usage)
	case err != nil:
		fmt.Fprintln(std.err, "hyperplane:", strings.ReplaceAll(err.Error(), "\n", "; "))
		return 1
	}
	return 0
}

// parse reads flags wherever they stand, and returns the other arguments, of which there may be at most most.
func parse(flags *flag.FlagSet, args []string, most int) ([]string, error) {
	flags.SetOutput(io.Discard)
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, fmt.Errorf("%w (see hyperplane -help)", err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		if len(rest) == most {
			return nil, fmt.Errorf("%s did not expect %s (see hyperplane -help)", flags.Name(), limits.Quote(flags.Arg(0)))
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

// readFile reads a file, or standard input for "-". It stops just past the limit, which the readers then report.
func readFile(name string, std streams) ([]byte, error) {
	source := std.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, limits.RunFileBytes+1))
}

func printJSON(std streams, value any) error {
	encoder := json.NewEncoder(std.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "hyperplane " + info.Main.Version + " " + info.GoVersion
	}
	return "hyperplane (devel)"
}
