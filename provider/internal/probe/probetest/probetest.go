// Package probetest is a test helper, which only _test files import: it runs probes through the
// real wait loop. It cannot live in tests/, from where internal packages are out of reach.
package probetest

import (
	"context"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

// Patience bounds what must happen soon, on however busy a machine.
const Patience = 2 * time.Minute

// Patient are the options of a probe whose attempts are not meant to time out.
var Patient = probe.Options{AttemptTimeout: Patience}

// Hasty are the options of a probe whose attempts are meant to time out, but not before they connect.
var Hasty = probe.Options{AttemptTimeout: 500 * time.Millisecond}

// Resolver stands in for the system's resolver, so that no question leaves the machine.
var Resolver *servers.DNS

// Main runs a package's tests with Resolver and no proxy. It fails if
// they leave a goroutine behind.
func Main(m *testing.M) {
	offline.Apply()
	port, err := sandbox.FreePort()
	if err == nil {
		Resolver, err = servers.StartDNS(sandbox.Loopback(port))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, Resolver.Address)
	}}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"} {
		_ = os.Unsetenv(name)
		_ = os.Unsetenv(strings.ToLower(name))
	}
	goleak.VerifyTestMain(m, goleak.IgnoreCurrent())
}

// Address parses an address that is known to be valid.
func Address(t testing.TB, text string) probe.Address {
	t.Helper()
	address, err := probe.ParseHost(text)
	require.NoError(t, err)
	return address
}

// Look makes one attempt. Its text is as the source wrote it, with nothing scrubbed.
func Look[R any](t testing.TB, source await.Source[R]) await.Observation[R] {
	ctx, cancel := context.WithTimeout(t.Context(), source.AttemptTimeout)
	defer cancel()
	return source.Observe(ctx)
}

// Text is everything that a look could put before the user.
func Text[R any](source await.Source[R], found await.Finding) string {
	return strings.Join(append([]string{source.Goal, found.Summary, found.Warning}, found.Details...), "\n")
}

// Wait is a wait that records each look, where an awaittest.Run has only the status lines.
type Wait[R any] struct {
	*awaittest.Run[R]
	t testing.TB

	mu    sync.Mutex
	looks []await.Finding
}

// Start starts a wait.
func Start[R any](t testing.TB, source await.Source[R], options await.Options) *Wait[R] {
	w := &Wait[R]{t: t}
	observe := source.Observe
	source.Observe = func(ctx context.Context) await.Observation[R] {
		seen := observe(ctx)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.looks = append(w.looks, seen.Finding)
		return seen
	}
	w.Run = awaittest.Start(t, options, func(context.Context) await.Source[R] { return source })
	return w
}

// Looks returns what was found so far.
func (w *Wait[R]) Looks() []await.Finding {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.looks)
}

// Holds waits for a further look that is not ready and has this text in its summary, and fails
// the test if the wait ends first.
func (w *Wait[R]) Holds(text string) await.Finding {
	w.t.Helper()
	for next := len(w.Looks()); ; {
		require.False(w.t, w.Ended(), "the wait ended with no look that says %q: %v", text, w.Looks())
		time.Sleep(10 * time.Millisecond)
		for looks := w.Looks(); next < len(looks); next++ {
			if look := looks[next]; look.State != await.Ready && strings.Contains(look.Summary, text) {
				return look
			}
		}
	}
}

// Fails waits for the end of a wait that must fail, and returns its message.
func (w *Wait[R]) Fails() string {
	w.t.Helper()
	failure := w.Run.Fails()
	return failure.Error()
}

// Interrupt does what Ctrl-C does, and returns the wait's message.
func (w *Wait[R]) Interrupt() string {
	w.t.Helper()
	w.Cancel()
	return w.Fails()
}
