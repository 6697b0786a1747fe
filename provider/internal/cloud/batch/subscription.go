package batch

import (
	"context"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Subscription is one wait's interest in one key.
type Subscription[K comparable, V any] struct {
	poller  *Poller[K, V]
	life    context.Context
	key     K
	changes await.Signal

	// The poller's mutex guards the rest.
	joined bool
	// The latest rounds that included this wait, that gave it an answer, and that it has seen.
	asked, answered, taken int
	answer                 Answer[V]
	sentAt                 time.Time
}

// Subscribe puts the key into every round from the first look until life ends. The wait must
// use changes as its Source.Changes.
func (p *Poller[K, V]) Subscribe(life context.Context, key K, changes await.Signal) *Subscription[K, V] {
	return &Subscription[K, V]{poller: p, life: life, key: key, changes: changes}
}

// Look returns an answer that the wait has not seen yet, to a request sent after its first look
// began. While the poller rests, it returns a failure at once.
func (s *Subscription[K, V]) Look(ctx context.Context) Answer[V] {
	for {
		if answer, ok := s.look(ctx, spacing); ok {
			return answer
		}
	}
}

// LookUnlessChanged is Look for a wait whose changes have another sender too. It gives way as
// soon as that one signals. Such signals bring on looks at any rate, so after the first answer
// it asks for no more than one round a second.
func (s *Subscription[K, V]) LookUnlessChanged(ctx context.Context) (Answer[V], bool) {
	return s.look(ctx, await.APIPause)
}

// Judge turns an answer into an observation.
func Judge[V, R any](answer Answer[V], judge func(V) await.Observation[R]) await.Observation[R] {
	var seen await.Observation[R]
	if answer.Failure != nil {
		seen.Finding = *answer.Failure
	} else {
		seen = judge(answer.Value)
	}
	seen.RetryAfter = answer.rest
	return seen
}

func (s *Subscription[K, V]) look(ctx context.Context, gap time.Duration) (Answer[V], bool) {
	p := s.poller
	p.mu.Lock()
	defer p.mu.Unlock()
	s.join()
	if s.taken == 0 {
		gap = spacing
	}
	for signalled := false; ; signalled = s.block(ctx) {
		rest, inFlight := p.resting(), s.asked > s.answered
		switch {
		case s.answered > s.taken && !s.sentAt.Before(await.FreshSince(ctx)):
			return s.take(), true
		case ctx.Err() != nil || s.life.Err() != nil:
			return Answer[V]{Failure: new(await.Unreachable.Says("the API did not answer in time")), rest: rest}, true
		case signalled:
			return Answer[V]{}, false
		case inFlight:
		case rest > spacing:
			return Answer[V]{Failure: new(await.Unreachable.Says("%s", p.restCause)), rest: rest}, true
		default:
			p.schedule(gap)
		}
	}
}

func (s *Subscription[K, V]) take() Answer[V] {
	// Left pending, the signal for this very answer would bring on a needless round.
	select {
	case <-s.changes:
	default:
	}
	s.taken, s.answer.rest = s.answered, s.poller.resting()
	return s.answer
}

// block gives up the poller's mutex until something happens, and reports whether it was a signal.
func (s *Subscription[K, V]) block(ctx context.Context) (signalled bool) {
	news := s.poller.news
	s.poller.mu.Unlock()
	defer s.poller.mu.Lock()
	select {
	case <-s.changes:
		return true
	case <-news:
	case <-ctx.Done():
	case <-s.life.Done():
	}
	return false
}

func (s *Subscription[K, V]) join() {
	if s.joined {
		return
	}
	s.joined = true
	p := s.poller
	p.join(s)
	context.AfterFunc(s.life, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.leave(s)
	})
}
