package digitalocean

import (
	"errors"
	"io"
	"net/http"

	"github.com/digitalocean/godo"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// statusOf returns the HTTP status of a refused request, or zero.
func statusOf(err error) int {
	if refusal, ok := errors.AsType[*godo.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	return 0
}

func (a *Account) trouble(err error) answer {
	found := classify(err)
	if found.State == await.Unreachable {
		found.Details = append(found.Details, "the DigitalOcean API is at "+a.host)
	}
	return answer{Failure: &found}
}

// classify never uses the text of godo's errors, which quotes the response body.
func classify(err error) await.Finding {
	switch status := statusOf(err); status {
	case 0:
	case http.StatusUnauthorized:
		found := await.Blocked.Says("DigitalOcean refused the token (401)")
		found.Details = []string{"it is mistyped, expired or revoked: check the provider's digitaloceanToken, or DIGITALOCEAN_TOKEN"}
		return found
	case http.StatusForbidden:
		return await.Blocked.Says("DigitalOcean denied access (403): the token needs the scope load_balancer:read")
	case http.StatusTooManyRequests:
		return await.Unreachable.Says(throttled)
	default:
		return await.Unreachable.Says("DigitalOcean answered %d %s", status, http.StatusText(status))
	}
	if errors.Is(err, errListShifted) {
		return await.Unreachable.Says("DigitalOcean's list changed while it was read")
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return await.Unreachable.Says("DigitalOcean's answer is over the limit of 4 MiB")
	}
	// An empty body ends the JSON decoder with a bare EOF. A lost connection wraps one.
	if cause, ok := apihttp.NetworkCause(err); ok && err != io.EOF { //nolint:errorlint // see above
		return await.Unreachable.Says("cannot reach DigitalOcean: %s", cause)
	}
	return await.Unreachable.Says("DigitalOcean's answer is empty or unreadable")
}
