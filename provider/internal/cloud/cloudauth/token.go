package cloudauth

import (
	"context"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const (
	// loginTimeout is longer than a look, since a login may have to start a program such as az.
	loginTimeout = time.Minute
	renewBefore  = 2 * time.Minute
)

type token struct {
	value string
	// expiry is zero for a token that cannot be renewed.
	expiry       time.Time
	quotaProject string
}

// tokenCache runs one login at a time for all waits, and keeps its token while that lasts.
type tokenCache struct {
	cloud     string
	transport http.RoundTripper
	logIn     func(context.Context, *exchange) (token, *await.Finding)

	mu     sync.Mutex
	latest *login
}

// login outlives the look that began it, so that a slow one is not cut off again and again.
type login struct {
	began   time.Time
	done    chan struct{}
	token   token
	failure *await.Finding
	// taken means that a look has had its outcome. The cache's mutex guards it.
	taken bool
}

// usedUp spares an outcome that no look has had yet, unless its waits have long since ended.
func (l *login) usedUp() bool {
	select {
	case <-l.done:
	default:
		return false
	}
	runningOut := !l.token.expiry.IsZero() && time.Until(l.token.expiry) < renewBefore
	return (l.failure != nil || runningOut) && (l.taken || time.Since(l.began) > 2*loginTimeout)
}

func (l *Logins) cache(key, cloud string, logIn func(context.Context, *exchange) (token, *await.Finding)) *tokenCache {
	cache, _ := l.tokens.LoadOrStore(key, &tokenCache{cloud: cloud, transport: l.Transport, logIn: logIn})
	return cache.(*tokenCache)
}

func (c *tokenCache) get(ctx context.Context) (token, *await.Finding) {
	c.mu.Lock()
	if c.latest == nil || c.latest.usedUp() {
		c.latest = &login{began: time.Now(), done: make(chan struct{})}
		go c.run(c.latest)
	}
	latest := c.latest
	c.mu.Unlock()

	select {
	case <-ctx.Done():
		return token{}, new(await.Unreachable.Says("the login to %s has not finished yet", c.cloud))
	case <-latest.done:
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	latest.taken = true
	return latest.token, latest.failure
}

func (c *tokenCache) run(l *login) {
	defer close(l.done)
	defer await.Recover(func(crash await.Finding) { l.failure = &crash })
	ctx, cancel := context.WithTimeout(context.Background(), loginTimeout)
	defer cancel()
	l.token, l.failure = c.logIn(ctx, &exchange{cloud: c.cloud, next: c.transport})
	if l.failure == nil && (l.token.value == "" || !httpguts.ValidHeaderFieldValue(l.token.value)) {
		l.failure = new(await.Blocked.Says("the token for %s is empty, or holds a line break or control character", c.cloud))
	}
}

// variable drops the blanks that a value picks up from a file.
func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }
