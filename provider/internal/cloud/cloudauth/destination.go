// Package cloudauth signs HTTP requests with the ambient credentials of AWS, Google Cloud or Azure,
// and decides which servers may be handed them.
//
// It never quotes an error of the clouds' libraries, which can hold a key file or a server's reply.
package cloudauth

import (
	"cmp"
	"net/http"
	"net/url"
)

// Cloud is whose credentials sign a request.
type Cloud string

// The clouds.
const (
	AWS   Cloud = "aws"
	GCP   Cloud = "gcp"
	Azure Cloud = "azure"
)

// owns reports whether the cloud itself answers at a host. That is narrower than its domains,
// under which its customers run servers too.
func (c Cloud) owns(host string) bool {
	switch c {
	case AWS:
		return isAWSAPI(host)
	case Azure:
		_, known := azureServiceAt(host)
		return known
	default:
		return isUnder(host, "googleapis.com")
	}
}

// Destination is all that decides who receives a request.
type Destination struct {
	URL     *url.URL
	Headers http.Header
	// ConnectHost and ConnectPort, if set, are dialled in place of the URL's.
	ConnectHost, ConnectPort string

	FollowRedirects, ViaService, InsecureSkipVerify bool
	// CACert and ServerName mean that the input of that name is set.
	CACert, ServerName bool
}

// Refusal is why a destination gets no credentials. Its reason follows the name of the property.
type Refusal struct {
	Property, Reason string
}

// Refusals returns what rules credentials out, whichever hosts are listed.
func (d Destination) Refusals() []Refusal {
	var refusals []Refusal
	refuse := func(wrong bool, property, reason string) {
		if wrong {
			refusals = append(refusals, Refusal{property, reason})
		}
	}
	refuse(d.URL.Scheme != "https", "url", "must start with https:// for cloudAuth, which sends no credentials in the clear")
	refuse(d.URL.User != nil, "url", "cannot have a user or password with cloudAuth; the host is what follows the @")
	refuse(d.FollowRedirects, "followRedirects", "cannot be used with cloudAuth, which follows no redirect")
	refuse(d.InsecureSkipVerify, "insecureSkipVerify", "cannot be used with cloudAuth, since any server could then take the credentials; use caCert")
	refuse(d.ViaService, "viaService", "cannot be used with cloudAuth, which sends no credentials to a pod")
	// The clouds' front ends pick the server by this header, and serve their customers' sites too.
	refuse(d.Headers["Host"] != nil, "headers", "cannot have a Host with cloudAuth; put the name in url, and the address in connectTo")
	refuse(d.Headers["Authorization"] != nil, "headers", "cannot have an Authorization with cloudAuth, which sets it; keep one")
	return refusals
}

// Untrusted returns why the servers that a destination names may not have a cloud's credentials.
func (d Destination) Untrusted(cloud Cloud, listed Hosts) []Refusal {
	const wayOut = "; if that server may have the credentials, list it in the provider's cloudAuthHosts"
	host, port := canonical(d.URL.Hostname()), cmp.Or(d.URL.Port(), "443")
	if !cloud.owns(host) && !listed.has(host, port) {
		return []Refusal{{"url", "has the host " + d.URL.Host + ", which is not one of " + string(cloud) + "'s own APIs" + wayOut}}
	}
	if d.ConnectHost != "" {
		host, port = canonical(d.ConnectHost), cmp.Or(d.ConnectPort, port)
	}
	switch {
	case listed.has(host, port):
	case !cloud.owns(host):
		return []Refusal{{"connectTo", "is not one of " + string(cloud) + "'s own APIs" + wayOut}}
	case d.CACert:
		return []Refusal{{"caCert", "would let another server pass for " + host + wayOut}}
	case d.ServerName:
		return []Refusal{{"serverName", "would let another server pass for " + host + wayOut}}
	}
	return nil
}
