package probe_test

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) { probetest.Main(m) }

func TestDefaults(t *testing.T) {
	source := probe.Source[int]("", probe.Options{}, nil)
	assert.Equal(t, "5s 100ms", fmt.Sprint(source.AttemptTimeout, source.MinPause))
}

func TestAnAttemptClosesWhatItsClientLeftOpen(t *testing.T) {
	server := servers.TCP(t, servers.Address(t), servers.Silent)
	var (
		conn net.Conn
		over *probe.Attempt
	)
	probetest.Look(t, probe.Source("", probetest.Patient, func(ctx context.Context, attempt *probe.Attempt) (any, await.Finding) {
		var err error
		conn, err = attempt.Dial(ctx, "tcp", server.Address())
		require.NoError(t, err)
		over = attempt
		return nil, await.Finding{}
	}))
	_, err := conn.Write([]byte("x"))
	require.ErrorIs(t, err, net.ErrClosed)
	_, err = over.Dial(t.Context(), "tcp", server.Address())
	require.Error(t, err, "a client's background goroutine cannot connect afterwards")
}

func TestAddresses(t *testing.T) {
	const invalid = ""
	for text, want := range map[string]string{
		"DB.Example.com:05432": "db.example.com:5432",
		"my_db.:1":             "my_db.:1",
		"bücher.example":       "xn--bcher-kva.example:",
		"[2001:db8::1]":        "[2001:db8::1]:",
		"2001:db8::1":          "[2001:db8::1]:",
		"[fe80::1%eth0]:22":    "[fe80::1%eth0]:22",
		":80":                  invalid,
		"db:":                  invalid,
		"db:0":                 invalid,
		"db:65536":             invalid,
		"db:http":              invalid,
		"db 5432":              invalid,
		"db\xff:1":             invalid,
		"a..b:1":               invalid,
		"tcp://db:5432":        invalid,
		"ann:canary@db:5432":   invalid,
		"db:5432/app":          invalid,
	} {
		address, err := probe.ParseHost(text)
		if want == invalid {
			assert.ErrorContains(t, err, "such as", text)
			assert.NotContains(t, fmt.Sprint(err), "canary")
			continue
		}
		assert.Equal(t, want, address.String())
		_, err = probe.ParseAddress(text)
		assert.Equal(t, strings.HasSuffix(want, ":"), err != nil, "only ParseAddress needs a port: %s", text)
	}
}

func TestEveryAddressReadsBack(t *testing.T) {
	ips := rapid.Map(rapid.OneOf(rapid.SliceOfN(rapid.Byte(), 4, 4), rapid.SliceOfN(rapid.Byte(), 16, 16)), func(bytes []byte) string {
		ip, _ := netip.AddrFromSlice(bytes)
		return ip.String()
	})
	hosts := rapid.OneOf(ips, rapid.StringMatching(`[a-w0-9_][a-w0-9-]{0,20}(\.[a-w0-9]{1,10}){0,3}`))
	rapid.Check(t, func(t *rapid.T) {
		want := probe.Address{Host: hosts.Draw(t, "host"), Port: fmt.Sprint(rapid.IntRange(1, 65535).Draw(t, "port"))}
		got, err := probe.ParseAddress(want.String())
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func FuzzParseHost(f *testing.F) {
	for _, seed := range []string{"db:5432", "[::1%lo]:1", "bücher.example.", "[x]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := probe.ParseHost(text); err == nil {
			require.Regexp(t, `^[\w.:%-]+$`, address.Host)
		}
	})
}
