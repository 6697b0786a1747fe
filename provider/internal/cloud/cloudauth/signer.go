package cloudauth

import (
	"context"
	"net/http"
	"sync"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
)

// Logins are those that the waits of one provider share. Each is made on first use.
type Logins struct {
	Hosts Hosts
	AWS   *aws.Account
	// Transport reaches Google's and Azure's login servers. It defaults to http.DefaultTransport.
	Transport http.RoundTripper

	// tokens has a *tokenCache for Google, and for each audience of Azure.
	tokens sync.Map
}

// Signer adds credentials to the requests of one wait.
type Signer struct {
	logins *Logins
	cloud  Cloud
	// host is the URL's, in its canonical spelling.
	host string
	// secrets are those of the latest request.
	secrets []string
}

// Signer is the only way to get credentials, so no wait can skip the checks of its destination.
func (l *Logins) Signer(cloud Cloud, destination Destination) (*Signer, *Refusal) {
	if refusals := append(destination.Refusals(), destination.Untrusted(cloud, l.Hosts)...); len(refusals) > 0 {
		return nil, &refusals[0]
	}
	return &Signer{logins: l, cloud: cloud, host: canonical(destination.URL.Hostname())}, nil
}

// Sign adds credentials to a request for the destination, or says why there are none. An AWS
// signature covers the headers, so they must be complete.
func (s *Signer) Sign(ctx context.Context, request *http.Request, body string) *await.Finding {
	if s.cloud == AWS {
		return s.signForAWS(ctx, request, body)
	}
	cache, defaults := s.logins.googleTokens(), http.Header{}
	if s.cloud == Azure {
		service, _ := azureServiceAt(s.host)
		cache, defaults = s.logins.azureTokens(service), service.headers()
	}
	token, failure := cache.get(ctx)
	if failure != nil {
		return failure
	}
	if token.quotaProject != "" {
		defaults.Set("X-Goog-User-Project", token.quotaProject)
	}
	for name, values := range defaults {
		if request.Header[name] == nil {
			request.Header[name] = values
		}
	}
	request.Header.Set("Authorization", "Bearer "+token.value)
	s.secrets = []string{token.value}
	return nil
}
