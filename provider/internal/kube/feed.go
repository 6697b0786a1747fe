package kube

import (
	"context"
	"errors"
	"time"
)

// feed is one query of a Watch.
type feed struct {
	reader
	keys     map[string]bool
	stream   *stream
	listedAt time.Time
	// watchAfter holds off the next stream, and mayNotWatch says that RBAC is the reason.
	watchAfter  time.Time
	mayNotWatch bool
	// confirming marks a list that may well end the wait. Its stream, from watchFrom, opens only on
	// the next Sync, which saves a request.
	confirming bool
	watchFrom  string
}

func (w *Watch) drain(f *feed) (stopped bool) {
	if f.stream == nil {
		return false
	}
	for range len(f.stream.events) {
		switch e := <-f.stream.events; {
		case e.ended:
			f.stream = nil
			if f.mayNotWatch = verbRefused(e.err); f.mayNotWatch {
				f.watchAfter = time.Now().Add(askAgainAfter)
			}
			if crash, ok := errors.AsType[*crashError](e.err); ok {
				w.crash = crash
			}
			if retryAfter(e.err) > 0 {
				w.fail(e.err)
			}
			return false
		case e.deleted:
			w.remove(f, Key(e.object))
		default:
			w.put(f, e.object)
		}
		// After a failure the store lacks some feed, and what it seems to say means nothing.
		if w.failure == nil && w.StopWhen != nil && w.StopWhen() {
			return true
		}
	}
	return false
}

func (w *Watch) relist(ctx context.Context, f *feed) error {
	f.listedAt = time.Now()
	listed := map[string]bool{}
	version, err := f.read(ctx, pageSize, func(object *Object) error {
		listed[Key(object)] = true
		w.put(f, object)
		return nil
	})
	if err != nil {
		return err
	}
	for key := range f.keys {
		if !listed[key] {
			w.remove(f, key)
		}
	}
	switch {
	case f.confirming:
		f.confirming, f.watchFrom = false, version
		w.changes.Notify()
	// The pause keeps a server that ends every stream at once from causing a busy loop.
	case version != "" && time.Now().After(f.watchAfter):
		w.follow(f, version)
	}
	return nil
}

func (w *Watch) follow(f *feed, version string) {
	f.stream, f.watchFrom, f.watchAfter = f.client.stream(w.lifetime, f.query, version, w.changes), "", time.Now().Add(Pause)
}

func (w *Watch) put(f *feed, object *Object) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f.keys[Key(object)] = true
	w.store.Put(object)
}

func (w *Watch) remove(f *feed, key string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(f.keys, key)
	w.store.Remove(key)
}
