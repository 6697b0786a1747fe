package kubewait

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/diagnose"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

// unready is an object that holds a wait up.
type unready struct {
	resource        kube.Resource
	key, reason     string
	failed, missing bool
}

// unready returns such objects in no order, with or without the named ones that do not exist.
func (s *selection) unready(withMissing bool) []unready {
	c := s.counts()
	objects := make([]unready, 0, c.unready())
	for _, outcome := range []readiness.Outcome{readiness.Fatal, readiness.Failed, readiness.Waiting} {
		for key, verdict := range s.tally.byOutcome[outcome] {
			objects = append(objects, unready{resource: s.resource, key: key, reason: verdict.Reason, failed: outcome != readiness.Waiting})
		}
	}
	if withMissing && c.missing > 0 {
		for _, key := range s.missing() {
			objects = append(objects, unready{resource: s.resource, key: key, reason: "not found", missing: true})
		}
	}
	return objects
}

// compareUnready puts first the objects that have most to tell.
func compareUnready(a, b unready) int {
	return cmp.Or(a.rank()-b.rank(), strings.Compare(a.resource.Kind, b.resource.Kind), strings.Compare(a.key, b.key))
}

func (u unready) rank() int {
	switch {
	case u.failed:
		return 0
	case u.missing:
		return 2
	}
	return 1
}

func (u unready) name() string { return strings.TrimSpace(u.resource.Kind + " " + u.key) }

func (u unready) String() string { return u.name() + ": " + u.reason }

// causes returns what a doctor can add to the reason.
func (u unready) causes(ctx context.Context, doctor *diagnose.Doctor) []string {
	if u.missing {
		return nil
	}
	query := kube.Query{Resource: u.resource, Name: u.key}
	if namespace, name, namespaced := strings.Cut(u.key, "/"); namespaced {
		query.Namespace, query.Name = namespace, name
	}
	return slices.DeleteFunc(doctor.Causes(ctx, query), func(cause string) bool { return strings.HasSuffix(cause, ": "+u.reason) })
}
