package kubewait

import (
	"context"
	"errors"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// attemptTimeout leaves room to list 50,000 objects. Each request has a shorter limit of its own.
const attemptTimeout = 2 * time.Minute

// Open returns the source for a spec. Its watches end with lifetime.
func Open(lifetime context.Context, cluster *kube.Cluster, spec Spec) await.Source[Result] {
	return kube.Open(cluster, spec.goal(), func(client *kube.Client) await.Source[Result] {
		s := &source{lifetime: lifetime, client: client, spec: spec.in(client.Namespace), began: time.Now(), changes: await.NewSignal()}
		return await.Source[Result]{
			Goal:           s.spec.goal(),
			Observe:        s.observe,
			Changes:        s.changes,
			Explain:        s.explain,
			AttemptTimeout: attemptTimeout,
		}
	})
}

type source struct {
	lifetime context.Context
	client   *kube.Client
	spec     Spec
	began    time.Time
	changes  await.Signal
	wasReady bool

	// attached is nil until the kind is found.
	*attached
}

// attached is the watches on one resource.
type attached struct {
	selection    *selection
	watch        *kube.Watch
	relatedWatch *kube.Watch
	stop         context.CancelFunc
}

func (s *source) observe(ctx context.Context) await.Observation[Result] {
	began := time.Now()
	err := s.sync(ctx)
	// One stream can lag behind another, so what several of them add up to may never have been true.
	if err == nil && !s.wasReady && s.state() == await.Ready && !s.mustReport() &&
		(len(s.spec.Names) > 1 || len(s.watches()) > 1) {
		for _, watch := range s.watches() {
			watch.RelistIfOlderThan(began)
		}
		err = s.sync(ctx)
	}
	var seen await.Observation[Result]
	if err != nil {
		seen.Finding = s.classify(ctx, err)
	} else {
		seen.Finding = s.selection.finding()
		kube.Pace(&seen.Finding, s.watches()...)
		if seen.State == await.Ready {
			seen.Result = s.selection.result()
		}
	}
	s.wasReady = seen.State == await.Ready
	return seen
}

// sync brings the selection up to date.
func (s *source) sync(ctx context.Context) error {
	if s.attached == nil {
		resource, err := s.client.Resolve(ctx, s.spec.Kind, s.began)
		if err != nil {
			return err
		}
		s.attach(resource)
	}
	if err := s.watch.Sync(ctx); err != nil || len(s.watches()) == 1 {
		return err
	}
	if s.mustReport() {
		// That is reported first, and the related objects are read on the next look.
		s.changes.Notify()
		return nil
	}
	err := s.relatedWatch.Sync(ctx)
	if !s.mustReport() {
		s.watch.Drain()
	}
	return err
}

// watches returns those in use.
func (a *attached) watches() []*kube.Watch {
	if a.relatedWatch == nil || !a.selection.related.needed() {
		return []*kube.Watch{a.watch}
	}
	return []*kube.Watch{a.watch, a.relatedWatch}
}

func (s *source) attach(resource kube.Resource) {
	lifetime, stop := context.WithCancel(s.lifetime)
	a := &attached{selection: newSelection(s.spec, resource), stop: stop}
	a.watch = s.client.Watch(lifetime, s.changes, a.selection, s.spec.queries(resource)...)
	a.watch.StopWhen = s.mustReport
	if related := a.selection.related; related != nil {
		a.relatedWatch = s.client.Watch(lifetime, s.changes, related, related.query)
		a.relatedWatch.StopWhen = s.mustReport
	}
	s.attached = a
}

// mustReport spots the states that count however briefly they last: a dip, which starts stableFor
// over, a failure, and the completion of a Job, which may be cleaned up the next instant.
func (s *source) mustReport() bool {
	state := s.state()
	if s.wasReady {
		return state != await.Ready
	}
	return state == await.Failed || state == await.Ready && !s.spec.Delete && same(s.selection.resource, kube.Jobs)
}

func (s *source) state() await.State { return s.selection.counts().state(s.spec) }

func (s *source) classify(ctx context.Context, err error) await.Finding {
	var notServed *kube.NotServedError
	if !errors.As(err, &notServed) {
		return s.client.Classify(err)
	}
	// The kind may come back in another version, so it is looked up again.
	if s.attached != nil {
		s.stop()
		s.attached = nil
	}
	if s.spec.Delete {
		return s.goneWithItsKind(ctx)
	}
	return s.client.Classify(err)
}

// goneWithItsKind passes only on the word of a new discovery, from a server that has fully started.
func (s *source) goneWithItsKind(ctx context.Context) await.Finding {
	err := s.client.Started(ctx)
	if err == nil {
		_, err = s.client.Resolve(ctx, s.spec.Kind, time.Now())
	}
	var notServed *kube.NotServedError
	switch {
	case err == nil:
		err = &kube.NotServedError{Kind: s.spec.Kind.String(), Doubt: "the server lists it, but answers 404"}
	case errors.As(err, &notServed) && notServed.Doubt == "":
		found := await.Ready.Says("gone, with its kind")
		found.Warning = notServed.Error() + ", so its objects count as deleted; check the spelling if that is a surprise"
		return found
	}
	return s.client.Classify(err)
}
