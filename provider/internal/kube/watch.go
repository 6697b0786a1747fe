package kube

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Pause is the pace while a cluster cannot be watched. It is the MaxPause of such a finding, so
// that a wait notices the end of an outage within it.
const Pause = time.Second

// Store receives what a Watch sees. Calls never overlap, and happen only inside Sync and Drain.
type Store interface {
	Put(*Object)
	Remove(key string)
}

// Objects is the Store that simply keeps every object, by Key.
type Objects map[string]*Object

// Put implements Store.
func (o Objects) Put(object *Object) { o[Key(object)] = object }

// Remove implements Store.
func (o Objects) Remove(key string) { delete(o, key) }

// Watch keeps a Store up to date with some queries.
//
// It is not an informer, because those hide 401s and 403s, may start from a stale cache, and back
// off for up to a minute. Here every error reaches the caller, and the wait loop does the retrying.
type Watch struct {
	// StopWhen, if set, is asked after each change. True leaves later changes for the next Sync,
	// so that a state that lasted only an instant is still seen.
	StopWhen func() bool

	lifetime context.Context
	changes  await.Signal
	feeds    []*feed
	failure  error
	retryAt  time.Time
	// crash is a panic in a stream, which no new list makes up for.
	crash error

	mu    sync.Mutex
	store Store
}

// Watch makes no request until the first Sync, and stops when lifetime ends.
func (c *Client) Watch(lifetime context.Context, changes await.Signal, store Store, queries ...Query) *Watch {
	w := &Watch{lifetime: lifetime, changes: changes, store: store}
	for _, q := range queries {
		w.feeds = append(w.feeds, &feed{reader: reader{client: c, query: q}, keys: map[string]bool{}})
	}
	return w
}

// Sync brings the store up to date. After an error the store must not be judged; see Classify.
func (w *Watch) Sync(ctx context.Context) error {
	for _, f := range w.feeds {
		if f.watchFrom != "" {
			w.follow(f, f.watchFrom)
		}
	}
	if w.Drain() {
		return nil
	}
	if w.crash != nil {
		return w.crash
	}
	// One feed's events bring on looks at any rate, which must not become retries for another.
	if time.Now().Before(w.retryAt) {
		return w.failure
	}
	w.RelistIfOlderThan(await.FreshSince(ctx))
	// A stream that ended is never resumed. A resumed one is silent until it has caught up, and
	// the store would pass for current in the meantime.
	lists, listing := errgroup.WithContext(ctx)
	lists.SetLimit(maxParallelRequests)
	for _, f := range w.feeds {
		if f.stream == nil {
			lists.Go(guarded(func() error { return w.relist(listing, f) }))
		}
	}
	if err := lists.Wait(); err != nil {
		w.fail(err)
		return err
	}
	w.failure = nil
	w.Drain()
	return w.crash
}

func (w *Watch) fail(err error) {
	w.failure, w.retryAt = err, time.Now().Add(max(retryAfter(err), Pause/2))
}

// Drain applies the events that have arrived, and reports whether StopWhen cut that short. A caller
// that has read something else since Sync calls it, so that both are judged as of one moment.
func (w *Watch) Drain() (stopped bool) {
	if stopped = slices.ContainsFunc(w.feeds, w.drain); stopped {
		w.changes.Notify()
	}
	return stopped
}

// RelistIfOlderThan has the next Sync read anew whatever was last listed before a given time.
func (w *Watch) RelistIfOlderThan(before time.Time) {
	for _, f := range w.feeds {
		if !f.listedAt.Before(before) {
			continue
		}
		if f.watchFrom = ""; f.stream != nil {
			f.stream.stop()
			f.stream, f.confirming = nil, true
		}
	}
}

// Pace says in a finding when to look next: on a signal, soon to mend a broken stream, or at the
// wait's own pace where RBAC allows only polling.
func Pace(found *await.Finding, watches ...*Watch) {
	found.Watched = true
	for _, w := range watches {
		for _, f := range w.feeds {
			found.Watched = found.Watched && f.stream != nil
			if f.stream == nil && !f.mayNotWatch && !f.onlyGet() {
				found.MaxPause = Pause
			}
		}
	}
}
