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
}

// Subscribe puts the key into every round from the first look until life ends. The wait must
// use changes as its Source.Changes.
func (p *Poller[K, V]) Subscribe(life context.Context, key K, changes await.Signal) *Subscription[K, V] {
	return &Subscription[K, V]{poller: p, life: life, key: key, changes: changes}
}

// Observe judges an answer that the wait has not seen yet, to a request sent after its first
// look began. It consumes a signal that is pending on the wait's changes.
func Observe[K comparable, V, R any](ctx context.Context, s *Subscription[K, V], judge func(V) await.Observation[R]) await.Observation[R] {
	answer, rest := s.look(ctx)
	var seen await.Observation[R]
	if answer.Trouble != nil {
		seen.Finding = *answer.Trouble
	} else {
		seen = judge(answer.Value)
	}
	seen.RetryAfter = rest
	return seen
}

func (s *Subscription[K, V]) look(ctx context.Context) (Answer[V], time.Duration) {
	p := s.poller
	p.mu.Lock()
	defer p.mu.Unlock()
	s.join()
	for {
		rest, inFlight := p.resting(), s.asked > s.answered
		switch {
		case s.answered > s.taken:
			s.taken = s.answered
			// Left pending, the signal for this very answer would bring on a needless round.
			select {
			case <-s.changes:
			default:
			}
			return s.answer, rest
		case ctx.Err() != nil || s.life.Err() != nil:
			return Answer[V]{Trouble: new(await.Unreachable.Says("the API did not answer in time"))}, rest
		case inFlight:
		case rest > spacing:
			return Answer[V]{Trouble: new(await.Unreachable.Says("%s", p.restCause))}, rest
		default:
			p.schedule()
		}
		news := p.news
		p.mu.Unlock()
		select {
		case <-news:
		case <-ctx.Done():
		case <-s.life.Done():
		}
		p.mu.Lock()
	}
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
