package e2e

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// countRequests counts the page's requests over plain HTTP, by their action.
const countRequests = `
	var requests = {open: 0, close: 0};
	fetch = ((fetch) => (address, options) => {
		const action = /poll\/(\w+)/.exec(address)?.[1];
		requests[action] = (requests[action] ?? 0) + 1;
		return fetch(address, options);
	})(fetch);`

// school is a proxy that refuses to upgrade to a websocket.
type school struct {
	url     string
	server  atomic.Pointer[string]
	lenient atomic.Bool // it allows websockets after all
}

func newSchool(t *testing.T) *school {
	t.Helper()
	s := new(school)
	s.server.Store(&site)
	proxy := &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		target, _ := url.Parse(*s.server.Load()) // the server printed it
		r.SetURL(target)
		r.Out.Host = r.In.Host
	}}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" && !s.lenient.Load() {
			http.Error(w, "Blocked", http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(listener.Close)
	s.url = listener.URL
	return s
}

const loadedFallback = `performance.getEntriesByType("resource").some((e) => e.name.includes("fallback"))`

func TestARunGoesOnOverPlainHTTPAndOnAnotherServer(t *testing.T) {
	other, kill, err := startServer("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer kill()
	s := newSchool(t)
	b := newTab(t, desktop)
	b.inject(countRequests)
	b.open(s.url + "/lessons/mlp?edit=4:rate:0.1")
	b.expect("!alerted() && %s", loadedFallback)
	b.press("Play")
	b.until("step() > 8")
	b.expect("requests.open === 1")

	s.server.Store(&other) // which does not know the id
	b.until("requests.open > 1 && !alerted()")
	b.until("step() > %d", eval[int](b, "step()")+3)
	b.pause()
	fresh := visit(t, desktop, "/lessons/mlp"+eval[string](b, "location.search"))
	if fresh.numbers() != b.numbers() {
		t.Error("the run over plain HTTP differs from one on a websocket")
	}
	fresh.expect("!%s", loadedFallback)
}

func TestAPageLeavesPlainHTTPOnceAWebsocketGetsThrough(t *testing.T) {
	s := newSchool(t)
	b := newTab(t, desktop)
	b.inject(countRequests)
	b.open(s.url + "/lessons/perceptron")
	s.lenient.Store(true)
	b.press("Step")
	b.until("step() === 1 && requests.close === 1")
	sent := eval[int](b, "requests.send")
	b.press("Step")
	b.until("step() === 2 && !alerted() && requests.send === %d && requests.open === 1", sent)
}

func TestTheFallbackLoadsThoughItsFirstTryFailed(t *testing.T) {
	address, kill, err := startServer("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer kill()
	s := newSchool(t)
	s.server.Store(&address)
	s.lenient.Store(true)
	b := newTab(t, desktop)
	b.open(s.url + "/lessons/perceptron")
	b.loaded()
	s.lenient.Store(false)
	b.whole()
	kill()
	b.until(loadedFallback)
	s.server.Store(&site)
	b.press("Step")
	b.until("step() === 1 && !alerted()")
}

// A browser opens six connections to a host, so seven embeds must not each hold one.
func TestSevenSandboxedEmbedsWorkOverPlainHTTP(t *testing.T) {
	iframe := fmt.Sprintf(`<iframe sandbox="allow-scripts" width=180 height=480 src="%s/embed/perceptron?panels=update"></iframe>`, newSchool(t).url)
	b := newTab(t, desktop)
	b.inject(`
		var stepped = new Set();
		if (window === top) addEventListener("message", (e) => e.data === "stepped" && stepped.add(e.source));
		else (async () => {
			const reach = async (n) => { while (step() !== n) await frames2(); };
			await reach(0);
			$("[aria-label=Step]").click();
			await reach(1);
			if (origin === "null") top.postMessage("stepped", "*");
		})();`)
	b.do(chromedp.Navigate(host(t, strings.Repeat(iframe, 7))))
	b.until("stepped.size === 7")
}
