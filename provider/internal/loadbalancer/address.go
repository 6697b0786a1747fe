// Package loadbalancer waits for a load balancer's address: in the status of a Kubernetes object
// on any cloud, or in DigitalOcean's API where the status hides it.
package loadbalancer

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
)

// AddressType is the kind of address that a wait is for.
type AddressType string

// The address types.
const (
	IPv4     AddressType = "ipv4"
	IPv6     AddressType = "ipv6"
	Dual     AddressType = "dual"
	Hostname AddressType = "hostname"
	Any      AddressType = "any"
)

func (t AddressType) String() string {
	switch t {
	case IPv4:
		return "an IPv4 address"
	case IPv6:
		return "an IPv6 address"
	case Dual:
		return "an IPv4 and an IPv6 address"
	case Hostname:
		return "a hostname"
	default:
		return "an address"
	}
}

func (t AddressType) needsIP() bool { return t != Hostname && t != Any }

func (t AddressType) needsIPv6() bool { return t == IPv6 || t == Dual }

// Addresses are those of one load balancer.
type Addresses struct {
	// IP, IPv6 and Hostname are the first of each kind, and IPs is every IP address.
	IP, IPv6, Hostname string
	IPs                []string
}

// Result is a load balancer that has the wanted address.
type Result struct {
	Addresses
	Address string
	// ID is DigitalOcean's, if it is known.
	ID string
}

// addIP sorts an address by its form, whichever field it came in. What is no address is ignored.
func (a *Addresses) addIP(text string) {
	ip, err := netip.ParseAddr(strings.TrimSpace(text))
	ip = ip.Unmap()
	if err != nil || ip.IsUnspecified() || ip.Zone() != "" || slices.Contains(a.IPs, ip.String()) {
		return
	}
	a.IPs = append(a.IPs, ip.String())
	if ip.Is4() {
		a.IP = cmp.Or(a.IP, ip.String())
	} else {
		a.IPv6 = cmp.Or(a.IPv6, ip.String())
	}
}

func (a *Addresses) addHostname(text string) {
	a.Hostname = cmp.Or(a.Hostname, strings.TrimSpace(text))
}

// meeting returns the first address that meets the type, or "".
func (a *Addresses) meeting(wanted AddressType) string {
	switch {
	case wanted == Any:
		return cmp.Or(a.IP, a.IPv6, a.Hostname)
	case wanted == Hostname:
		return a.Hostname
	case wanted == IPv6:
		return a.IPv6
	case wanted == Dual && a.IPv6 == "":
		return ""
	default:
		return a.IP
	}
}

func (a *Addresses) empty() bool { return a.meeting(Any) == "" }

// list words the first address of each kind.
func (a *Addresses) list() string {
	return strings.Join(slices.DeleteFunc([]string{a.IP, a.IPv6, a.Hostname}, func(s string) bool { return s == "" }), ", ")
}

// lack words what there is instead of the wanted address.
func (a *Addresses) lack(wanted AddressType) string {
	if a.empty() {
		return "has no address yet"
	}
	return "has only " + a.list() + ", not " + wanted.String()
}
