package sandbox

import (
	"maps"
	"net"
	"slices"
	"sync"
)

type wireMode int

const (
	passing wireMode = iota
	refusing
	hanging
)

// faultyListener breaks connections underneath TLS, where a real network would.
type faultyListener struct {
	net.Listener
	mu      sync.Mutex
	changed *sync.Cond
	mode    wireMode
	conns   map[*faultyConn]bool
}

func newFaultyListener(inner net.Listener) *faultyListener {
	l := &faultyListener{Listener: inner, conns: map[*faultyConn]bool{}}
	l.changed = sync.NewCond(&l.mu)
	return l
}

func (l *faultyListener) Accept() (net.Conn, error) {
	for {
		inner, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		conn := &faultyConn{Conn: inner, listener: l}
		l.mu.Lock()
		l.conns[conn] = true
		mode := l.mode
		l.mu.Unlock()
		if mode != refusing {
			return conn, nil
		}
		conn.end(true)
	}
}

func (l *faultyListener) setMode(mode wireMode) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.mode = mode
	l.changed.Broadcast()
}

func (l *faultyListener) open() []*faultyConn {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.conns))
}

func (l *faultyListener) closeAll(reset bool) {
	for _, conn := range l.open() {
		conn.end(reset)
	}
}

type faultyConn struct {
	net.Conn
	listener *faultyListener
}

func (c *faultyConn) Write(data []byte) (int, error) {
	l := c.listener
	l.mu.Lock()
	for l.mode == hanging && l.conns[c] {
		l.changed.Wait()
	}
	l.mu.Unlock()
	return c.Conn.Write(data)
}

func (c *faultyConn) Close() error {
	err := c.Conn.Close()
	l := c.listener
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.conns, c)
	l.changed.Broadcast()
	return err
}

// end ignores errors, which only say that the connection was closed already.
func (c *faultyConn) end(reset bool) {
	if tcp, ok := c.Conn.(*net.TCPConn); ok && reset {
		_ = tcp.SetLinger(0)
	}
	_ = c.Close()
}
