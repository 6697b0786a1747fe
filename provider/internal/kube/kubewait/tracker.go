package kubewait

import (
	"context"
	"errors"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// tracker keeps the verdicts on the objects of one Spec up to date. WaitForK8sCondition has one,
// and WaitForK8sObjects one for each kind and namespace.
type tracker struct {
	lifetime context.Context
	client   *kube.Client
	spec     Spec
	began    time.Time
	changes  await.Signal
	// stopWhen is the StopWhen of its watches.
	stopWhen func() bool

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

// sync brings the selection up to date.
func (t *tracker) sync(ctx context.Context) error {
	if t.attached == nil {
		resource, err := t.client.Resolve(ctx, t.spec.Kind, t.began)
		if err != nil {
			return err
		}
		definition, err := t.definitionOf(ctx, resource)
		if err != nil {
			return err
		}
		t.attach(resource)
		t.selection.definition = definition
	}
	if err := t.watch.Sync(ctx); err != nil || len(t.watches()) == 1 {
		return err
	}
	if t.stopWhen() {
		// That is reported first, and the related objects are read on the next look.
		t.changes.Notify()
		return nil
	}
	err := t.relatedWatch.Sync(ctx)
	if related := t.selection.related; related.optional && kube.IsForbidden(err) {
		related.refused, err = true, nil
	}
	if !t.stopWhen() {
		t.watch.Drain()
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

func (t *tracker) attach(resource kube.Resource) {
	lifetime, stop := context.WithCancel(t.lifetime)
	a := &attached{selection: newSelection(t.spec, resource), stop: stop}
	a.watch = t.client.Watch(lifetime, t.changes, a.selection, t.spec.queries(resource)...)
	a.watch.StopWhen = t.stopWhen
	if related := a.selection.related; related != nil {
		a.relatedWatch = t.client.Watch(lifetime, t.changes, related, related.query)
		a.relatedWatch.StopWhen = t.stopWhen
	}
	t.attached = a
}

func (t *tracker) classify(ctx context.Context, err error) await.Finding {
	var notServed *kube.NotServedError
	if !errors.As(err, &notServed) {
		return t.client.Classify(err)
	}
	// The kind may come back in another version, so it is looked up again.
	if t.attached != nil {
		t.stop()
		t.attached = nil
	}
	if t.spec.Delete {
		return t.client.GoneWithKind(ctx, t.spec.Kind)
	}
	return t.client.Classify(err)
}
