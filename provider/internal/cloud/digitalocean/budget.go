package digitalocean

import (
	"net/http"
	"time"

	"github.com/digitalocean/godo"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

const (
	throttled = "DigitalOcean is throttling the token (429)"
	// The slow-down begins when a fifth of the hourly limit is left.
	reserveDivisor = 5
	// longestGuess caps a rest that the server did not ask for, since requests come free at times
	// that its headers do not tell.
	longestGuess = time.Minute
)

// budget is what the responses of one round said about the token's limits.
type budget struct {
	requests int
	rate     godo.Rate
	// asked is the rest that a refusal called for, and throttled whether that was a 429.
	asked     time.Duration
	throttled bool
}

func (b *budget) note(response *godo.Response) {
	b.requests++
	if response == nil {
		return
	}
	b.asked = max(b.asked, apihttp.RetryAfter(response.Header))
	b.throttled = response.StatusCode == http.StatusTooManyRequests
	switch {
	case !b.throttled:
		if response.Header.Get("Ratelimit-Remaining") != "" {
			b.rate = response.Rate
		}
	// A 429 with Retry-After is the limit per minute. Its other headers speak of the hour.
	case b.asked == 0:
		b.asked = min(max(apihttp.Until(response.Header, response.Reset.Time), time.Second), longestGuess)
	}
}

// rest leaves requests for the user's other tools: a second for each request at the edge of the
// reserve, and twice as long each time that what remains is halved.
func (b *budget) rest() batch.Rest {
	if b.throttled {
		return batch.Rest{Length: b.asked, Reason: throttled}
	}
	if b.asked > 0 {
		return batch.Rest{Length: b.asked, Reason: "DigitalOcean has asked for a pause"}
	}
	reserve := b.rate.Limit / reserveDivisor
	if reserve <= 0 || b.rate.Remaining >= reserve {
		return batch.Rest{}
	}
	seconds := float64(b.requests) * float64(reserve) / float64(max(b.rate.Remaining, 1))
	return batch.Rest{
		Length: time.Duration(min(seconds, longestGuess.Seconds()) * float64(time.Second)),
		Reason: "slowing down: the DigitalOcean token has few requests left",
	}
}
