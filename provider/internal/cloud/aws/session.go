package aws

import (
	"context"
	"reflect"
	"sync"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
)

// Session is one account in one region.
type Session struct {
	config   sdk.Config
	identity *identity

	mu     sync.Mutex
	shared map[reflect.Type]any
}

func newSession(loaded sdk.Config, settings Settings) *Session {
	s := &Session{config: loaded.Copy(), identity: newIdentity(loaded, settings), shared: map[reflect.Type]any{}}
	s.config.Credentials = s.identity.signing
	s.config.Retryer = func() sdk.Retryer { return sdk.NopRetryer{} }
	return s
}

// Region returns the region's name.
func (s *Session) Region() string { return s.config.Region }

// Config builds a client of any service, which signs as the account and retries nothing.
func (s *Session) Config() sdk.Config { return s.config.Copy() }

// Credentials returns the keys to sign with, from a cache while they last. Call it ahead of a
// request, so that their absence is not mistaken for an outage.
func (s *Session) Credentials(ctx context.Context) (sdk.Credentials, *Failure) {
	return s.identity.retrieve(ctx)
}

// AsRole assumes a role afresh, and returns what [Session.Config] would for it.
func (s *Session) AsRole(ctx context.Context, roleARN string) (sdk.Config, *Failure) {
	own, failure := s.Credentials(ctx)
	if failure != nil {
		return sdk.Config{}, failure
	}
	config := s.Config()
	keys, err := assumeRole(config, roleARN, "").Retrieve(ctx)
	if err != nil {
		return sdk.Config{}, stsFailure(err, "AssumeRole", !own.CanExpire)
	}
	config.Credentials = credentials.StaticCredentialsProvider{Value: keys}
	return config, nil
}

// Shared returns the session's one value of a type, such as the poller of all waits of one kind.
func Shared[T any](s *Session, create func(*Session) T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	value, ok := s.shared[reflect.TypeFor[T]()].(T)
	if !ok {
		value = create(s)
		s.shared[reflect.TypeFor[T]()] = value
	}
	return value
}
