package tcpprobe_test

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/tcpprobe"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) { probetest.Main(m) }

func at(t *testing.T, address string) tcpprobe.Probe {
	return tcpprobe.Probe{Address: probetest.Address(t, address), Name: address}
}

func start(t *testing.T, p tcpprobe.Probe) *probetest.Wait[string] {
	return probetest.Start(t, p.Source(probetest.Patient), await.Options{})
}

func TestAServerThatStartsLate(t *testing.T) {
	t.Parallel()
	address := servers.Address(t)
	wait := start(t, at(t, address))
	refused := wait.Holds("connection refused")
	assert.Equal(t, await.Pending, refused.State)
	assert.True(t, refused.Absent)

	server := servers.TCP(t, address, servers.Silent)
	assert.Equal(t, address, wait.Passes().Result)
	server.AwaitAccepted(t, 1)
	server.AwaitIdle(t)
}

func TestANameIsResolvedOnEachAttempt(t *testing.T) {
	t.Parallel()
	server := servers.TCP(t, servers.Address(t), servers.Silent)
	wait := start(t, at(t, strings.Replace(server.Address(), "127.0.0.1", "late.example.test", 1)))
	assert.True(t, wait.Holds("the host name does not resolve").Absent)

	probetest.Resolver.Set(t, "late.example.test. 3600 A 127.0.0.2")
	wait.Holds("connection refused")

	probetest.Resolver.Set(t, "late.example.test. 3600 A 127.0.0.1")
	assert.Equal(t, server.Address(), wait.Passes().Result)
	probetest.Resolver.Set(t)
}

func TestExpectHoldsBehindAProxyWithNoBackend(t *testing.T) {
	t.Parallel()
	backend := servers.Address(t)
	proxy := servers.TCP(t, servers.Address(t), servers.Relay(backend))
	p := at(t, proxy.Address())
	p.Expect = regexp.MustCompile(`^SSH-2\.0`)
	wait := start(t, p)
	wait.Holds("the connection was closed without an answer")

	server := servers.TCP(t, backend, servers.Greet("SSH-2.0-sandbox\r\n"))
	wait.Passes()
	server.AwaitIdle(t)
}

func TestASilentServerTimesOutEachAttemptAndThenTheWait(t *testing.T) {
	t.Parallel()
	server := servers.TCP(t, servers.Address(t), servers.Silent)
	p := at(t, server.Address())
	p.Expect = regexp.MustCompile(`.*`)

	wait := probetest.Start(t, p.Source(probetest.Hasty), await.Options{})
	wait.Holds("connected, but no answer within 500ms")
	wait.Holds("connected, but no answer within 500ms")
	assert.Contains(t, wait.Interrupt(), "interrupted")

	// The attempt could go on for minutes, so only the wait's deadline can end it.
	wait = probetest.Start(t, p.Source(probetest.Patient), await.Options{Timeout: 300 * time.Millisecond})
	assert.Contains(t, wait.Fails(), "timed out after 300ms waiting for "+server.Address()+" to give the expected reply")
	server.AwaitIdle(t)
}

func TestSendAndExpect(t *testing.T) {
	t.Parallel()
	const password = "AUTH hunter2\r\n"
	for name, c := range map[string]struct {
		reply func(conn net.Conn, request string)
		want  string
	}{
		"in pieces": {func(conn net.Conn, _ string) {
			for _, piece := range []string{"+", "O", "K"} {
				_, _ = io.WriteString(conn, piece)
				time.Sleep(10 * time.Millisecond)
			}
			servers.Silent(conn)
		}, "the reply matches expect"},
		"an echo": {func(conn net.Conn, request string) {
			_, _ = io.WriteString(conn, "-ERR "+request)
		}, "the reply does not match expect"},
		"endless": {func(conn net.Conn, _ string) {
			for err := error(nil); err == nil; {
				_, err = conn.Write(make([]byte, 32<<10))
			}
		}, "the first 1 MiB of the reply does not match expect"},
	} {
		t.Run(name, func(t *testing.T) {
			server := servers.TCP(t, servers.Address(t), func(conn net.Conn) {
				if request, _ := bufio.NewReader(conn).ReadString('\n'); request == password {
					c.reply(conn, request)
				}
			})
			p := at(t, server.Address())
			p.Send, p.Expect = password, regexp.MustCompile(`\+OK`)
			source := p.Source(probetest.Patient)
			seen := probetest.Look(t, source)
			assert.Equal(t, c.want, seen.Summary)
			assert.Equal(t, name == "in pieces", seen.State == await.Ready)
			assert.NotContains(t, probetest.Text(source, seen.Finding), "hunter2")
			server.AwaitIdle(t)
		})
	}
}

func TestClosed(t *testing.T) {
	t.Parallel()
	server := servers.TCP(t, servers.Address(t), servers.Silent)
	p := at(t, server.Address())
	p.Closed = true
	wait := start(t, p)
	wait.Holds("still accepts connections")
	assert.NoError(t, server.Close())
	assert.Equal(t, "connection refused", wait.Passes().Summary)

	p.Address.Host = "misspelt.example.test"
	seen := probetest.Look(t, p.Source(probetest.Patient))
	assert.Equal(t, await.Pending, seen.State)
	assert.Contains(t, seen.Details, "only a refused connection counts as closed")
}

func TestTLS(t *testing.T) {
	t.Parallel()
	ca, stranger := servers.NewCA(t), servers.NewCA(t)
	serve := func(config *tls.Config) string {
		return servers.TCP(t, servers.Address(t), func(conn net.Conn) { servers.Silent(tls.Server(conn, config)) }).Address()
	}
	var (
		open    = serve(ca.Server("127.0.0.1"))
		named   = serve(ca.Server("db.example.test"))
		mutual  = serve(ca.MutualServer("127.0.0.1"))
		expiry  = time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)
		expired = serve(&tls.Config{Certificates: []tls.Certificate{ca.IssueUntil(expiry, "127.0.0.1").Pair}})
		plain   = servers.TCP(t, servers.Address(t), servers.Greet("220 mail.example.test ESMTP\r\n")).Address()
	)
	const passes = "completed a TLS handshake"
	for name, c := range map[string]struct {
		address string
		tls     probe.TLS
		want    string
	}{
		"private CA":         {open, probe.TLS{Roots: ca.Pool}, passes},
		"unknown CA":         {open, probe.TLS{}, "the certificate is signed by an unknown authority"},
		"unchecked":          {named, probe.TLS{Insecure: true}, passes},
		"another name":       {named, probe.TLS{Roots: ca.Pool}, "the certificate is for another name"},
		"serverName":         {named, probe.TLS{Roots: ca.Pool, ServerName: "db.example.test"}, passes},
		"expired":            {expired, probe.TLS{Roots: ca.Pool}, "the certificate is valid only from 2020-01-01T00:00:00Z to 2020-01-02T00:00:00Z"},
		"no TLS":             {plain, probe.TLS{Insecure: true}, "the server does not speak TLS"},
		"client certificate": {mutual, probe.TLS{Roots: ca.Pool, Client: new(ca.Issue("client").Pair)}, passes},
		"none presented":     {mutual, probe.TLS{Roots: ca.Pool}, "tls: certificate required"},
		"a stranger's":       {mutual, probe.TLS{Roots: ca.Pool, Client: new(stranger.Issue("client").Pair)}, "tls: unknown certificate authority"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := at(t, c.address)
			p.TLS = &c.tls
			seen := probetest.Look(t, p.Source(probetest.Patient))
			assert.Equal(t, c.want, seen.Summary)
			assert.Equal(t, c.want == passes, seen.State == await.Ready)
		})
	}
}
