package tcpprobe

import (
	"net"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// listenEvery is how often a look that needs no reply waits to see if there is one. Most waits
// end on their first connection, which must not be held up.
const listenEvery = 10

// pace slows a wait down once the server answers, since each look then cuts off a handshake.
type pace struct {
	// answered is about the present look.
	answered bool

	connections int
	greets      bool
	backoff     probe.Backoff
}

// accepted notes a connection from which the probe itself reads nothing.
func (p *pace) accepted(conn net.Conn, attempt *probe.Attempt) {
	if p.connections++; !p.greets && p.connections%listenEvery == 0 {
		p.greets, _ = listen(conn, min(minSettle, attempt.Limit()/4))
	}
	p.answered = p.greets
}

// pause ends a look.
func (p *pace) pause() time.Duration {
	if !p.answered {
		return 0
	}
	p.answered = false
	return p.backoff.Next()
}
