package loadbalancer

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

func TestARefreshGivesAddressesThatFitWithTheKeptOnes(t *testing.T) {
	const otherIPv4 = "203.0.113.8"
	stored := Addresses{IP: someIPv4, IPv6: someIPv6, Hostname: "app.example.com", IPs: []string{someIPv6, someIPv4}}
	for name, c := range map[string]struct {
		now     balancerInfo
		want    Addresses
		warning string
	}{
		"one is no longer shown": {balancerInfo{IP: someIPv4}, stored, someIPv6 + ", app.example.com"},
		"one has changed too": {
			balancerInfo{IP: otherIPv4},
			Addresses{IP: otherIPv4, IPv6: someIPv6, Hostname: stored.Hostname, IPs: []string{otherIPv4, someIPv6}},
			someIPv6,
		},
	} {
		c.now.Status = "active"
		seen := Refresh(stored, Any, func(wanted AddressType) await.Source[Result] {
			assert.Equal(t, IPv4, wanted)
			return await.Source[Result]{Observe: func(context.Context) observation { return judgeBalancer(c.now, wanted) }}
		}).Observe(t.Context())
		assert.Equal(t, Result{Addresses: c.want, Address: c.want.IP}, seen.Result, name)
		assert.Contains(t, seen.Warning, c.warning, name)
	}
}
