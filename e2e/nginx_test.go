//go:build nginx

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
)

// nginxMain keeps all of nginx's files in its own folder, around the configuration that the docs give.
const nginxMain = `daemon off; master_process off; pid nginx.pid; events {}
http {
	access_log off; client_body_temp_path body; proxy_temp_path proxy;
	fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
	%s
}`

// copyOf is one of the servers behind nginx, which can be killed and started again at the same address.
type copyOf struct {
	address string
	flags   []string
	kill    func()
}

func (c *copyOf) start(t *testing.T) {
	t.Helper()
	var err error
	if c.address, c.kill, err = startServer(strings.TrimPrefix(c.address, "http://"), c.flags...); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.kill)
}

func freeAddress(t *testing.T) string {
	t.Helper()
	reserved, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer reserved.Close()
	return reserved.Addr().String()
}

// behindNginx starts some servers, and nginx in front of them. It returns their public address, without its last slash.
func behindNginx(t *testing.T, count int, flags ...string) (public string, servers []*copyOf) {
	t.Helper()
	must := tab{t: t}.check
	front := freeAddress(t)
	public = "https://" + strings.Replace(front, "127.0.0.1", laptopHost, 1) + "/hyperplane"
	upstream := ""
	for range count {
		server := &copyOf{address: "127.0.0.1:0", flags: append([]string{"-url", public + "/", "-lessons", "../examples/lessons"}, flags...)}
		server.start(t)
		servers = append(servers, server)
		upstream += "server " + strings.TrimPrefix(server.address, "http://") + " max_fails=0;"
	}

	doc, err := os.ReadFile("../docs/hosting.md")
	must(err)
	_, config, _ := strings.Cut(string(doc), "```nginx")
	config, _, _ = strings.Cut(config, "```")
	for documented, here := range map[string]string{
		"server 127.0.0.1:8080 max_fails=0;": upstream, "listen 443": "listen " + front, "server_name school.example": "server_name " + laptopHost,
		"/etc/ssl/school.example.crt": "test.pem", "/etc/ssl/school.example.key": "test.pem",
	} {
		if !strings.Contains(config, documented) {
			t.Fatalf("docs/hosting.md no longer has %q", documented)
		}
		config = strings.Replace(config, documented, here, 1)
	}
	folder := t.TempDir()
	must(os.WriteFile(filepath.Join(folder, "nginx.conf"), fmt.Appendf(nil, nginxMain, config), 0o600))
	must(os.WriteFile(filepath.Join(folder, "test.pem"), testCertificate(t), 0o600))

	startDaemon(t, exec.Command(systemProgram("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"), front)
	return public, servers
}

func systemProgram(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return "/usr/sbin/" + name // which is not on an ordinary user's path
}

// startDaemon returns once the program listens at an address.
func startDaemon(t *testing.T, daemon *exec.Cmd, address string) (kill func()) {
	t.Helper()
	daemon.Stderr = t.Output()
	tab{t: t}.check(daemon.Start())
	exited := make(chan struct{})
	go func() {
		_ = daemon.Wait()
		close(exited)
	}()
	kill = func() {
		_ = daemon.Process.Kill()
		<-exited
	}
	t.Cleanup(kill)
	for again, late := time.Tick(10*time.Millisecond), time.After(patience); ; {
		if conn, err := net.Dial("tcp", address); err == nil {
			tab{t: t}.check(conn.Close())
			return kill
		}
		select {
		case <-again:
		case <-exited:
			t.Fatal(daemon.Path, "did not start")
		case <-late:
			t.Fatal(daemon.Path, "does not listen")
		}
	}
}

// testCertificate returns the standard library's certificate for tests, and its key.
func testCertificate(t *testing.T) []byte {
	t.Helper()
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	pair := server.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
}

// trustingTab accepts the test's certificate.
func trustingTab(t *testing.T) tab {
	t.Helper()
	b := newTab(t, desktop)
	call(b, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	return b
}

func TestNginxServesTheCourseUnderAPath(t *testing.T) {
	public, _ := behindNginx(t, 1)
	b := trustingTab(t)
	b.open(public)
	b.expect(`$$("a[href]").every((a) => a.href.startsWith(%q))`, public+"/")
	for _, path := range []string{"/embed/perceptron", "/lessons/baking"} {
		b.open(public + path)
		b.loaded()
		b.press("Step")
		b.until(`step() === 1 && location.href.startsWith(%q) && location.search.includes("step=1")`, public+path)
		// A page that had fallen back to plain HTTP would fail this too.
		b.expect(`performance.getEntriesByType("resource").every((e) => e.name.startsWith(%q) && e.responseStatus === 200)`, public+"/static/")
	}
}

func TestNginxCarriesPlainHTTPToOneOfTwoServers(t *testing.T) {
	public, _ := behindNginx(t, 2)
	b := trustingTab(t)
	// This sends the page's websockets to an address that refuses them.
	b.inject(`WebSocket = class extends WebSocket { constructor(address) { super(address + "-blocked"); } };` + countRequests)
	b.open(public + "/lessons/mlp")
	b.useOwnTable()
	b.press("Play")
	b.until("step() > 20")
	b.expect("requests.open === 1")
	// This is past nginx's usual limit for a request.
	b.pick("x,y,kind\n" + strings.Repeat("0.12345678901234567890,0.12345678901234567890,a\n1.5,2.5,b\n", 20_000))
	b.until(`text("[data-summary]").includes("rows will be used, with 2 inputs")`)
	b.expect("requests.open === 1")
}
