package amqpprobe

import (
	"crypto/tls"
	"net"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) { probetest.Main(m) }

func probeOf(t *testing.T, server *servers.Listener) Probe {
	broker := Broker{Address: probetest.Address(t, server.Address()), VirtualHost: "canary", User: "canary", Password: "canary"}
	return Probe{Broker: broker, Queue: "orders", MinConsumers: 2}
}

func TestOneLook(t *testing.T) {
	t.Parallel()
	const passes = "the queue exists and has 2 consumers"
	for _, c := range []struct {
		want  string
		serve func(net.Conn)
	}{
		{passes, handshake.then(queueOK(2), closeOK).play},
		{passes, handshake.then(queueOK(2)).play},
		{"the queue has 1 of 2 consumers", handshake.then(queueOK(1), closeOK).play},
		{"the queue does not exist", handshake.then(closeChannel(404, "NOT_FOUND - no queue 'orders' in vhost 'canary'")).play},
		{"the queue is unavailable", handshake.then(closeChannel(404, "NOT_FOUND - home node 'canary' is down or inaccessible")).play},
		{"its consumers cannot be counted", handshake.then(closeChannel(405, "RESOURCE_LOCKED - canary")).play},
		{"no permission on the queue", handshake.then(closeChannel(403, "ACCESS_REFUSED - canary")).play},
		{"reply code 541", handshake.then(closeConnection(541, "canary")).play},
		{"as it does when it shuts down", handshake.then(closeConnection(320, "CONNECTION_FORCED - canary")).play},
		{"closed without an answer", handshake.play},
		{"closed without an answer", handshake[:4].play},
		{"limit of connections or channels", handshake[:4].then(closeConnection(530, "user 'canary' has reached the maximum allowed")).play},
		{"closed without an answer", handshake[:3].play},
		{"the virtual host is down", handshake[:3].then(closeConnection(541, "vhost 'canary' is down")).play},
		{"limit of connections or channels", handshake[:3].then(closeConnection(530, "'canary': connection limit (1) is reached")).play},
		{"the login was refused", script{start, closeConnection(403, "canary")}.play},
		{"closed during the login", script{start}.play},
		{"no login mechanism that fits", script{method(0, 10, 10, []byte{0, 9}, long(""), long("GSSAPI"), long("en_US"))}.play},
		{"not in AMQP 0-9-1", script{tune}.play},
		{"not in AMQP 0-9-1", script{[]byte("AMQP\x00\x01\x00\x00")}.play},
		{"not in AMQP 0-9-1", script{[]byte("HTTP/1.1 400 canary\r\n\r\n")}.play},
		{"closed without an answer", script{}.play},
	} {
		server := servers.TCP(t, servers.Address(t), c.serve)
		source := probeOf(t, server).Source(probetest.Patient)
		seen := probetest.Look(t, source)
		assert.Contains(t, seen.Summary, c.want)
		assert.Equal(t, c.want == passes, seen.State == await.Ready, c.want)
		if c.want == passes {
			assert.Equal(t, "4.0.1", seen.Result)
		}
		assert.NotContains(t, probetest.Text(source, seen.Finding), "canary")
		server.AwaitIdle(t)
	}
}

// Under TLS 1.3 the refusal arrives after the handshake, so only the library's reader sees it.
func TestAMissingClientCertificateIsNamed(t *testing.T) {
	t.Parallel()
	ca := servers.NewCA(t)
	config := ca.MutualServer("127.0.0.1")
	p := probeOf(t, servers.TCP(t, servers.Address(t), func(conn net.Conn) {
		_ = tls.Server(conn, config).Handshake()
		servers.Silent(conn)
	}))
	p.TLS = &probe.TLS{Roots: ca.Pool}
	assert.Contains(t, probetest.Look(t, p.Source(probetest.Patient)).Summary, "certificate")
}

func TestABrokerThatFallsSilentAtAnyStep(t *testing.T) {
	t.Parallel()
	for steps := range len(handshake) + 1 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			server := servers.TCP(t, servers.Address(t), func(conn net.Conn) {
				handshake[:steps].play(conn)
				servers.Silent(conn)
			})
			wait := probetest.Start(t, probeOf(t, server).Source(probetest.Hasty), await.Options{})
			wait.Holds("connected, but no answer within 500ms")
			wait.Interrupt()
			server.AwaitIdle(t)
		})
	}
}
