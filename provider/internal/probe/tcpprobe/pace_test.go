package tcpprobe_test

import (
	"context"
	"net"
	"regexp"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/tcpprobe"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

// inMemory is a server without sockets, so that a wait of ten minutes can run on virtual time.
type inMemory struct {
	greeting    string
	connections atomic.Int64
}

func (s *inMemory) DialContext(context.Context, string, string) (net.Conn, error) {
	s.connections.Add(1)
	client, server := net.Pipe()
	go servers.Silent(server)
	if s.greeting != "" {
		go func() { _, _ = server.Write([]byte(s.greeting)) }()
	}
	return client, nil
}

func TestADefaultWaitStaysUnderMySQLsCountOfConnectErrors(t *testing.T) {
	const greeting = "J\x00\x00\x00\n9.6.0\x00"
	for name, c := range map[string]struct {
		probe     tcpprobe.Probe
		stableFor time.Duration
	}{
		"stableFor":       {stableFor: 9*time.Minute + 59*time.Second},
		"closed":          {probe: tcpprobe.Probe{Closed: true}},
		"a wrong expect":  {probe: tcpprobe.Probe{Expect: regexp.MustCompile("MariaDB")}},
		"a right expect":  {probe: tcpprobe.Probe{Expect: regexp.MustCompile("9.6")}, stableFor: 9 * time.Minute},
		"TLS from byte 1": {probe: tcpprobe.Probe{TLS: &probe.TLS{Insecure: true}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := &inMemory{greeting: greeting}
			options := await.Options{Timeout: 10 * time.Minute, StableFor: c.stableFor}
			outcome, err := await.Until(t.Context(), c.probe.Source(probe.Options{Route: server}), options)
			assert.Equal(t, c.stableFor > 0, err == nil, name)
			assert.Equal(t, c.stableFor, outcome.Waited, "the slower pace delays no pass")
			assert.Less(t, server.connections.Load(), int64(100), name)
		})
	}
}

func TestThePaceIsKeptForASilentServerAndForPollInterval(t *testing.T) {
	for greeting, interval := range map[string]time.Duration{"": 0, "hello": 100 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			server := &inMemory{greeting: greeting}
			options := await.Options{Timeout: time.Minute, StableFor: 30 * time.Second, PollInterval: interval}
			_, err := await.Until(t.Context(), tcpprobe.Probe{}.Source(probe.Options{Route: server}), options)
			assert.NoError(t, err)
			assert.Greater(t, server.connections.Load(), int64(100))
		})
	}
}
