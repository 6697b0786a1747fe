package kubewait

import (
	"context"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// groupPlan is the part of a set that one query finds: a kind in a namespace.
type groupPlan struct {
	// resource is a guess if the kind is not served.
	resource  kube.Resource
	notServed error
	spec      Spec
	// fallback, if set, asks for less, and so takes fewer rights.
	fallback *Spec
	// optional means that named objects count only while they exist.
	optional bool
	// skippable means that the user did not ask for the kind, so RBAC may leave it out.
	skippable bool
}

// group tracks what a groupPlan describes.
type group struct {
	groupPlan
	tracker, fallbackTracker *tracker
	close                    context.CancelFunc

	// problem is why the last sync failed, if it did. The tracker's verdicts then mean nothing.
	problem *await.Finding
	// leftOutAt is when the kind was skipped, or found gone with its CRD. The problem says which.
	leftOutAt time.Time
	everRead  bool
}

func (g *group) sync(ctx context.Context) {
	if g.leftOut() {
		return
	}
	defer await.Recover(func(crash await.Finding) { g.problem = &crash })
	err := g.notServed
	if err == nil {
		err = g.tracker.sync(ctx)
	}
	if g.fallbackTracker != nil && kube.IsForbidden(err) {
		// If both are refused, the first names the one right that would do for all the objects.
		if fallbackErr := g.fallbackTracker.sync(ctx); !kube.IsForbidden(fallbackErr) {
			g.tracker, g.fallbackTracker, err = g.fallbackTracker, nil, fallbackErr
		}
	}
	if err == nil {
		g.problem, g.everRead = nil, true
		return
	}
	g.problem = new(g.tracker.classify(ctx, err))
	if g.problem.State == await.Ready || g.skippable && !g.everRead && kube.IsForbidden(err) {
		g.leftOutAt = time.Now()
	}
}

func (g *group) leftOut() bool { return !g.leftOutAt.IsZero() }

func (g *group) skipped() bool { return g.leftOut() && g.problem.State != await.Ready }

// unserved reports that the kind is not served yet, so that its objects cannot exist.
func (g *group) unserved() bool { return g.problem != nil && g.problem.State == await.Pending }

// awaitsKind reports that the group's plan may be out of date, since its kind comes and goes.
func (g *group) awaitsKind() bool { return g.unserved() || g.notServed != nil && !g.leftOut() }

// selection is nil unless the last sync succeeded.
func (g *group) selection() *selection {
	if g.problem != nil || g.tracker.attached == nil {
		return nil
	}
	return g.tracker.selection
}

func (g *group) watches() []*kube.Watch {
	if g.leftOut() || g.tracker.attached == nil {
		return nil
	}
	return g.tracker.watches()
}

func (g *group) counts() counts {
	if selection := g.selection(); selection != nil {
		return g.countsIn(selection)
	}
	if g.unserved() && !g.optional {
		return counts{missing: max(len(g.spec.Names), 1)}
	}
	return counts{}
}

func (g *group) countsIn(selection *selection) counts {
	c := selection.counts()
	if g.optional || g.spec.Delete {
		c.missing = 0
	}
	return c
}

// unready returns the objects that hold the group up, in no order.
func (g *group) unready() []unready {
	if selection := g.selection(); selection != nil {
		return selection.unready(!g.optional && !g.spec.Delete)
	}
	if !g.unserved() || g.optional {
		return nil
	}
	if len(g.spec.Names) == 0 {
		return []unready{{resource: g.resource, missing: true, reason: g.problem.Summary}}
	}
	objects := make([]unready, len(g.spec.Names))
	for i, name := range g.spec.Names {
		objects[i] = unready{resource: g.resource, key: kube.KeyOf(g.spec.Namespace, name), missing: true, reason: g.problem.Summary}
	}
	return objects
}
