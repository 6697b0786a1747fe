package kubewait

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

const (
	serviceNameLabel = "kubernetes.io/service-name"
	// everyOwner is the key of no object.
	everyOwner = "/"
)

// related is the kube.Store for objects by which others are judged: the EndpointSlices of
// Services, the pods of DaemonSets, or the StorageClasses of claims. A change to one has its owner
// judged again.
type related struct {
	query kube.Query
	// ownerName is nil if every object concerns every owner.
	ownerName func(*kube.Object) string
	neededBy  func(owner *kube.Object) bool
	judge     func(owner *kube.Object)
	// optional means that the owners can be judged without, if RBAC says so.
	optional, refused bool

	everNeeded bool
	owners     kube.Objects
	byOwner    map[string]kube.Objects
	ownerOf    map[string]string
}

func relatedFor(s *selection) *related {
	r := &related{judge: s.judge, owners: kube.Objects{}, byOwner: map[string]kube.Objects{}, ownerOf: map[string]string{}}
	switch spec := s.spec; {
	case spec.Delete:
		return nil
	case same(s.resource, kube.Services) && len(spec.Rules.Criteria) == 0 && !spec.Rules.InSet:
		r.query = kube.Query{Resource: kube.EndpointSlices, Namespace: spec.Namespace, LabelSelector: serviceNameLabel}
		if len(spec.Names) > 0 {
			r.query.LabelSelector += " in (" + strings.Join(spec.Names, ",") + ")"
		}
		r.ownerName = func(slice *kube.Object) string { return slice.GetLabels()[serviceNameLabel] }
		r.neededBy = readiness.NeedsEndpoints
	case same(s.resource, kube.DaemonSets) && spec.Rules.NodeName != "":
		r.query = kube.Query{Resource: kube.Pods, Namespace: spec.Namespace, FieldSelector: onNode(spec.Rules.NodeName)}
		r.ownerName = func(pod *kube.Object) string {
			if owner := metav1.GetControllerOf(pod); owner != nil {
				return owner.Name
			}
			return ""
		}
		r.neededBy = func(*kube.Object) bool { return true }
	case same(s.resource, kube.Claims) && len(spec.Rules.Criteria) == 0:
		r.query, r.neededBy, r.optional = kube.Query{Resource: kube.StorageClasses}, readiness.NeedsStorageClass, true
	default:
		return nil
	}
	return r
}

// needed spares a request, and the right to make it, until some owner calls for it.
func (r *related) needed() bool {
	for _, owner := range r.owners {
		if r.everNeeded = r.everNeeded || r.neededBy(owner); r.everNeeded {
			break
		}
	}
	return r.everNeeded && !r.refused
}

func (r *related) Put(object *kube.Object) {
	key, owner := kube.Key(object), everyOwner
	if r.ownerName != nil {
		owner = kube.KeyOf(object.GetNamespace(), r.ownerName(object))
	}
	if r.ownerOf[key] != owner {
		r.Remove(key)
	}
	if r.byOwner[owner] == nil {
		r.byOwner[owner] = kube.Objects{}
	}
	r.ownerOf[key], r.byOwner[owner][key] = owner, object
	r.rejudge(owner)
}

func (r *related) Remove(key string) {
	owner := r.ownerOf[key]
	delete(r.ownerOf, key)
	if delete(r.byOwner[owner], key); len(r.byOwner[owner]) == 0 {
		delete(r.byOwner, owner)
	}
	r.rejudge(owner)
}

func (r *related) rejudge(owner string) {
	if object, selected := r.owners[owner]; selected {
		r.judge(object)
	} else if owner == everyOwner {
		for _, object := range r.owners {
			r.judge(object)
		}
	}
}

// of returns an owner's objects in a fixed order, so that its verdict does not flicker.
func (r *related) of(owner string) []*kube.Object {
	if r.ownerName == nil {
		owner = everyOwner
	}
	return slices.SortedFunc(maps.Values(r.byOwner[owner]), func(a, b *kube.Object) int {
		return strings.Compare(a.GetName(), b.GetName())
	})
}
