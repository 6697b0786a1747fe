package soak

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// gate is the network in front of a server. It counts connections, and can damage the replies.
type gate struct {
	address string
	backend string
	open    atomic.Int64

	mu     sync.Mutex
	mended *sync.Cond
	damage damage
}

type damage string

const (
	intact   damage = ""
	resets   damage = "resets"
	delays   damage = hanging
	scramble damage = "garbage"
)

// addGate returns an address that leads to the backend, and at which faults strike.
func (w *world) addGate(t *testing.T, name, backend string, pool int) string {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	g := &gate{address: listener.Addr().String(), backend: backend}
	g.mended = sync.NewCond(&g.mu)
	go g.serve(listener)

	network := hazard{name: "the network to " + name, mend: always(func() { g.set(intact) })}
	for _, d := range []damage{resets, delays, scramble} {
		network.faults = append(network.faults, fault{string(d), func() { g.set(d) }})
	}
	w.hazards = append(w.hazards, network)
	w.gauges = append(w.gauges, gauge{"connections to " + name, func() int { return int(g.open.Load()) }, pool})
	return g.address
}

func (g *gate) set(d damage) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.damage = d
	g.mended.Broadcast()
}

// current sits out any delay.
func (g *gate) current() damage {
	g.mu.Lock()
	defer g.mu.Unlock()
	for g.damage == delays {
		g.mended.Wait()
	}
	return g.damage
}

func (g *gate) serve(listener *net.TCPListener) {
	for {
		client, err := listener.AcceptTCP()
		if err != nil {
			return
		}
		g.open.Add(1)
		go func() {
			defer g.open.Add(-1)
			g.relay(client)
		}()
	}
}

// relay lasts until the client hangs up, even if the server did so first: that is the leak to find.
func (g *gate) relay(client *net.TCPConn) {
	defer client.Close()
	server, err := net.Dial("tcp", g.backend)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(replies{g, client}, server)
		_ = client.CloseWrite()
	}()
	_, _ = io.Copy(server, client)
	_, _ = io.Copy(io.Discard, client)
}

// replies is the way back to a client.
type replies struct {
	gate   *gate
	client *net.TCPConn
}

func (r replies) Write(data []byte) (int, error) {
	switch r.gate.current() {
	case resets:
		_ = r.client.SetLinger(0)
		_ = r.client.Close()
	case scramble:
		data = bytes.Repeat([]byte{'?'}, len(data))
	}
	return r.client.Write(data)
}
