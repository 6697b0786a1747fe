package kube

import (
	"context"
	"time"

	"sigs.k8s.io/json"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const (
	// maxSilence ends a stream that died unnoticed. A live one has a bookmark about every minute.
	maxSilence  = 150 * time.Second
	eventBuffer = 64
)

// stream is one watch request. Its last event says that it ended.
type stream struct {
	events chan event
	stop   context.CancelFunc
}

type event struct {
	object  *Object
	deleted bool
	ended   bool
	err     error
}

// stream returns at once, so that a target that is ready already is not kept waiting for it.
func (c *Client) stream(lifetime context.Context, q Query, version string, changes await.Signal) *stream {
	lifetime, stop := context.WithCancel(lifetime)
	s := &stream{events: make(chan event, eventBuffer), stop: stop}
	emit := func(e event) {
		select {
		case s.events <- e:
			changes.Notify()
		case <-lifetime.Done():
		}
	}
	go func() {
		defer stop()
		err := guarded(func() error { return c.follow(lifetime, q, version, emit) })()
		emit(event{ended: true, err: err})
	}()
	return s
}

func (c *Client) follow(ctx context.Context, q Query, version string, emit func(event)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(requestTimeout, cancel)
	defer watchdog.Stop()

	body, err := c.selecting(q).Param("watch", "true").Param("resourceVersion", version).Param("allowWatchBookmarks", "true").Stream(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	decoder := json.NewDecoderCaseSensitivePreserveInts(body)
	for {
		watchdog.Reset(maxSilence)
		var received struct {
			Type   string         `json:"type"`
			Object map[string]any `json:"object"`
		}
		if err := decoder.Decode(&received); err != nil {
			return err
		}
		switch received.Type {
		case "ADDED", "MODIFIED", "DELETED":
			if object, wanted := q.object(received.Object); wanted {
				emit(event{object: object, deleted: received.Type == "DELETED"})
			}
		case "BOOKMARK":
		default:
			// An ERROR event, most often a 410 for a version that is too old. Listing again cures it.
			return nil
		}
	}
}
