package dnsprobe_test

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/miekg/dns"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/dnsprobe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) { probetest.Main(m) }

func question(t *testing.T, recordType, name string, expect ...string) dnsprobe.Probe {
	t.Helper()
	p := dnsprobe.Probe{Type: recordType}
	var err error
	p.Name, err = dnsprobe.ParseName(name)
	require.NoError(t, err)
	for _, text := range expect {
		record, err := dnsprobe.ParseRecord(recordType, text)
		require.NoError(t, err)
		p.Expect = append(p.Expect, record)
	}
	return p
}

// askNew starts a nameserver and adds it to the probe.
func askNew(t *testing.T, p *dnsprobe.Probe, records ...string) *servers.DNS {
	server := servers.NewDNS(t, servers.Address(t), records...)
	p.Nameservers = append(p.Nameservers, probetest.Address(t, server.Address))
	return server
}

// loopback sends whatever is meant for the machine's own nameservers to the stand-in.
type loopback struct{}

func (loopback) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasSuffix(address, ":53") {
		address = probetest.Resolver.Address
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

var options = probe.Options{AttemptTimeout: probetest.Patience, Route: loopback{}}

func start(t *testing.T, p dnsprobe.Probe) *probetest.Wait[[]string] {
	return probetest.Start(t, p.Source(options), await.Options{})
}

func look(t *testing.T, p dnsprobe.Probe) await.Observation[[]string] {
	return probetest.Look(t, p.Source(options))
}

func TestTwoServersGetTheRecordAtDifferentTimes(t *testing.T) {
	t.Parallel()
	const old, current = "app.example.test. A 203.0.113.1", "app.example.test. A 203.0.113.7"
	p := question(t, "A", "app.example.test", "203.0.113.7")
	first, second := askNew(t, &p), askNew(t, &p)
	wait := start(t, p)
	assert.True(t, wait.Holds("0 of 2 nameservers have the record").Absent)

	second.Set(t, old)
	first.Set(t, current, "app.example.test. A 203.0.113.8")
	wait.Holds("1 of 2")
	found := wait.Holds("1 of 2 nameservers have the record")
	assert.Equal(t, []string{first.Address + " has 203.0.113.7, 203.0.113.8", second.Address + " has 203.0.113.1"}, found.Details)

	second.Set(t, current)
	assert.Equal(t, []string{"203.0.113.7"}, wait.Passes().Result)
}

func TestWithoutExpectTheServersMustAgree(t *testing.T) {
	t.Parallel()
	p := question(t, "A", "app.example.test")
	askNew(t, &p, "app.example.test. A 203.0.113.8", "app.example.test. A 203.0.113.7")
	behind := askNew(t, &p, "app.example.test. A 203.0.113.7")
	wait := start(t, p)
	wait.Holds("the nameservers give different records")
	behind.Add(t, "app.example.test. A 203.0.113.8")
	assert.Equal(t, []string{"203.0.113.7", "203.0.113.8"}, wait.Passes().Result)
}

func TestTheSystemResolverAndAnOldValue(t *testing.T) {
	probetest.Resolver.Set(t)
	wait := start(t, question(t, "A", "moved.example.test", "203.0.113.7", "203.0.113.8"))
	assert.True(t, wait.Holds("the system resolver has no A record").Absent)
	probetest.Resolver.Set(t, "moved.example.test. A 203.0.113.1")
	wait.Holds("the system resolver has 203.0.113.1")
	probetest.Resolver.Set(t, "moved.example.test. A 203.0.113.7")
	wait.Holds("the system resolver has 203.0.113.7")
	probetest.Resolver.Add(t, "moved.example.test. A 203.0.113.8")
	wait.Passes()
}

func TestEveryTypeReadsTheSameFromEitherKindOfResolver(t *testing.T) {
	long := strings.Repeat("k", 250)
	zone := []string{
		"all.test. A 203.0.113.7", "all.test. AAAA 2001:db8::7", "all.test. MX 10 Mail.all.test.", "all.test. NS ns1.all.test.",
		`all.test. TXT "v=spf1 " "-all"`, `all.test. TXT "say \"hi\"; caf\195\169 \\o/"`,
		"www.all.test. CNAME edge.all.test.", "edge.all.test. CNAME all.test.", "_web._tcp.all.test. SRV 10 5 443 all.test.",
		"*.apps.test. A 203.0.113.9", "xn--bcher-kva.test. A 203.0.113.10", "v4.test. A 203.0.113.11",
		"big.test. TXT " + strings.Repeat(fmt.Sprintf("%q ", long), 12),
	}
	probetest.Resolver.Set(t, zone...)
	for _, c := range []struct {
		recordType, name, expect string
		want                     []string
	}{
		{"A", "ALL.test.", "203.0.113.7", []string{"203.0.113.7"}},
		{"A", "www.all.test", "203.0.113.7", []string{"203.0.113.7"}},
		{"A", "*.apps.test", "203.0.113.9", []string{"203.0.113.9"}},
		{"A", "bücher.test", "203.0.113.10", []string{"203.0.113.10"}},
		{"AAAA", "all.test", "2001:DB8:0::7", []string{"2001:db8::7"}},
		{"AAAA", "v4.test", "", nil},
		{"CNAME", "www.all.test", "Edge.all.test.", []string{"edge.all.test"}},
		{"CNAME", "all.test", "", nil},
		{"MX", "all.test", "10  mail.all.test.", []string{"10 mail.all.test"}},
		{"MX", "all.test", "mail.all.test", []string{"10 mail.all.test"}},
		{"MX", "all.test", "20 mail.all.test", nil},
		{"NS", "all.test", "ns1.all.test", []string{"ns1.all.test"}},
		{"SRV", "_web._tcp.all.test", "10 5 443 all.test", []string{"10 5 443 all.test"}},
		{"TXT", "all.test", `"v=spf1" " -all"`, []string{`say "hi"; café \o/`, "v=spf1 -all"}},
		{"TXT", "all.test", "-all", nil},
		{"TXT", "all.test", "V=SPF1 -ALL", nil},
		{"TXT", "big.test", strings.Repeat(long, 12), []string{strings.Repeat(long, 12)}},
	} {
		t.Run(c.recordType+" "+c.name, func(t *testing.T) {
			p := question(t, c.recordType, c.name)
			if c.expect != "" {
				p = question(t, c.recordType, c.name, c.expect)
			}
			bySystem := look(t, p)
			server := askNew(t, &p, zone...)
			for _, seen := range []await.Observation[[]string]{bySystem, look(t, p)} {
				assert.Equal(t, c.want, seen.Result, seen.Summary)
				assert.Equal(t, c.want != nil, seen.State == await.Ready)
			}
			if c.name == "big.test" {
				assert.Equal(t, []string{"udp TXT big.test.", "tcp TXT big.test."}, server.Questions())
			}
		})
	}
}

func TestServersInTrouble(t *testing.T) {
	t.Parallel()
	p := question(t, "A", "app.example.test")
	askNew(t, &p, "app.example.test. A 203.0.113.7")
	askNew(t, &p).FailWith(dns.RcodeServerFailure)
	askNew(t, &p, "app.example.test. CNAME lb.elsewhere.test.")
	askNew(t, &p, "app.example.test. CNAME app.example.test.")
	silent, err := net.ListenPacket("udp", servers.Address(t))
	require.NoError(t, err)
	t.Cleanup(func() { _ = silent.Close() })
	p.Nameservers = append(p.Nameservers, probetest.Address(t, servers.Address(t)), probetest.Address(t, silent.LocalAddr().String()))

	wait := probetest.Start(t, p.Source(probetest.Hasty), await.Options{})
	want := "has 203.0.113.7\n.* answers SERVFAIL\n.* gives only a CNAME to lb.elsewhere.test\n.* has no A record\n" +
		".* cannot be asked: connection refused\n.* does not answer$"
	found := wait.Holds("1 of 6 nameservers have the record")
	// On a busy machine even a sound server can miss so short a limit.
	for strings.Count(fmt.Sprint(found.Details), "does not answer") > 1 {
		found = wait.Holds("1 of 6")
	}
	assert.Regexp(t, want, strings.Join(found.Details, "\n"))
	assert.Equal(t, await.Pending, found.State)
	assert.False(t, found.Absent)
	wait.Interrupt()
}
