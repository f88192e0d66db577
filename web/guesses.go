package web

import (
	"context"
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hyperplane/hyperplane/internal/limits"
)

const (
	// A network that has used up its wrong codes can still open the classes that it is part of, this
	// many times a second. So one student's guessing locks out nobody, and a hall joins in seconds.
	triesPerSecond = 100
	longestQueue   = 10 * time.Second
	mostNetworks   = 100_000
)

// guesses limits the wrong codes from each network.
type guesses struct {
	mu        sync.Mutex
	byNetwork map[string]*guesser
	swept     time.Time
}

type guesser struct{ wrong, tries *rate.Limiter }

func (g *guesses) of(network string) *guesser {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.swept) > time.Minute {
		g.swept = time.Now()
		maps.DeleteFunc(g.byNetwork, func(_ string, each *guesser) bool { return each.wrong.Tokens() >= limits.WrongCodes })
	}
	if g.byNetwork[network] == nil && len(g.byNetwork) >= mostNetworks {
		network = "" // the rest share one
	}
	if g.byNetwork[network] == nil {
		g.byNetwork[network] = &guesser{rate.NewLimiter(1, limits.WrongCodes), rate.NewLimiter(triesPerSecond, triesPerSecond)}
	}
	return g.byNetwork[network]
}

func (g *guesser) exhausted() bool { return g.wrong.Tokens() < 1 }

// queue waits for a try, and reports whether one came.
func (g *guesser) queue(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, longestQueue)
	defer cancel()
	return g.tries.Wait(ctx) == nil
}

// networkOf returns where a request comes from: an IPv4 address, or the first half of an IPv6 one, since
// a device can choose the rest. Behind a proxy, which -url declares, that is the address that the proxy adds.
func (s *Server) networkOf(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http wrote it
	address := peer.Addr().Unmap()
	if s.Address != nil && (address.IsLoopback() || address.IsPrivate()) {
		chain := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if forwarded, err := netip.ParseAddr(strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])); err == nil {
			address = forwarded.Unmap()
		}
	}
	network, _ := address.Prefix(min(64, address.BitLen()))
	return network.String()
}
