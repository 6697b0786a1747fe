package kubewait

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/helm"
)

const maxParallel = 16

// OpenSet returns the source for a set. Its watches end with lifetime.
func OpenSet(lifetime context.Context, cluster *kube.Cluster, set Set) await.Source[SetResult] {
	return kube.Open(cluster, set.goal(), func(client *kube.Client) await.Source[SetResult] {
		set := set.in(client.Namespace)
		if set.Until == UntilAdmitted {
			return openAdmission(client, set)
		}
		s := &setSource{lifetime: lifetime, client: client, set: set, changes: await.NewSignal(), surveyAfter: time.Now(), mayFail: true}
		if set.isRelease() {
			s.release = &release{set: set, history: helm.History{}}
			s.release.watch = client.Watch(lifetime, s.changes, s.release.history, set.Release.Query())
			s.release.watch.StopWhen = s.mustReportRelease
		}
		return await.Source[SetResult]{
			Goal:           set.goal(),
			Observe:        s.observe,
			Changes:        s.changes,
			Explain:        s.explain,
			MaxDetails:     maxReportLines(set.LogLines),
			AttemptTimeout: attemptTimeout,
		}
	})
}

type setSource struct {
	lifetime context.Context
	client   *kube.Client
	set      Set
	changes  await.Signal
	// release is nil unless the set is one.
	release *release

	groups []*group
	// planned is false while the groups may not be the right ones.
	planned bool
	// surveyAfter is how recent the knowledge of served and forbidden kinds must be.
	surveyAfter time.Time

	wasReady bool
	// mayFail is false while Helm is at work, and may yet replace an object that has failed.
	mayFail bool
}

func (s *setSource) observe(ctx context.Context) await.Observation[SetResult] {
	began, couldFail := time.Now(), s.mayFail
	if since := await.FreshSince(ctx); !since.IsZero() {
		s.survey(since)
	} else if s.needsSurvey() && began.Sub(s.surveyAfter) >= surveyPause {
		s.survey(began)
	}
	seen := await.Observation[SetResult]{Finding: s.look(ctx)}
	// A failure that dates from before Helm had finished is confirmed too.
	if seen.State == await.Ready && unconfirmed(ctx, s.wasReady) || seen.State == await.Failed && s.mayFail && !couldFail {
		relist(s.watches(), time.Now())
		s.survey(began)
		seen.Finding = s.look(ctx)
	}
	if s.wasReady = seen.State == await.Ready; s.wasReady {
		seen.Result = s.result()
	}
	return seen
}

// look reads the release before its objects, so that they are at least as new as its status.
func (s *setSource) look(ctx context.Context) await.Finding {
	if s.release != nil {
		if err := s.release.watch.Sync(ctx); err != nil {
			return s.client.Classify(err)
		}
		changed, err := s.release.update()
		if err != nil {
			return await.Failed.Says("%s", err)
		}
		if changed || !s.release.awaited() {
			s.regroup(nil)
		}
		s.mayFail = s.release.finding().State == await.Ready
	}
	err := s.plan(ctx)
	if err == nil {
		inParallel(s.groups, func(g *group) { g.sync(ctx) })
	}
	return s.finding(err)
}

func (s *setSource) plan(ctx context.Context) error {
	if s.planned && len(s.groups) > 0 && !slices.ContainsFunc(s.groups, (*group).awaitsKind) {
		return nil
	}
	plans, err := s.groupPlans(ctx)
	if s.planned = err == nil; s.planned {
		s.regroup(plans)
	}
	return err
}

// survey has the next look find out again which kinds there are, and which it may read.
func (s *setSource) survey(after time.Time) {
	s.surveyAfter, s.planned = after, s.planned && !s.searchesKinds()
	for _, g := range s.groups {
		if g.leftOutAt.Before(after) {
			g.leftOutAt = time.Time{}
		}
	}
}

// regroup keeps the groups that are still planned, along with their watches.
func (s *setSource) regroup(plans []groupPlan) {
	old := map[string]*group{}
	for _, g := range s.groups {
		old[g.key()] = g
	}
	s.groups = make([]*group, len(plans))
	for i, plan := range plans {
		if s.groups[i] = old[plan.key()]; s.groups[i] == nil {
			s.groups[i] = s.newGroup(plan)
		}
		delete(old, plan.key())
	}
	for _, g := range old {
		g.close()
	}
}

func (p groupPlan) key() string {
	return fmt.Sprint(p.resource.GroupKind(), p.spec.Namespace, p.optional, p.notServed, p.spec.Names)
}

func (s *setSource) newGroup(plan groupPlan) *group {
	lifetime, stop := context.WithCancel(s.lifetime)
	g := &group{groupPlan: plan, close: stop}
	track := func(spec Spec) *tracker {
		t := &tracker{lifetime: lifetime, client: s.client, spec: spec, began: s.surveyAfter, changes: s.changes}
		t.stopWhen = func() bool { return s.mustReport(g.countsIn(t.selection)) }
		return t
	}
	if g.tracker = track(plan.spec); plan.fallback != nil {
		g.fallbackTracker = track(*plan.fallback)
	}
	return g
}

// mustReport spots the states of one group that count however briefly they last: a dip, which
// starts stableFor over, and a failure.
func (s *setSource) mustReport(c counts) bool {
	return s.mayFail && c.failed+c.fatal > 0 || s.wasReady && c.unready() > 0
}

func (s *setSource) mustReportRelease() bool {
	state := s.release.finding().State
	return state == await.Failed || s.wasReady && state != await.Ready
}

func (s *setSource) watches() []*kube.Watch {
	var watches []*kube.Watch
	if s.release != nil {
		watches = append(watches, s.release.watch)
	}
	for _, g := range s.groups {
		watches = append(watches, g.watches()...)
	}
	return watches
}

// inParallel returns when do has for each item. It must not let a panic through.
func inParallel[T any](items []T, do func(T)) {
	var running errgroup.Group
	running.SetLimit(maxParallel)
	for _, item := range items {
		running.Go(func() error {
			do(item)
			return nil
		})
	}
	_ = running.Wait()
}
