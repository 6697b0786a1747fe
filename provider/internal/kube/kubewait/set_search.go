package kubewait

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/helm"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

// surveyPause is how often a search that has found too little looks for new kinds and new rights.
const surveyPause = 2 * time.Second

// searchesKinds reports whether the set's kinds depend on what the server serves.
func (s *setSource) searchesKinds() bool {
	return s.set.LabelSelector != "" || s.release != nil && s.set.Until == UntilDeleted && s.release.read.UID == ""
}

// needsSurvey reports that no event on the present watches may ever bring the wait further.
func (s *setSource) needsSurvey() bool {
	return !s.planned || s.allSkipped() || s.set.LabelSelector != "" && s.set.Until == UntilReady && s.counts().matched() < s.set.MinCount
}

func (s *setSource) allSkipped() bool {
	return len(s.groups) > 0 && !slices.ContainsFunc(s.groups, func(g *group) bool { return !g.skipped() })
}

func (s *setSource) planSelector(ctx context.Context) ([]groupPlan, error) {
	plans, err := s.planKinds(ctx)
	// An owner speaks for its objects' readiness, but may be gone long before they are.
	ownersOnly := len(s.set.Kinds) == 0 && s.set.Until == UntilReady
	return s.narrow(plans, s.set.LabelSelector, func(object *kube.Object) bool {
		return !ownersOnly || metav1.GetControllerOfNoCopy(object) == nil
	}), err
}

func (s *setSource) planKinds(ctx context.Context) ([]groupPlan, error) {
	if len(s.set.Kinds) == 0 {
		return s.planDefaultKinds(ctx)
	}
	var plans []groupPlan
	for _, kind := range s.set.Kinds {
		plan, err := s.resolve(ctx, kind)
		if err == nil {
			plans = append(plans, plan)
			continue
		}
		// Only discovery tells a category from a kind that is of no use.
		served, servedErr := s.client.Served(ctx, s.surveyAfter)
		category, expandErr := served.Expand(kind)
		if servedErr != nil || expandErr != nil {
			return nil, err
		}
		if err := checkComplete(served); err != nil {
			return nil, err
		}
		for _, resource := range category {
			plans = append(plans, s.planFor(resource))
		}
	}
	return plans, nil
}

// planDefaultKinds searches the kinds that report a status. A custom kind may do so without a status
// subresource, as an Argo CD Application does, and then only its objects can tell.
func (s *setSource) planDefaultKinds(ctx context.Context) ([]groupPlan, error) {
	plans, err := s.planServed(ctx, kube.Served.Namespaced, func(r kube.Resource) bool {
		return r.Supports("list") && (r.HasStatus || r.Supports("watch") && !readiness.IsKubernetes(r.Group))
	})
	for i := range plans {
		plans[i].spec.OnlyWithStatus = !plans[i].resource.HasStatus
	}
	return plans, err
}

// planLeftovers searches for the objects of a release whose Secrets are gone. Helm deletes those
// without waiting for the objects, which a finalizer may hold for long.
func (s *setSource) planLeftovers(ctx context.Context) ([]groupPlan, error) {
	plans, err := s.planServed(ctx, kube.Served.Listable, func(r kube.Resource) bool { return r.Supports("delete") })
	plans = s.narrow(plans, helm.ManagedSelector, func(object *kube.Object) bool {
		return s.set.Release.Owns(object) && !helm.IsKept(object) && !helm.IsHook(object) && metav1.GetControllerOfNoCopy(object) == nil
	})
	for i := range plans {
		if plan := &plans[i]; plan.resource.Namespaced {
			plan.fallback = new(plan.spec)
			plan.spec.Namespace = ""
		}
	}
	return plans, err
}

// planServed has a plan for each wanted kind among those that the server serves.
func (s *setSource) planServed(ctx context.Context, among func(kube.Served) []kube.Resource, wanted func(kube.Resource) bool) ([]groupPlan, error) {
	served, err := s.client.Served(ctx, s.surveyAfter)
	if err != nil {
		return nil, err
	}
	var plans []groupPlan
	for _, resource := range among(served) {
		if wanted(resource) {
			plan := s.planFor(resource)
			plan.skippable = true
			plans = append(plans, plan)
		}
	}
	return plans, checkComplete(served)
}

// brokenGroupError means that the set may have objects of kinds that the server cannot tell of.
type brokenGroupError string

func (e brokenGroupError) Error() string {
	return "the API group " + string(e) + " does not answer, so its kinds cannot be searched"
}

func checkComplete(served kube.Served) error {
	for _, group := range served.BrokenGroups {
		// The metrics APIs are often down, and store no objects.
		if !strings.HasSuffix("."+group, ".metrics.k8s.io") {
			return brokenGroupError(group)
		}
	}
	return nil
}

// planFailure says what it means that the groups are not known.
func (s *setSource) planFailure(err error) await.Finding {
	if _, broken := errors.AsType[brokenGroupError](err); broken {
		found := await.Unreachable.Says("%s", err)
		if s.release == nil {
			found.Summary += "; to go without, name each kind in kinds"
		}
		return found
	}
	found := s.client.Classify(err)
	// A set has no input for the apiVersion.
	found.Summary = strings.Replace(found.Summary, "set apiVersion to one of", "write it as KIND.GROUP, with the group of one of", 1)
	return found
}

// narrow applies a selector, a filter and the exclusions, and leaves one plan for each kind.
func (s *setSource) narrow(plans []groupPlan, labelSelector string, wanted func(*kube.Object) bool) []groupPlan {
	plans = slices.DeleteFunc(plans, func(plan groupPlan) bool { return s.set.Exclude.matchAll(plan.resource) })
	for i := range plans {
		excluded := s.set.Exclude.about(plans[i].resource)
		plans[i].spec.LabelSelector = labelSelector
		plans[i].spec.Only = func(object *kube.Object) bool {
			return wanted(object) && !excluded.matchName(object.GetNamespace(), object.GetName())
		}
	}
	slices.SortFunc(plans, func(a, b groupPlan) int { return strings.Compare(a.key(), b.key()) })
	return slices.CompactFunc(plans, func(a, b groupPlan) bool { return a.key() == b.key() })
}
