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

// streams are one connection to a pod's port. The kubelet carries it on the data stream, and
// writes to the other if it could not connect. It never reports that it could.
type streams struct{ data, report httpstream.Stream }

// complaint returns what the kubelet reports, once it has ended that stream.
func (s streams) complaint() string {
	text, _ := io.ReadAll(io.LimitReader(s.report, maxStatusBytes))
	return string(text)
}

// tunnel is a session with the kubelet, and the first connection in it.
type tunnel struct {
	// Conn is one end of a pipe, since streams have no deadlines of their own.
	net.Conn

	pod     podPort
	raw     net.Conn
	session httpstream.Connection
	// lifetime ends when the tunnel is closed.
	lifetime context.Context
	end      context.CancelFunc
	sent     chan struct{}
	closing  sync.Once
	requests atomic.Int32
	broken   atomic.Pointer[probe.RouteError]
}

var _ probe.Tunnel = (*tunnel)(nil)

func startTunnel(ctx context.Context, raw net.Conn, pod podPort) (net.Conn, error) {
	session, err := spdy.NewClientConnection(raw)
	if err != nil {
		return nil, lost()
	}
	t := &tunnel{pod: pod, raw: raw, session: session, sent: make(chan struct{})}
	first, err := t.connect(ctx)
	if err != nil {
		t.hangUp()
		return nil, err
	}
	t.lifetime, t.end = context.WithCancel(context.Background())
	var far net.Conn
	t.Conn, far = net.Pipe()
	go func() {
		defer await.Recover(t.crash)
		_, _ = io.Copy(first.data, far)
		close(t.sent)
		// A writer is not failed before the reason is known, which the other goroutine finds out.
		_, _ = io.Copy(io.Discard, far)
	}()
	go func() {
		defer func() { _ = far.Close() }()
		defer await.Recover(t.crash)
		t.broken.CompareAndSwap(nil, t.receive(first, far))
	}()
	return t, nil
}

// crash ends the session after a panic in one of its goroutines, so that no reader is left waiting.
func (t *tunnel) crash(found await.Finding) {
	t.broken.Store(&probe.RouteError{Finding: found})
	t.hangUp()
}

// connect has a goroutine because the library waits up to 30 s for a stream, and takes no context.
func (t *tunnel) connect(ctx context.Context) (streams, error) {
	request := strconv.Itoa(int(t.requests.Add(1)))
	open := func(kind string) (httpstream.Stream, error) {
		headers := http.Header{}
		headers.Set(corev1.StreamType, kind)
		headers.Set(corev1.PortHeader, strconv.Itoa(t.pod.port))
		headers.Set(corev1.PortForwardRequestIDHeader, request)
		return t.session.CreateStream(headers)
	}
	var pair streams
	var complaint string
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		defer await.Recover(t.crash)
		var err error
		if pair.report, err = open(corev1.StreamTypeError); err != nil {
			return
		}
		// A kubelet that cannot connect may reset the data stream before it has acknowledged it.
		if pair.data, err = open(corev1.StreamTypeData); err != nil {
			complaint = pair.complaint()
		}
	}()
	select {
	case <-opened:
		if pair.data != nil {
			return pair, nil
		}
		if complaint != "" {
			return streams{}, &probe.RouteError{Finding: t.describe(complaint)}
		}
	case <-ctx.Done():
	}
	return streams{}, cmp.Or[error](t.Err(), lost())
}

// receive copies what the pod sends, and returns nil if the connection then ended in good order.
func (t *tunnel) receive(from streams, to io.Writer) *probe.RouteError {
	complaint := make(chan string, 1)
	go func() {
		defer close(complaint)
		defer await.Recover(t.crash)
		complaint <- from.complaint()
	}()
	_, _ = io.Copy(to, from.data)
	if text := <-complaint; text != "" {
		return &probe.RouteError{Finding: t.describe(text)}
	}
	// A session that breaks off ends its streams just as a clean close does.
	select {
	case <-t.session.CloseChan():
		if t.lifetime.Err() == nil {
			return lost()
		}
	default:
	}
	return nil
}

// Confirm opens a second connection and hangs up at once. If that one ends with no complaint, the
// port accepted it.
func (t *tunnel) Confirm() error {
	second, err := t.connect(t.lifetime)
	if err != nil {
		return err
	}
	_ = second.data.Close()
	if broken := t.receive(second, io.Discard); broken != nil {
		return broken
	}
	return t.lifetime.Err()
}

// describe shortens the runtime's report, whose ids and port numbers differ on every attempt.
func (t *tunnel) describe(report string) await.Finding {
	found := await.Pending.Says("the port-forward to port %d of the pod failed", t.pod.port)
	switch lower := strings.ToLower(report); {
	case strings.Contains(lower, "refused"):
		found = await.Pending.Says("the pod refuses connections on port %d", t.pod.port)
	case strings.Contains(lower, "reset by peer"), strings.Contains(lower, "broken pipe"):
		found = probe.Describe(io.EOF)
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

func (t *tunnel) Err() error {
	if broken := t.broken.Load(); broken != nil {
		return broken
	}
	return nil
}

func (t *tunnel) RemoteAddr() net.Addr { return t.pod }

func (t *tunnel) Close() error {
	t.closing.Do(func() {
		t.end()
		_ = t.Conn.Close()
		select {
		case <-t.sent:
		case <-time.After(farewell):
		}
		t.hangUp()
	})
	return nil
}

// hangUp closes the socket first, so that resetting the streams cannot block on it.
func (t *tunnel) hangUp() {
	_ = t.raw.Close()
	_ = t.session.Close()
}
