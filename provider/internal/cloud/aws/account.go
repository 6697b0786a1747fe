// Package aws logs in to AWS once for every service, and puts its refusals into words. The packages
// below it know only their own calls.
package aws

import (
	"cmp"
	"context"
	"net/http"
	"sync"
)

// Settings say how to reach an account. What is set here beats the AWS SDK's chain.
type Settings struct {
	Region, Profile, Endpoint           string
	AssumeRoleARN, AssumeRoleExternalID string
	AccessKey, SecretKey, SessionToken  string
	// Transport defaults to the SDK's own.
	Transport http.RoundTripper
}

// Account is AWS as one identity sees it.
type Account struct {
	settings Settings

	mu       sync.Mutex
	sessions map[string]*Session
}

// NewAccount reads nothing until a session is asked for.
func NewAccount(settings Settings) *Account {
	return &Account{settings: settings, sessions: map[string]*Session{}}
}

// Session returns the login for the named region, or the default one for "". It makes no request.
func (a *Account) Session(ctx context.Context, region string) (*Session, error) {
	region = cmp.Or(region, a.settings.Region)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sessions[region] == nil {
		loaded, err := a.settings.load(ctx, region)
		if err != nil {
			return nil, err
		}
		// The default region shares the session of the waits that name it.
		if a.sessions[loaded.Region] == nil {
			a.sessions[loaded.Region] = newSession(loaded, a.settings)
		}
		a.sessions[region] = a.sessions[loaded.Region]
	}
	return a.sessions[region], nil
}
