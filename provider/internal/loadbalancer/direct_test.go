package loadbalancer

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

const (
	someIPv4 = "203.0.113.7"
	someIPv6 = "2001:db8::7"
)

// cloud is a simulator and one account on it. It works on real and on virtual time.
type cloud struct {
	*dosim.Sim
	t       *testing.T
	connect Connect
}

func newCloud(t *testing.T, token string, options dosim.Options) *cloud {
	sim := dosim.InMemory(options)
	t.Cleanup(sim.Close)
	account, err := digitalocean.Connect(digitalocean.Settings{Token: token, URL: sim.URL, Transport: sim.Transport()})
	return &cloud{sim, t, func() (*digitalocean.Account, error) { return account, err }}
}

func onVirtualTime(t *testing.T, options dosim.Options, test func(*testing.T, *cloud)) {
	synctest.Test(t, func(t *testing.T) { test(t, newCloud(t, dosim.Token, options)) })
}

func (c *cloud) wait(target digitalocean.Target, options await.Options) *awaittest.Run[Result] {
	return awaittest.Start(c.t, options, func(life context.Context) await.Source[Result] {
		return Direct{target, IPv4}.Source(life, c.connect)
	})
}

func byID(n int) digitalocean.Target { return digitalocean.Target{ID: dosim.ID(n)} }

func balancer(n int, status string) dosim.LoadBalancer {
	return dosim.LoadBalancer{ID: dosim.ID(n), Name: fmt.Sprint("lb-", n), Status: status, IP: fmt.Sprint("203.0.113.", n)}
}

func TestJudgeBalancer(t *testing.T) {
	type lb = balancerInfo
	both := lb{Status: "active", IP: someIPv4, IPv6: someIPv6}
	for name, c := range map[string]struct {
		balancer lb
		wanted   AddressType
		state    await.State
		// text is the address if it passes, and else a part of the message.
		text string
	}{
		"ipv4":                      {both, IPv4, await.Ready, someIPv4},
		"ipv6":                      {both, IPv6, await.Ready, someIPv6},
		"dual":                      {both, Dual, await.Ready, someIPv4},
		"any":                       {lb{Status: "active", IPv6: someIPv6}, Any, await.Ready, someIPv6},
		"an address while new":      {lb{Status: "new", IP: someIPv4}, IPv4, await.Pending, "is new"},
		"active with no address":    {lb{Status: "active"}, IPv4, await.Pending, "no address yet"},
		"an address that is none":   {lb{Status: "active", IP: "0.0.0.0"}, IPv4, await.Pending, "no address yet"},
		"no status":                 {lb{IP: someIPv4}, IPv4, await.Pending, "no status"},
		"a future status":           {lb{Status: "resizing", IP: someIPv4}, IPv4, await.Pending, "resizing"},
		"errored":                   {lb{Status: "errored", IP: someIPv4}, IPv4, await.Failed, "recreate it"},
		"IPv6 comes later":          {lb{Status: "active", IP: someIPv4, NetworkStack: "DUALSTACK"}, Dual, await.Pending, "has only " + someIPv4},
		"IPv6 on an unknown stack":  {lb{Status: "active", IP: someIPv4}, IPv6, await.Pending, "not an IPv6 address"},
		"IPv6 on an IPv4 stack":     {lb{Status: "new", NetworkStack: "IPV4"}, IPv6, await.Failed, "addressType: ipv4"},
		"internal":                  {lb{Status: "active", IP: "10.0.0.5", Network: "INTERNAL"}, IPv4, await.Ready, "10.0.0.5"},
		"internal and dual":         {lb{Status: "active", IP: "10.0.0.5", Network: "INTERNAL"}, Dual, await.Failed, "IPv4 only"},
		"global while new":          {lb{Status: "new", Type: "GLOBAL"}, IPv4, await.Pending, "is new"},
		"global with no address":    {lb{Status: "active", Type: "GLOBAL"}, Any, await.Failed, "through its domains"},
		"global with one after all": {lb{Status: "active", Type: "GLOBAL", IP: someIPv4}, IPv4, await.Ready, someIPv4},
	} {
		t.Run(name, func(t *testing.T) { assertSeen(t, judgeBalancer(c.balancer, c.wanted), c.state, c.text) })
	}
}

func assertSeen(t *testing.T, seen observation, state await.State, text string) {
	t.Helper()
	assert.Equal(t, state, seen.State, seen.Summary)
	if state == await.Ready {
		assert.Equal(t, text, seen.Result.Address)
	} else {
		assert.Contains(t, seen.Summary+"\n"+strings.Join(seen.Details, "\n"), text)
	}
}

func TestALoadBalancerAppearsAndTurnsActive(t *testing.T) {
	for _, target := range []digitalocean.Target{byID(7), {Name: "lb-7"}} {
		onVirtualTime(t, dosim.Options{}, func(t *testing.T, c *cloud) {
			run := c.wait(target, await.Options{})
			run.AwaitStatus("not found")
			c.Put(balancer(7, dosim.New))
			run.AwaitStatus("is new")
			c.Put(balancer(7, dosim.Active))
			assert.Equal(t, Result{Addresses{IP: someIPv4, IPs: []string{someIPv4}}, someIPv4, dosim.ID(7)}, run.Passes().Result)
		})
	}
}

func TestAMissingOrAmbiguousTargetFailsAlone(t *testing.T) {
	onVirtualTime(t, dosim.Options{MaxPerPage: 1}, func(t *testing.T, c *cloud) {
		twin := balancer(3, dosim.New)
		twin.Name = "lb-1"
		c.Put(balancer(1, dosim.Active), balancer(2, dosim.Active), twin)
		missing, twins, fine := c.wait(byID(9), await.Options{}), c.wait(digitalocean.Target{Name: "lb-1"}, await.Options{}), c.wait(byID(2), await.Options{})

		fine.Passes()
		twins.Fails("gave up", "2 load balancers are named lb-1", "loadBalancerId", dosim.ID(1), dosim.ID(3))
		assert.True(t, missing.Fails("timed out after 3m", "not found", "its own team").NeverAppeared)
	})
}

func TestBadCredentialsStopAtOnce(t *testing.T) {
	for token, want := range map[string]string{
		"":                  "DIGITALOCEAN_TOKEN",
		"dop_v1_revoked":    "refused the token (401)",
		dosim.UnscopedToken: "load_balancer:read",
	} {
		synctest.Test(t, func(t *testing.T) {
			failure := newCloud(t, token, dosim.Options{}).wait(byID(1), await.Options{}).Fails("gave up after 0s", want)
			assert.Equal(t, await.Blocked, failure.State)
			assert.NotContains(t, failure.Error(), "dop_v1")
		})
	}
}

func TestFaultsProveNothingAndAreRiddenOut(t *testing.T) {
	messages := map[simhttp.Fault]string{
		simhttp.Throttle: "throttling", simhttp.BadGateway: "502 Bad Gateway", simhttp.Hang: "no answer in time", simhttp.Reset: "connection lost",
		simhttp.Empty: "empty or unreadable", simhttp.Garbage: "empty or unreadable", simhttp.EmptyPage: "empty or unreadable",
	}
	for _, fault := range simhttp.Faults() {
		for _, target := range []digitalocean.Target{byID(1), {Name: "lb-1"}} {
			t.Run(fmt.Sprint(fault, " ", target), func(t *testing.T) {
				onVirtualTime(t, dosim.Options{}, func(t *testing.T, c *cloud) {
					c.Put(balancer(1, dosim.Active))
					c.SetOutage(fault)
					patient := c.wait(target, await.Options{})
					failure := c.wait(target, await.Options{Timeout: 30 * time.Second}).Fails("timed out", messages[fault])
					assert.Equal(t, await.Unreachable, failure.State)
					assert.NotContains(t, failure.Error(), simhttp.BodyMark)
					assert.NotContains(t, failure.Error(), dosim.Token)
					assert.NotContains(t, failure.Error(), "not found")

					c.SetOutage(simhttp.None)
					assert.Less(t, patient.Passes().Waited, 40*time.Second)
				})
			})
		}
	}
}
