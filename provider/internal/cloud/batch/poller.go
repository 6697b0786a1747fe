// Package batch lets many waits share their requests to one cloud account.
//
// A poller has no pace of its own. A wait whose look finds no new answer asks for a round. The
// round covers every wait and wakes them all, so they fall into step with the fastest one.
package batch

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// spacing is the least time between the starts of two rounds. It gathers the first looks of
// waits that begin close together, and is the longest that one of them is held.
const spacing = 250 * time.Millisecond

// Answer is what a round learned about one key.
type Answer[V any] struct {
	Value V
	// Failure, if set, says why there is no value.
	Failure *await.Finding

	rest time.Duration // what was left of the poller's rest when a look took the answer
}

// Rest is a time in which no round may start.
type Rest struct {
	Length time.Duration
	// Reason is shown to the waits that have to do without an answer.
	Reason string
}

// Fetch asks the cloud about distinct keys, and answers each of them. It must limit the time of
// its requests. Calls overlap when one is slow, so that a hung request holds up no new wait.
type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]Answer[V], Rest)

// Poller runs the rounds for one account.
type Poller[K comparable, V any] struct {
	fetch Fetch[K, V]

	mu          sync.Mutex
	subscribers map[*Subscription[K, V]]struct{}
	// requests lasts while anyone is subscribed. It is no wait's own context, since one wait's
	// end must not fail a request that others depend on.
	requests  context.Context
	abandon   context.CancelFunc
	rounds    int // how many have started
	lastStart time.Time
	next      *time.Timer
	due       time.Time // when next fires, or zero
	restUntil time.Time
	restCause string
	news      chan struct{} // closed and replaced whenever a blocked look should think again
}

// NewPoller returns an idle poller.
func NewPoller[K comparable, V any](fetch Fetch[K, V]) *Poller[K, V] {
	return &Poller[K, V]{fetch: fetch, subscribers: map[*Subscription[K, V]]struct{}{}, news: make(chan struct{})}
}

func (p *Poller[K, V]) join(s *Subscription[K, V]) {
	if len(p.subscribers) == 0 {
		p.requests, p.abandon = context.WithCancel(context.Background())
	}
	p.subscribers[s] = struct{}{}
}

func (p *Poller[K, V]) leave(s *Subscription[K, V]) {
	delete(p.subscribers, s)
	if len(p.subscribers) == 0 && p.abandon != nil {
		p.abandon()
	}
}

// schedule makes sure that a round starts once gap has passed since the last one did.
func (p *Poller[K, V]) schedule(gap time.Duration) {
	delay := max(time.Until(p.lastStart.Add(gap)), p.resting())
	due := time.Now().Add(delay)
	// A timer that cannot be stopped has fired, and its round is about to start.
	if p.due.IsZero() || due.Before(p.due) && p.next.Stop() {
		p.due, p.next = due, time.AfterFunc(delay, p.runRound)
	}
}

func (p *Poller[K, V]) resting() time.Duration { return max(time.Until(p.restUntil), 0) }

func (p *Poller[K, V]) runRound() {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.announce()
	p.due = time.Time{}
	// An earlier round may have been told to rest since this one was scheduled.
	if len(p.subscribers) == 0 || p.resting() > 0 {
		return
	}
	p.rounds++
	p.lastStart = time.Now()
	round, sentAt, ctx := p.rounds, p.lastStart, p.requests
	covered := slices.Collect(maps.Keys(p.subscribers))
	keys := map[K]struct{}{}
	for _, s := range covered {
		s.asked = round
		keys[s.key] = struct{}{}
	}

	p.mu.Unlock()
	answers, rest := p.guardedFetch(ctx, slices.Collect(maps.Keys(keys)))
	p.mu.Lock()

	if rest.Length > p.resting() {
		p.restUntil, p.restCause = time.Now().Add(rest.Length), rest.Reason
	}
	for _, s := range covered {
		if _, present := p.subscribers[s]; present && round > s.answered {
			s.answered, s.answer, s.sentAt = round, answers[s.key], sentAt
			s.changes.Notify()
		}
	}
}

// guardedFetch makes a panic the answer to every key of its round. A round runs on a timer's
// goroutine, where one would end the plugin.
func (p *Poller[K, V]) guardedFetch(ctx context.Context, keys []K) (answers map[K]Answer[V], rest Rest) {
	defer await.Recover(func(crash await.Finding) {
		answers = map[K]Answer[V]{}
		for _, key := range keys {
			answers[key] = Answer[V]{Failure: &crash}
		}
	})
	return p.fetch(ctx, keys)
}

func (p *Poller[K, V]) announce() {
	close(p.news)
	p.news = make(chan struct{})
}
