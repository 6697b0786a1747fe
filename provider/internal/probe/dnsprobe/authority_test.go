package dnsprobe_test

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/dnsprobe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

// network routes port 53 of some addresses to our servers, since only root may listen on it.
type network map[string]*servers.DNS

func (n network) DialContext(ctx context.Context, protocol, address string) (net.Conn, error) {
	if host, ok := strings.CutSuffix(address, ":53"); ok {
		server, known := n[host]
		if !known {
			return nil, &net.OpError{Op: "dial", Err: net.UnknownNetworkError("no route")}
		}
		address = server.Address
	}
	return new(net.Dialer).DialContext(ctx, protocol, address)
}

func (n network) source(p dnsprobe.Probe) await.Source[[]string] {
	p.Authoritative = true
	return p.Source(probe.Options{AttemptTimeout: probetest.Patience, Route: n})
}

func zoneServer(t *testing.T, apex string, records ...string) *servers.DNS {
	return servers.NewDNS(t, servers.Address(t), append(records, apex+" SOA ns. admin. 1 1 1 1 3600")...)
}

var exampleZone = []string{
	"example.test. NS ns1.dns.test.", "example.test. NS ns2.dns.test.",
	"ns1.dns.test. A 127.0.53.1", "ns2.dns.test. A 127.0.53.2",
}

func TestAuthoritativeAsksEveryServerOfTheZoneAndNoCache(t *testing.T) {
	probetest.Resolver.Set(t, exampleZone...)
	first, second := zoneServer(t, "example.test."), zoneServer(t, "example.test.")
	source := network{"127.0.53.1": first, "127.0.53.2": second}.source(question(t, "A", "new.fresh.example.test"))
	wait := probetest.Start(t, source, await.Options{})
	assert.True(t, wait.Holds("0 of 2 nameservers have the record").Absent)

	first.Add(t, "new.fresh.example.test. A 203.0.113.7")
	assert.Equal(t, []string{"ns1.dns.test has 203.0.113.7", "ns2.dns.test has no A record"}, wait.Holds("1 of 2").Details)
	second.Add(t, "new.fresh.example.test. A 203.0.113.7")
	assert.Equal(t, []string{"203.0.113.7"}, wait.Passes().Result)
	assert.NotContains(t, fmt.Sprint(probetest.Resolver.Questions()), "fresh", "a cache would have kept the miss")
}

func TestAuthoritativeFindsTheZone(t *testing.T) {
	t.Parallel()
	parent := zoneServer(t, "example.test.",
		"example.test. A 203.0.113.1",
		"www.example.test. CNAME lb.elsewhere.test.",
		"team.example.test. NS ns.team.example.test.", "ns.team.example.test. A 127.0.53.3",
		"lame.example.test. NS ns.lame.example.test.", "ns.lame.example.test. A 127.0.53.4",
		"lost.example.test. NS ns.lost.test.")
	routes := network{
		"127.0.53.1": parent, "127.0.53.2": parent,
		"127.0.53.3": zoneServer(t, "team.example.test.", "team.example.test. A 203.0.113.2", "app.team.example.test. A 203.0.113.3"),
		"127.0.53.4": servers.NewDNS(t, servers.Address(t), "app.lame.example.test. A 203.0.113.4"),
		"127.0.53.5": zoneServer(t, "svc.corp.internal.", "db.svc.corp.internal. A 203.0.113.5"),
		"127.0.53.6": zoneServer(t, "invalid.", "shop.co.invalid. NS ns7.dns.test."),
		"127.0.53.7": zoneServer(t, "shop.co.invalid.", "shop.co.invalid. A 203.0.113.7"),
	}
	cache := append([]string{
		"lb.elsewhere.test. A 203.0.113.9", "example.test. A 203.0.113.200",
		"svc.corp.internal. NS ns5.dns.test.", "ns5.dns.test. A 127.0.53.5",
		"invalid. NS a-dead.dns.test.", "a-dead.dns.test. A 127.0.53.99",
		"invalid. NS ns6.dns.test.", "ns6.dns.test. A 127.0.53.6", "ns7.dns.test. A 127.0.53.7",
	}, exampleZone...)
	for name, want := range map[string]string{
		"example.test":          "A 203.0.113.1",
		"www.example.test":      "A 203.0.113.9",
		"team.example.test":     "A 203.0.113.2",
		"app.team.example.test": "A 203.0.113.3",
		"db.svc.corp.internal":  "A 203.0.113.5",
		"shop.co.invalid":       "A 203.0.113.7",
		"app.lame.example.test": "ns.lame.example.test is not authoritative for the name",
		"app.lost.example.test": "ns.lost.test has no address",
		"app.nowhere.example":   "no zone with nameservers holds the name",
	} {
		t.Run(name, func(t *testing.T) {
			p := question(t, "A", name)
			p.Nameservers = []probe.Address{probetest.Address(t, servers.Address(t))} // One resolver is down.
			askNew(t, &p, cache...)
			seen := probetest.Look(t, routes.source(p))
			assert.Equal(t, want, seen.Summary)
			assert.Equal(t, strings.HasPrefix(want, "A "), seen.State == await.Ready)
		})
	}
}
