package loadbalancer

import (
	"context"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Refresh looks again at a load balancer whose addresses are stored. Since a refresh blanks no
// result, it must find a set that fits with those that stay.
func Refresh(stored Addresses, wanted AddressType, open func(AddressType) await.Source[Result]) await.Source[Result] {
	source := open(stored.narrow(wanted))
	observe := source.Observe
	source.Observe = func(ctx context.Context) observation {
		seen := observe(ctx)
		if seen.State == await.Ready {
			seen.Warning = seen.Result.keep(stored)
		}
		return seen
	}
	return source
}

// narrow keeps a hostname from passing for the IP that "any" once found. DigitalOcean's API gives
// the IP before the status shows the hostname that hides it.
func (a *Addresses) narrow(wanted AddressType) AddressType {
	switch {
	case wanted == Any && a.IP != "":
		return IPv4
	case wanted == Any && a.IPv6 != "":
		return IPv6
	default:
		return wanted
	}
}

// keep takes over each kind of address that is no longer shown, and returns a warning if there was one.
func (a *Addresses) keep(stored Addresses) (warning string) {
	var kept Addresses
	for _, ip := range stored.IPs {
		if a.IP == "" && ip == stored.IP || a.IPv6 == "" && ip == stored.IPv6 {
			kept.addIP(ip)
		}
	}
	if a.Hostname == "" {
		kept.Hostname = stored.Hostname
	}
	if kept.empty() {
		return ""
	}
	for _, ip := range kept.IPs {
		a.addIP(ip)
	}
	a.addHostname(kept.Hostname)
	// The order is the stored one if nothing else has changed, so that the refresh shows no diff.
	if slices.Equal(slices.Sorted(slices.Values(a.IPs)), slices.Sorted(slices.Values(stored.IPs))) {
		a.IPs = stored.IPs
	}
	return "the load balancer no longer shows " + kept.list() + ", which stays among the results until the wait runs again"
}
