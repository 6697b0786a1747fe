package kubewait

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/helm"
)

// maxCRDsByName is how many CRDs are read one by one. All of a cluster's can take 100 MB.
const maxCRDsByName = 50

var crds = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

// groupPlans divides the set by kind and namespace.
func (s *setSource) groupPlans(ctx context.Context) ([]groupPlan, error) {
	switch {
	case s.set.LabelSelector != "":
		return s.planSelector(ctx)
	case s.release == nil:
		return s.planMembers(ctx, s.set.Members)
	case !s.release.awaited():
		return nil, nil
	case s.searchesKinds():
		return s.planLeftovers(ctx)
	}
	return s.planMembers(ctx, s.release.members)
}

// resolve finds a kind, or guesses at one that is not served.
func (s *setSource) resolve(ctx context.Context, kind kube.Kind) (groupPlan, error) {
	resource, err := s.client.Resolve(ctx, kind, s.surveyAfter)
	if _, notServed := errors.AsType[*kube.NotServedError](err); notServed {
		plan := s.planFor(kind.Guess())
		plan.spec.Kind, plan.notServed = kind, err
		return plan, nil
	}
	return s.planFor(resource), err
}

// planFor is the plan for every object of a resource, for the caller to narrow.
func (s *setSource) planFor(resource kube.Resource) groupPlan {
	spec := Spec{Kind: kube.KindOf(resource.GroupKind().WithVersion("")), Rules: s.set.Rules, Delete: s.set.Until == UntilDeleted}
	spec.Rules.InSet = true
	if resource.Namespaced {
		spec.Namespace = s.set.Namespace
	}
	return groupPlan{resource: resource, spec: spec}
}

func (s *setSource) planMembers(ctx context.Context, members []Member) ([]groupPlan, error) {
	byKind, plans := map[string]groupPlan{}, map[string]*groupPlan{}
	for _, member := range members {
		plan, known := byKind[member.Kind.String()]
		if !known {
			var err error
			if plan, err = s.resolve(ctx, member.Kind); err != nil {
				return nil, err
			}
			byKind[member.Kind.String()] = plan
		}
		if plan.optional = member.Optional; plan.resource.Namespaced {
			plan.spec.Namespace = cmp.Or(member.Namespace, s.set.Namespace)
		}
		if s.set.Exclude.match(plan.resource, plan.spec.Namespace, member.Name) {
			continue
		}
		key := plan.key()
		if plans[key] == nil {
			plans[key] = &plan
		}
		plans[key].spec.Names = append(plans[key].spec.Names, member.Name)
	}
	var sorted []groupPlan
	for _, key := range slices.Sorted(maps.Keys(plans)) {
		sorted = append(sorted, plans[key].named())
	}
	return sorted, nil
}

// named completes the plan for some names. One query finds them all, so that requests do not grow
// with objects. A Role that is limited by resourceNames allows only a query for each.
func (p groupPlan) named() groupPlan {
	names := slices.Compact(slices.Sorted(slices.Values(p.spec.Names)))
	p.spec.Names, p.spec.Rules.Named = names, true
	if len(names) == 1 || p.resource.GroupKind() == crds && len(names) <= maxCRDsByName {
		return p
	}
	p.fallback = new(p.spec)
	p.spec.OneQuery = true
	p.spec.Only = func(object *kube.Object) bool {
		_, named := slices.BinarySearch(names, object.GetName())
		return named
	}
	// Helm's records are most of the bytes among a namespace's Secrets.
	isRecord := func(name string) bool { return strings.HasPrefix(name, helm.SecretPrefix) }
	if same(p.resource, kube.Secrets) && !slices.ContainsFunc(names, isRecord) {
		p.spec.FieldSelector = "type!=" + helm.SecretType
	}
	return p
}
