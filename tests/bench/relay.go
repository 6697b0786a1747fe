package main

import (
	"net"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

// lagToServer compares a kind of wait with a command of wait4x, from the moment that a relay to the backend opens.
func (b *bench) lagToServer(product, backend, kind, command string, urlOf func(address string) string) []row {
	measure := func(line string, start func(url string) *process) func(int) time.Duration {
		return func(sample int) time.Duration {
			address := sandbox.Loopback(must(sandbox.FreePort()))
			var listener net.Listener
			took := lag(start(urlOf(address)), line, 2*time.Second, 2*time.Second, sample, func() {
				listener = must(net.Listen("tcp", address))
				go relayFrom(listener, backend)
			})
			check(listener.Close())
			return took
		}
	}
	ours, peer := medians(lagSamples,
		measure(done, func(url string) *process { return b.upToFirstLook(kind, "url: '"+url+"'", "refused") }),
		measure("passed", func(url string) *process {
			return b.peer("WAIT4X="+must(sandbox.Find("wait4x")), "sh", "-c", `"$WAIT4X" --quiet "$0" "$1" && echo passed`, command, url)
		}))
	return []row{{work: "lag, " + product + " can be reached 2 to 4 s in", unit: "ms", ours: ours, peer: peer, peerName: "wait4x", maxRatio: 1.0 / 4}}
}

func relayFrom(listener net.Listener, backend string) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer conn.Close()
			servers.Relay(backend)(conn)
		}()
	}
}
