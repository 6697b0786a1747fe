package kubewait

import (
	"context"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// attemptTimeout leaves room to list 50,000 objects. Each request has a shorter limit of its own.
const attemptTimeout = 2 * time.Minute

// Open returns the source for a spec. Its watches end with lifetime.
func Open(lifetime context.Context, cluster *kube.Cluster, spec Spec) await.Source[Result] {
	return kube.Open(cluster, spec.goal(), func(client *kube.Client) await.Source[Result] {
		s := &source{asked: spec}
		s.tracker = tracker{
			lifetime: lifetime, client: client, spec: spec.in(client.Namespace),
			began: time.Now(), changes: await.NewSignal(), stopWhen: s.mustReport,
		}
		return await.Source[Result]{
			Goal:           s.goal(),
			Observe:        s.observe,
			Changes:        s.changes,
			Explain:        s.explain,
			MaxDetails:     maxExplained + 2 + spec.LogLines, // Two more lines count what is left out, and head the log.
			AttemptTimeout: attemptTimeout,
		}
	})
}

type source struct {
	tracker
	// asked is the spec without the default namespace.
	asked    Spec
	wasReady bool
}

// goal names a namespace only for a kind that is known to have them, or at the user's word.
func (s *source) goal() string {
	resource, known := s.spec.Kind.BuiltIn()
	if s.attached != nil {
		resource, known = s.selection.resource, true
	}
	spec := s.spec
	if !known {
		spec = s.asked
	} else if !resource.Namespaced {
		spec.Namespace = ""
	}
	return spec.goal()
}

func (s *source) observe(ctx context.Context) await.Observation[Result] {
	began := time.Now()
	err := s.sync(ctx)
	if err == nil && unconfirmed(ctx, s.wasReady) && s.state() == await.Ready && !s.mustReport() &&
		(len(s.spec.Names) > 1 || len(s.watches()) > 1) {
		// An object and its related ones move together, so their lists from this look will do.
		if len(s.spec.Names) > 1 {
			began = time.Now()
		}
		relist(s.watches(), began)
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
	seen.Goal, s.wasReady = s.goal(), seen.State == await.Ready
	return seen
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
