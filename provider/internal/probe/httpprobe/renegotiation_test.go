package httpprobe_test

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/http2"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// Go's own server cannot renegotiate. OpenSSL's does when "R" is typed, and sends any other line.
func TestAClientCertificateThatIsAskedForInASecondHandshake(t *testing.T) {
	t.Parallel()
	ca, address := servers.NewCA(t), servers.Address(t)
	identity := ca.Issue("127.0.0.1")
	command := exec.Command(testenv.Tool(t, "openssl"), "s_server", "-tls1_2", "-state", "-accept", address,
		"-cert", servers.File(t, identity.CertPEM), "-key", servers.File(t, identity.KeyPEM), "-CAfile", servers.File(t, ca.CertPEM))
	keyboard, err := command.StdinPipe()
	require.NoError(t, err)
	server := testenv.Start(t, command)
	typeAfter := func(output, line string) {
		printed := regexp.MustCompile(output)
		require.Eventually(t, func() bool { return printed.MatchString(server.Output()) }, probetest.Patience, 10*time.Millisecond)
		_, err := io.WriteString(keyboard, line)
		require.NoError(t, err)
	}

	p := get(t, "https://"+address)
	p.TLS = probe.TLS{Roots: ca.Pool, Client: new(ca.Issue("late-client").Pair)}
	wait := probetest.Start(t, p.Source(probetest.Patient), await.Options{})
	typeAfter("GET / HTTP", "R\n")
	typeAfter("(?s)read client certificate.*write finished", "HTTP/1.1 204 No Content\r\n\r\n")
	assert.Equal(t, 204, wait.Passes().Result.Status)
	assert.Contains(t, server.Output(), "read certificate verify", "the client proved that it has the key")
}

func TestAServerThatOffersHTTP2AndThenRequiresHTTP1(t *testing.T) {
	t.Parallel()
	ca := servers.NewCA(t)
	config := ca.Server("127.0.0.1")
	config.NextProtos = []string{"h2", "http/1.1"}
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }),
		TLSNextProto: map[string]func(*http.Server, *tls.Conn, http.Handler){
			"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) { requireHTTP1(conn) },
		},
	}
	listener := servers.Listen(t, servers.Address(t))
	go func() { _ = server.Serve(tls.NewListener(listener, config)) }()
	t.Cleanup(func() { _ = server.Close() })

	p := get(t, "https://"+listener.Address())
	p.TLS.Roots, p.Method, p.Body, p.BodyMatches = ca.Pool, http.MethodPost, "echo", regexp.MustCompile("^echo$")
	assert.Equal(t, "200 OK", look(t, p).Summary)
}

func requireHTTP1(conn net.Conn) {
	_, _ = io.ReadFull(conn, make([]byte, len(http2.ClientPreface)))
	framer := http2.NewFramer(conn, conn)
	for err := framer.WriteSettings(); err == nil; {
		var frame http2.Frame
		if frame, err = framer.ReadFrame(); err == nil && frame.Header().Type == http2.FrameHeaders {
			err = framer.WriteRSTStream(frame.Header().StreamID, http2.ErrCodeHTTP11Required)
		}
	}
}
