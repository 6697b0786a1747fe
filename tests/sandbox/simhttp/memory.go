package simhttp

import (
	"context"
	"net"
	"net/http"
	"sync"
)

// InMemory serves over pipes, which lets testing/synctest run a real client on virtual time.
func InMemory(handler Handler) *Server {
	listener := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
	return serve(listener, &http.Transport{DialContext: listener.dial}, handler)
}

type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *pipeListener) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-l.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

// Addr is on loopback, so that a client with the wrong transport still stays on this machine.
func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }
