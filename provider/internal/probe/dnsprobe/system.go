package dnsprobe

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// system is the machine's resolver, which alone knows of the hosts file and of a VPN's zones.
type system struct{ attempt *probe.Attempt }

func (system) String() string { return "the system resolver" }

func (s system) lookup(ctx context.Context, name, recordType string) ([]string, error) {
	// net.LookupCNAME gives the end of a chain of aliases, and the record to wait for is its start.
	if recordType == "CNAME" {
		return s.askServers(ctx, name, recordType)
	}
	// The final dot keeps search domains out of it.
	records, err := askSystem(ctx, name+".", recordType)
	failure, failed := errors.AsType[*net.DNSError](err)
	_, otherFamily := errors.AsType[*net.AddrError](err)
	switch {
	case failed && failure.IsNotFound, otherFamily:
		return nil, nil
	case err != nil:
		return nil, errors.New("gives no usable answer")
	default:
		return records, nil
	}
}

// askServers speaks to the system's nameservers directly. Go tells which they are only by dialling
// them, so it is given a dialer that notes each address and connects to none.
func (s system) askServers(ctx context.Context, name, recordType string) ([]string, error) {
	var servers anyOf
	scout := net.Resolver{PreferGo: true, Dial: func(_ context.Context, _, address string) (net.Conn, error) {
		host, port, _ := net.SplitHostPort(address)
		if found := resolver(server{attempt: s.attempt, address: probe.Address{Host: host, Port: port}}); !slices.Contains(servers, found) {
			servers = append(servers, found)
		}
		return nil, errors.ErrUnsupported
	}}
	if _, _ = scout.LookupTXT(ctx, name+"."); len(servers) == 0 {
		return nil, errors.New("has no server to ask; set nameservers")
	}
	return servers.lookup(ctx, name, recordType)
}

func askSystem(ctx context.Context, name, recordType string) ([]string, error) {
	resolver := net.DefaultResolver
	switch recordType {
	case "A":
		ips, err := resolver.LookupNetIP(ctx, "ip4", name)
		return mapped(ips, func(ip netip.Addr) string { return ip.Unmap().String() }), err
	case "AAAA":
		ips, err := resolver.LookupNetIP(ctx, "ip6", name)
		return mapped(ips, netip.Addr.String), err
	case "MX":
		records, err := resolver.LookupMX(ctx, name)
		return mapped(records, func(r *net.MX) string { return mailValue(r.Pref, r.Host) }), err
	case "NS":
		records, err := resolver.LookupNS(ctx, name)
		return mapped(records, func(r *net.NS) string { return plainName(r.Host) }), err
	case "SRV":
		_, records, err := resolver.LookupSRV(ctx, "", "", name)
		return mapped(records, func(r *net.SRV) string { return serviceValue(r.Priority, r.Weight, r.Port, r.Target) }), err
	default:
		return resolver.LookupTXT(ctx, name)
	}
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
