package loadbalancer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/digitalocean/godo"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

type observation = await.Observation[Result]

// Connect returns the provider's DigitalOcean account, or why there is none.
type Connect func() (*digitalocean.Account, error)

// Direct waits for a DigitalOcean load balancer by its id or name.
type Direct struct {
	Target digitalocean.Target
	Wanted AddressType
}

// Source looks until life ends.
func (d Direct) Source(life context.Context, connect Connect) await.Source[Result] {
	goal := fmt.Sprintf("load balancer %s to have %s", d.Target, d.Wanted)
	account, err := connect()
	if err != nil {
		return await.Fixed[Result](goal, await.Blocked.Says("%s", err))
	}
	changes := await.NewSignal()
	subscription := account.Subscribe(life, queryFor(d.Target), changes)
	return await.Source[Result]{Goal: goal, Changes: changes, Observe: func(ctx context.Context) observation {
		return judgeAnswer(subscription.Look(ctx), d.judge)
	}}
}

func (d Direct) judge(matches []balancerInfo) observation {
	switch len(matches) {
	case 0:
		found := await.Pending.Says("load balancer not found")
		found.Absent = true
		found.Details = []string{"a token sees only the load balancers of its own team"}
		return observation{Finding: found}
	case 1:
		return judgeBalancer(matches[0], d.Wanted)
	}
	found := await.Failed.Says("%d load balancers are named %s: give one as loadBalancerId", len(matches), d.Target.Name)
	for _, match := range matches {
		found.Details = append(found.Details, match.ID+" is "+match.Status)
	}
	slices.Sort(found.Details)
	return observation{Finding: found}
}

func judgeBalancer(balancer balancerInfo, wanted AddressType) observation {
	var has Addresses
	has.addIP(balancer.IP)
	has.addIP(balancer.IPv6)
	address, active := has.meeting(wanted), balancer.Status == "active"
	// The stack and the network are fixed at creation. If the API leaves them out, nothing is certain.
	onlyIPv4 := balancer.NetworkStack == godo.LoadBalancerNetworkStackIPv4 || balancer.Network == godo.LoadBalancerNetworkTypeInternal

	var found await.Finding
	switch {
	// An address alone proves nothing: a load balancer that is still new may have one.
	case active && address != "":
		return observation{
			Finding: await.Ready.Says("load balancer is active at %s", has.list()),
			Result:  Result{Addresses: has, Address: address, ID: strings.ToLower(balancer.ID)},
		}
	case balancer.Status == "errored":
		found = await.Failed.Says("load balancer is errored")
		found.Details = []string{"see why in DigitalOcean's control panel, then repair or recreate it"}
	case wanted.needsIPv6() && has.IPv6 == "" && onlyIPv4:
		found = await.Failed.Says("load balancer is IPv4 only")
		found.Details = []string{"use addressType: ipv4, or recreate it as an external one with the network stack DUALSTACK"}
	case active && has.empty() && balancer.Type == godo.LoadBalancerTypeGlobal:
		found = await.Failed.Says("load balancer is GLOBAL, and has no address of its own")
		found.Details = []string{"it is reached through its domains: use a WaitForHttp or a WaitForDns on one of them"}
	case active:
		found = await.Pending.Says("load balancer is active, but %s", has.lack(wanted))
	case balancer.Status == "":
		found = await.Pending.Says("load balancer has no status yet")
	default:
		found = await.Pending.Says("load balancer is %s, not yet active", balancer.Status)
	}
	return observation{Finding: found}
}
