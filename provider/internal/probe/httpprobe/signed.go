package httpprobe

import (
	"context"
	"errors"
	"net/http"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

var errUnsigned = errors.New("the request was not signed")

// Signer adds a cloud's credentials to requests, and reads its errors.
type Signer interface {
	// Sign returns why a request has no credentials, or nil.
	Sign(ctx context.Context, request *http.Request, body string) *await.Finding
	// Explain adds what an error response says to a finding.
	Explain(found await.Finding, header http.Header, body []byte) await.Finding
}

// paced keeps to one look a second, whatever the pollInterval, since a cloud's API has quotas.
func paced(source await.Source[Result]) await.Source[Result] {
	observe := source.Observe
	source.Observe = func(ctx context.Context) await.Observation[Result] {
		seen := observe(ctx)
		seen.RetryAfter = max(seen.RetryAfter, await.APIPause)
		return seen
	}
	return source
}

// explained adds what only the cloud's conventions can tell about a response that did not pass.
func (p Probe) explained(found await.Finding, response *http.Response, seen *reply) await.Finding {
	switch {
	case p.Signer == nil || found.State == await.Ready || seen.status < http.StatusMultipleChoices:
	case seen.status < http.StatusBadRequest:
		found.Details = []string{"cloudAuth follows no redirect; give the final URL, or list the status in statusCodes"}
	default:
		if seen.body == nil {
			seen.body, _ = readText(response)
		}
		return p.Signer.Explain(found, response.Header, seen.body)
	}
	return found
}
