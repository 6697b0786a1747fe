package soak

import (
	"fmt"
	"time"

	"go.uber.org/goleak"
)

// gauge counts what the provider holds open at one server.
type gauge struct {
	name string
	open func() int
	// pool is how many connections a shared client may keep for later waits.
	pool int
}

// leakedConnections must run while the servers are up, since their end would close any leak.
func leakedConnections(gauges []gauge, within time.Duration) []violation {
	return lasting(within, func() (leaks []violation) {
		for _, g := range gauges {
			if open := g.open(); open > g.pool {
				leaks = append(leaks, violation{closesConnections, fmt.Sprintf("%s: %d open, and %d allowed", g.name, open, g.pool)})
			}
		}
		return leaks
	})
}

// kubeletHandler is the server's end of a port-forward. The library that the simulated kubelet uses
// strands its goroutines when a connection breaks while the streams are being opened.
const kubeletHandler = "k8s.io/cri-streaming/pkg/streaming/portforward.(*httpStreamHandler)"

func leakedGoroutines(before goleak.Option, within time.Duration) []violation {
	ignored := []goleak.Option{
		before,
		goleak.IgnoreAnyFunction(kubeletHandler + ".monitorStreamPair"),
		goleak.IgnoreAnyFunction(kubeletHandler + ".portForward"),
	}
	if !*full {
		// At the client's end, the library gives up on such streams after 30 s. The full run waits for that.
		ignored = append(ignored, goleak.IgnoreAnyFunction("k8s.io/streaming/pkg/httpstream/spdy.(*connection).CreateStream"))
	}
	return lasting(within, func() []violation {
		if err := goleak.Find(ignored...); err != nil {
			return []violation{{endsGoroutines, err.Error()}}
		}
		return nil
	})
}

// lasting returns the violations that do not clear up in time.
func lasting(within time.Duration, find func() []violation) []violation {
	for deadline := time.Now().Add(within); ; time.Sleep(50 * time.Millisecond) {
		if found := find(); len(found) == 0 || time.Now().After(deadline) {
			return found
		}
	}
}
