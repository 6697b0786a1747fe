// Package authsim simulates, on one HTTPS server on loopback, the logins of Google and Microsoft,
// and an API of each of the three clouds that refuses callers until it is told otherwise.
package authsim

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

// Request is one entry in the log.
type Request struct {
	At         time.Time
	Host, Path string
	Header     http.Header
}

// Sim is a running simulator.
type Sim struct {
	// URL and Address are where it listens.
	URL, Address string
	CA           *servers.CA

	mu      sync.Mutex
	allowed bool
	outage  int
	logins  int
	log     []Request
}

// Start serves until the test ends, with a certificate for 127.0.0.1 and the names.
func Start(t testing.TB, names ...string) *Sim {
	s := &Sim{CA: servers.NewCA(t)}
	routes := http.NewServeMux()
	s.routeLogins(routes)
	routes.HandleFunc("/", s.api)
	server := httptest.NewUnstartedServer(routes)
	server.TLS, server.Config.ErrorLog = s.CA.Server(append(names, "127.0.0.1")...), log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	s.URL, s.Address = server.URL, strings.TrimPrefix(server.URL, "https://")
	return s
}

// Transport reaches the simulator whatever host a request names, and looks no name up.
func (s *Sim) Transport() *http.Transport {
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, s.Address)
	}
	return &http.Transport{DialContext: dial, DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: s.CA.Pool}}
}

// Allow enables the APIs, and grants the roles.
func (s *Sim) Allow() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.allowed = true
}

// SetLoginOutage gives every request for a token this status, until it is called with zero.
func (s *Sim) SetLoginOutage(status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outage = status
}

// Logins counts the requests for a token.
func (s *Sim) Logins() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logins
}

// Log returns the requests to the APIs.
func (s *Sim) Log() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}
