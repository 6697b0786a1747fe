package portforward

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// farewell is how long Close lets the last bytes go out, such as a database client's goodbye.
const farewell = 100 * time.Millisecond

// tunnel is one connection to a pod's port. The kubelet carries it on a data stream, and reports
// on a second stream if it could not connect. It never reports that it could.
//
// Streams have no deadlines of their own, so each direction passes through a pipe.
type tunnel struct {
	net.Conn          // what the pod sent
	outbound net.Conn // what is to be sent to it

	pod     podPort
	raw     net.Conn
	session httpstream.Connection
	sent    chan struct{}
	closing sync.Once
	closed  atomic.Bool
	broken  atomic.Pointer[probe.RouteError]
}

var _ probe.Tunnel = (*tunnel)(nil)

func startTunnel(ctx context.Context, raw net.Conn, pod podPort) (net.Conn, error) {
	session, err := spdy.NewClientConnection(raw)
	if err != nil {
		return nil, lost()
	}
	// The library waits up to 30 s for a stream, whatever becomes of the context.
	var report, data httpstream.Stream
	opened := make(chan error, 1)
	go func() {
		var err error
		if report, err = openStream(session, corev1.StreamTypeError, pod.port); err == nil {
			data, err = openStream(session, corev1.StreamTypeData, pod.port)
		}
		opened <- err
	}()
	select {
	case err = <-opened:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		_ = raw.Close()
		_ = session.Close()
		return nil, lost()
	}
	t := &tunnel{pod: pod, raw: raw, session: session, sent: make(chan struct{})}
	var received, toSend net.Conn
	t.Conn, received = net.Pipe()
	t.outbound, toSend = net.Pipe()
	go t.send(toSend, data)
	go t.receive(data, report, received)
	return t, nil
}

func openStream(session httpstream.Connection, kind string, port int) (httpstream.Stream, error) {
	headers := http.Header{}
	headers.Set(corev1.StreamType, kind)
	headers.Set(corev1.PortHeader, strconv.Itoa(port))
	headers.Set(corev1.PortForwardRequestIDHeader, "0")
	return session.CreateStream(headers)
}

func (t *tunnel) send(from net.Conn, data httpstream.Stream) {
	defer close(t.sent)
	_, _ = io.Copy(data, from)
	_ = data.Close()
	// A writer must not fail before receive has learned why, so it is left to find out by reading.
	_, _ = io.Copy(io.Discard, from)
}

// receive passes on the end of the data only when it knows how the connection ended.
func (t *tunnel) receive(data, report httpstream.Stream, to net.Conn) {
	defer to.Close() //nolint:errcheck // Closing a pipe cannot fail.
	complaint := make(chan string, 1)
	go func() {
		text, _ := io.ReadAll(io.LimitReader(report, maxStatusBytes))
		complaint <- string(text)
	}()
	_, _ = io.Copy(to, data)
	text := <-complaint
	select {
	case <-t.session.CloseChan():
		if text == "" && !t.closed.Load() {
			t.broken.Store(lost())
		}
	default:
	}
	if text != "" {
		t.broken.Store(&probe.RouteError{Finding: t.describe(text)})
	}
}

// describe shortens the runtime's report, whose ids and port numbers differ on every attempt.
func (t *tunnel) describe(report string) await.Finding {
	found := await.Pending.Says("the port-forward to port %d of the pod failed", t.pod.port)
	switch lower := strings.ToLower(report); {
	case strings.Contains(lower, "refused"):
		found = await.Pending.Says("the pod refuses connections on port %d", t.pod.port)
	case strings.Contains(lower, "reset by peer"), strings.Contains(lower, "broken pipe"):
		found = await.Pending.Says("the connection was closed without an answer")
	}
	found.Details = []string{report}
	return found
}

func lost() *probe.RouteError {
	return &probe.RouteError{Finding: await.Unreachable.Says("the port-forward through the API server broke off")}
}

func (t *tunnel) Read(buffer []byte) (int, error) {
	n, err := t.Conn.Read(buffer)
	if errors.Is(err, io.EOF) {
		err = cmp.Or(t.Err(), err)
	}
	return n, err
}

func (t *tunnel) Write(buffer []byte) (int, error) { return t.outbound.Write(buffer) }

func (t *tunnel) CloseWrite() error { return t.outbound.Close() }

func (t *tunnel) Err() error {
	if broken := t.broken.Load(); broken != nil {
		return broken
	}
	return nil
}

func (t *tunnel) RemoteAddr() net.Addr { return t.pod }

func (t *tunnel) SetDeadline(at time.Time) error {
	return errors.Join(t.SetReadDeadline(at), t.SetWriteDeadline(at))
}

func (t *tunnel) SetWriteDeadline(at time.Time) error { return t.outbound.SetWriteDeadline(at) }

func (t *tunnel) Close() error {
	t.closing.Do(func() {
		t.closed.Store(true)
		_ = t.Conn.Close()
		_ = t.outbound.Close()
		select {
		case <-t.sent:
		case <-time.After(farewell):
		}
		// The socket goes first, so that resetting the streams cannot block on it.
		_ = t.raw.Close()
		_ = t.session.Close()
	})
	return nil
}
