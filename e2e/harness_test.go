// Package e2e tries the built program in a real browser.
package e2e

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// laptopHost is a name for loopback that the browser does not know to be one.
const laptopHost = "laptop.test"

var (
	screenshots = flag.String("screenshots", "", "save a picture of every part of every lesson in this folder")

	program string          // the binary
	site    string          // the address of the server that most tests share
	browser context.Context // from which tabs are opened
)

func TestMain(m *testing.M) {
	flag.Parse()
	code, err := withBrowser(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func withBrowser(m *testing.M) (int, error) {
	folder, err := os.MkdirTemp("", "hyperplane")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	program = filepath.Join(folder, "hyperplane.exe") // Windows needs the ending, and others ignore it
	if output, err := exec.Command("go", "build", "-o", program, "../cmd/hyperplane").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("building: %w\n%s", err, output)
	}
	var kill func()
	if site, kill, err = startServer("127.0.0.1:0"); err != nil {
		return 0, err
	}
	defer kill()

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP "+laptopHost+" 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		// This keeps sandboxed frames in the page's process, where the tests' scripts reach them.
		chromedp.Flag("disable-site-isolation-trials", true))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	var quit context.CancelFunc
	browser, quit = chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(browser); err != nil {
		return 0, fmt.Errorf(`starting Chromium: %w; "make test" installs it, or set CHROMIUM to its path`, err)
	}
	return m.Run(), nil
}

// startServer returns the address that a new server prints, without its last slash.
func startServer(addr string, flags ...string) (address string, kill func(), err error) {
	server := exec.Command(program, append([]string{"-addr", addr}, flags...)...)
	server.Stderr = os.Stderr
	printed, err := server.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := server.Start(); err != nil {
		return "", nil, err
	}
	kill = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		kill()
		return "", nil, fmt.Errorf("the server printed no address: %w", err)
	}
	_, address, _ = strings.Cut(strings.TrimSuffix(line, "/\n"), " at ")
	return address, kill, nil
}
