package sandbox

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Request is one request that reached a Proxy.
type Request struct {
	Method string
	URL    url.URL
}

// IsWatch reports whether the request opens a watch.
func (r Request) IsWatch() bool { return r.URL.Query().Get("watch") == "true" }

func (r Request) String() string { return r.Method + " " + r.URL.RequestURI() }

// Proxy stands between a client and the API server. It records requests and can misbehave on demand.
// Credentials, watches and upgrades pass through.
type Proxy struct {
	// Access is the admin's, by way of the proxy. For another user, copy its Server to theirs.
	Access

	server   *httptest.Server
	wire     *faultyListener
	upstream *http.Transport

	mu        sync.Mutex
	requests  []Request
	intercept func(http.ResponseWriter, *http.Request) bool
}

// StartProxy starts a proxy, which runs until Stop.
func (c *Cluster) StartProxy() (*Proxy, error) {
	target, err := url.Parse(c.Admin.Server)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(c.cert)
	// A custom TLS configuration keeps the transport on HTTP/1.1, which upgrades need.
	p := &Proxy{Access: c.Admin, upstream: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: 64}}
	forward := &httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport:     p.upstream,
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0),
	}
	p.server, err = c.newTLSServer(func(w http.ResponseWriter, r *http.Request) {
		if intercept := p.record(r); intercept == nil || !intercept(w, r) {
			forward.ServeHTTP(w, r)
		}
	})
	if err != nil {
		return nil, err
	}
	p.wire = newFaultyListener(p.server.Listener)
	p.server.Listener = p.wire
	p.server.EnableHTTP2 = true
	p.server.TLS.NextProtos = []string{"h2", "http/1.1"}
	p.server.StartTLS()
	p.Server = p.server.URL
	return p, nil
}

// Requests returns every request so far, oldest first.
func (p *Proxy) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Intercept shows each later request to handle, which returns true if it has answered. Nil undoes this.
func (p *Proxy) Intercept(handle func(http.ResponseWriter, *http.Request) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.intercept = handle
}

// Connections counts the open client connections.
func (p *Proxy) Connections() int { return len(p.wire.open()) }

// Cut closes every open connection.
func (p *Proxy) Cut() { p.wire.closeAll(false) }

// Reset ends every open connection with a TCP reset.
func (p *Proxy) Reset() { p.wire.closeAll(true) }

// Refuse resets every connection, open or new, until Resume.
func (p *Proxy) Refuse() {
	p.wire.setMode(refusing)
	p.Reset()
}

// Hang holds back every byte to clients, on open and new connections, until Resume.
func (p *Proxy) Hang() { p.wire.setMode(hanging) }

// Resume undoes Refuse and Hang.
func (p *Proxy) Resume() { p.wire.setMode(passing) }

// Stop closes the proxy and its connections.
func (p *Proxy) Stop() {
	p.Refuse()
	p.server.Close()
	p.upstream.CloseIdleConnections()
}

func (p *Proxy) record(r *http.Request) func(http.ResponseWriter, *http.Request) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = append(p.requests, Request{Method: r.Method, URL: *r.URL})
	return p.intercept
}

// newTLSServer returns an unstarted loopback server with the API server's certificate.
func (c *Cluster) newTLSServer(handler http.HandlerFunc) (*httptest.Server, error) {
	pair, err := tls.X509KeyPair(c.cert, c.key)
	if err != nil {
		return nil, err
	}
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // Broken connections are routine here.
	return server, nil
}

// SilenceWatches is for Intercept. It accepts the watches whose field selector holds the text, and
// sends them no event.
func SilenceWatches(selector string) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, r *http.Request) bool {
		query := r.URL.Query()
		if !query.Has("watch") || !strings.Contains(query.Get("fieldSelector"), selector) {
			return false
		}
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
		return true
	}
}
