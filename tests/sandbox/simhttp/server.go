// Package simhttp is what the cloud simulators share: a server on loopback or in memory, a log
// of its requests, and faults to inject.
package simhttp

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"
)

// Request is one entry in a server's log.
type Request struct {
	At   time.Time
	Path string
	// Form holds the query and the form-encoded body.
	Form url.Values
	// Authorization is the header of that name.
	Authorization string
}

// Handler answers a request. It must act out the faults whose shape depends on the API:
// [Throttle] and [EmptyPage]. Otherwise the fault is [None].
type Handler func(w http.ResponseWriter, r *http.Request, fault Fault)

// Server serves one simulator.
type Server struct {
	// URL is the base address, without a trailing slash.
	URL string

	handler   Handler
	server    *http.Server
	transport *http.Transport

	mu      sync.Mutex
	log     []Request
	arrival chan struct{} // closed and replaced on each request
	queued  []Fault
	outage  Fault
}

// Listen serves on a free loopback port.
func Listen(handler Handler) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return serve(listener, &http.Transport{}, handler), nil
}

func serve(listener net.Listener, transport *http.Transport, handler Handler) *Server {
	s := &Server{
		URL:       "http://" + listener.Addr().String(),
		handler:   handler,
		transport: transport,
		arrival:   make(chan struct{}),
	}
	s.server = &http.Server{Handler: http.HandlerFunc(s.answer), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s
}

// Transport reaches the server. For one in memory, nothing else does.
func (s *Server) Transport() http.RoundTripper { return ownBody{s.transport} }

// Close stops the server and drops its connections.
func (s *Server) Close() {
	_ = s.server.Close()
	s.transport.CloseIdleConnections()
}

// Requests counts the requests so far, failed ones included.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.log)
}

// Log returns the requests so far.
func (s *Server) Log() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// AwaitRequests returns once n more requests have arrived.
func (s *Server) AwaitRequests(ctx context.Context, n int) error {
	wanted := s.Requests() + n
	for {
		s.mu.Lock()
		count, arrival := len(s.log), s.arrival
		s.mu.Unlock()
		if count >= wanted {
			return nil
		}
		select {
		case <-arrival:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	// The body is put back, since a signature covers it.
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	_ = r.ParseForm()
	r.Body = io.NopCloser(bytes.NewReader(body))

	s.mu.Lock()
	s.log = append(s.log, Request{time.Now(), r.URL.Path, r.Form, r.Header.Get("Authorization")})
	close(s.arrival)
	s.arrival = make(chan struct{})
	fault := s.outage
	if len(s.queued) > 0 {
		fault, s.queued = s.queued[0], s.queued[1:]
	}
	s.mu.Unlock()

	if !fault.actOut(w, r) {
		s.handler(w, r, fault)
	}
}
