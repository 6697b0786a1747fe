package kube

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const categoryAdvice = "to wait for several kinds, use WaitForK8sObjects with labelSelector and kinds"

// Served is what the server said it serves, in one discovery. It is shared, and never changes.
type Served struct {
	// BrokenGroups are registered but did not answer, so they may have kinds that are not listed.
	// A group that is neither here nor behind any resource is absent.
	BrokenGroups []string

	askedAt time.Time
	// resources has each group's preferred version first.
	resources []Resource
}

// Namespaced returns every namespaced kind that can be read, in its preferred version.
func (s Served) Namespaced() []Resource {
	return preferred(s.resources, func(r Resource) bool { return r.Namespaced })
}

// Listable returns every kind that can be listed, in its preferred version.
func (s Served) Listable() []Resource {
	return preferred(s.resources, func(r Resource) bool { return r.Supports("list") })
}

// Expand returns the one resource behind a kind, or those of a category such as "all". The
// category may have more in BrokenGroups.
func (s Served) Expand(kind Kind) ([]Resource, error) {
	if members := s.category(kind); len(members) > 0 {
		return members, nil
	}
	resource, err := s.find(kind)
	if err != nil {
		return nil, err
	}
	return []Resource{resource}, nil
}

// category is empty for a name that is a kind's too.
func (s Served) category(kind Kind) []Resource {
	if kind.group != nil || len(kind.among(s.resources)) > 0 {
		return nil
	}
	return preferred(s.resources, func(r Resource) bool { return slices.ContainsFunc(r.categories, kind.isNamed) })
}

// preferred returns the first version of each wanted kind.
func preferred(resources []Resource, wanted func(Resource) bool) []Resource {
	var found []Resource
	seen := map[schema.GroupKind]bool{}
	for _, resource := range resources {
		if wanted(resource) && !seen[resource.GroupKind()] {
			found, seen[resource.GroupKind()] = append(found, resource), true
		}
	}
	return found
}

func (s Served) find(kind Kind) (Resource, error) {
	matches := kind.among(s.resources)
	if apiVersions := apiVersionsOf(matches); len(apiVersions) > 1 {
		return Resource{}, refusal(fmt.Sprintf("several groups serve the kind %s; set apiVersion to one of: %s",
			kind, strings.Join(apiVersions, ", ")))
	}
	if len(matches) > 0 {
		return matches[0], nil
	}
	if members := s.category(kind); len(members) > 0 {
		kinds := make([]string, len(members))
		for i, member := range members {
			kinds[i] = member.Kind
		}
		return Resource{}, refusal(fmt.Sprintf("%s is a category (%s), not a kind; name one kind, or %s",
			kind, strings.Join(await.Bounded(kinds, 3), ", "), categoryAdvice))
	}
	return Resource{}, s.missing(kind)
}

// apiVersionsOf has one for each group.
func apiVersionsOf(resources []Resource) []string {
	var groups, apiVersions []string
	for _, resource := range resources {
		if !slices.Contains(groups, resource.Group) {
			groups, apiVersions = append(groups, resource.Group), append(apiVersions, resource.APIVersion())
		}
	}
	return apiVersions
}
