package cloudauth

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Hosts are the servers that the user trusts with credentials, besides the clouds' own.
type Hosts []listedHost

type listedHost struct {
	// name may start with "*.". With no port, any port matches.
	name, port string
}

// ParseHosts reads entries such as "api.example.com", "10.0.0.5:8443" and "*.corp.example.com".
// Its error follows the name of a property.
func ParseHosts(entries []string) (Hosts, error) {
	var hosts Hosts
	for i, entry := range entries {
		host, ok := parseHost(entry)
		if !ok {
			// The entry is not repeated, as a pasted URL may hold a password.
			return nil, fmt.Errorf(`entry %d must be a host such as "api.example.com", "10.0.0.5:8443" or "*.corp.example.com"`, i+1)
		}
		hosts = append(hosts, host)
	}
	return hosts, nil
}

func parseHost(entry string) (listedHost, bool) {
	if address, err := netip.ParseAddr(entry); err == nil {
		entry = net.JoinHostPort(address.String(), "")
	}
	parsed, err := url.Parse("https://" + strings.TrimSuffix(strings.TrimPrefix(entry, "https://"), "/"))
	if err != nil || *parsed != (url.URL{Scheme: "https", Host: parsed.Host}) {
		return listedHost{}, false
	}
	domain, wild := strings.CutPrefix(parsed.Hostname(), "*.")
	name := canonical(domain)
	if wild {
		return listedHost{"*." + name, parsed.Port()}, strings.Contains(name, ".") && strings.Trim(name, "0123456789.") != ""
	}
	return listedHost{name, parsed.Port()}, name != ""
}

func (h Hosts) has(name, port string) bool {
	return slices.ContainsFunc(h, func(listed listedHost) bool {
		domain, wild := strings.CutPrefix(listed.name, "*.")
		return (listed.port == "" || listed.port == port) && (listed.name == name || wild && isUnder(name, domain))
	})
}

// canonical returns a host in the one spelling that is compared, or "" if it is none. A name that
// is not ASCII is none, since the dialler would map it to another in ways of its own.
func canonical(host string) string {
	// A zone is free text, and could end in a cloud's domain.
	if address, err := netip.ParseAddr(host); err == nil && address.Zone() == "" {
		return address.String()
	}
	name := strings.ToLower(strings.TrimSuffix(host, "."))
	if strings.ContainsFunc(host, func(r rune) bool { return r > '~' }) || len(validation.IsDNS1123Subdomain(strings.ReplaceAll(name, "_", "a"))) > 0 {
		return ""
	}
	return name
}

func isUnder(name, domain string) bool { return strings.HasSuffix(name, "."+domain) }
