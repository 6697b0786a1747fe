package kube

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/lazy"
)

// Resource is a kind as one API server serves it.
type Resource struct {
	Group, Version string
	Kind           string
	Plural         string
	ShortNames     []string
	Namespaced     bool
	// HasStatus reports a status subresource. It is known only for kinds found by discovery.
	HasStatus bool

	singular string
}

// GroupKind identifies the kind across versions.
func (r Resource) GroupKind() schema.GroupKind { return schema.GroupKind{Group: r.Group, Kind: r.Kind} }

// APIVersion is the value of an object's apiVersion.
func (r Resource) APIVersion() string {
	return schema.GroupVersion{Group: r.Group, Version: r.Version}.String()
}

// String is the resource as RBAC messages name it, such as "deployments.apps".
func (r Resource) String() string {
	return schema.GroupResource{Group: r.Group, Resource: r.Plural}.String()
}

func core(kind, plural string, namespaced bool, shortNames ...string) Resource {
	return Resource{Version: "v1", Kind: kind, Plural: plural, Namespaced: namespaced, ShortNames: shortNames}
}

func grouped(group, kind, plural string, shortNames ...string) Resource {
	return Resource{Group: group, Version: "v1", Kind: kind, Plural: plural, Namespaced: true, ShortNames: shortNames}
}

// The kinds that waits read beside their target.
var (
	Pods           = core("Pod", "pods", true, "po")
	Services       = core("Service", "services", true, "svc")
	Secrets        = core("Secret", "secrets", true)
	Nodes          = core("Node", "nodes", false, "no")
	Events         = core("Event", "events", true, "ev")
	DaemonSets     = grouped("apps", "DaemonSet", "daemonsets", "ds")
	Jobs           = grouped("batch", "Job", "jobs")
	Ingresses      = grouped("networking.k8s.io", "Ingress", "ingresses", "ing")
	EndpointSlices = grouped("discovery.k8s.io", "EndpointSlice", "endpointslices")
)

// builtIn holds kinds that every supported server has. They need no discovery, and a preview can
// check inputs against them.
var builtIn = []Resource{
	Pods, Services, Secrets, Nodes, Events, DaemonSets, Jobs, Ingresses, EndpointSlices,
	core("ConfigMap", "configmaps", true, "cm"),
	core("Endpoints", "endpoints", true, "ep"),
	core("Namespace", "namespaces", false, "ns"),
	core("PersistentVolume", "persistentvolumes", false, "pv"),
	core("PersistentVolumeClaim", "persistentvolumeclaims", true, "pvc"),
	core("ServiceAccount", "serviceaccounts", true, "sa"),
	grouped("apps", "Deployment", "deployments", "deploy"),
	grouped("apps", "ReplicaSet", "replicasets", "rs"),
	grouped("apps", "StatefulSet", "statefulsets", "sts"),
	grouped("batch", "CronJob", "cronjobs", "cj"),
}

// Kind is a kind as a user spelled it.
type Kind struct {
	name string
	// group is nil if any will do, and empty for the core group.
	group   *string
	version string
}

var (
	kindForm    = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9.-]*$`)
	versionForm = lazy.Regexp(`^v\d+[a-z0-9]*$`)
)

// ParseKind reads any spelling that kubectl takes: Deployment, deploy, deployments.apps or
// deployments.v1.apps.
func ParseKind(text string) (Kind, error) {
	if !kindForm().MatchString(text) {
		return Kind{}, errors.New(`must be one kind without a name, such as "Deployment", "deploy" or "deployments.apps"`)
	}
	name, qualifier, qualified := strings.Cut(text, ".")
	kind := Kind{name: name}
	if qualified {
		group := strings.ToLower(qualifier)
		if version, rest, _ := strings.Cut(group, "."); versionForm().MatchString(version) {
			kind.version, group = version, rest
		}
		kind.group = &group
	}
	return kind, nil
}

// In narrows the kind to an apiVersion.
func (k Kind) In(apiVersion string) (Kind, error) {
	parsed, err := schema.ParseGroupVersion(strings.TrimPrefix(strings.ToLower(apiVersion), "core/"))
	if err != nil || !versionForm().MatchString(parsed.Version) || parsed.Group != "" && !kindForm().MatchString(parsed.Group) {
		return k, errors.New(`must be a group and a version, such as "apps/v1", or "v1" for the core group`)
	}
	if !k.inGroup(parsed.Group) || k.version != "" && k.version != parsed.Version {
		return k, errors.New("names another group or version than kind does; leave it out")
	}
	k.group, k.version = &parsed.Group, parsed.Version
	return k, nil
}

// BuiltIn returns the built-in kind with this spelling. Outside the core group, a cluster may serve
// another kind of the same name as well.
func (k Kind) BuiltIn() (Resource, bool) {
	for _, resource := range k.matches(builtIn) {
		if k.version == "" || k.version == resource.Version {
			return resource, true
		}
	}
	return Resource{}, false
}

func (k Kind) String() string {
	if resource, ok := k.BuiltIn(); ok {
		return resource.Kind
	}
	if k.group != nil && *k.group != "" {
		return k.name + "." + *k.group
	}
	return k.name
}

// inGroup accepts the start of a group, as kubectl does for "ingresses.networking".
func (k Kind) inGroup(group string) bool {
	return k.group == nil || *k.group == group || k.version == "" && strings.HasPrefix(group, *k.group+".")
}

// matches returns the resources with this name, in any version. Full names beat short ones, and
// an exact group, which without a qualifier is the core group, beats the others.
func (k Kind) matches(resources []Resource) []Resource {
	same := func(name string) bool { return strings.EqualFold(name, k.name) }
	var full, short []Resource
	for _, resource := range resources {
		switch {
		case !k.inGroup(resource.Group):
		case same(resource.Kind) || same(resource.Plural) || same(resource.singular):
			full = append(full, resource)
		case slices.ContainsFunc(resource.ShortNames, same):
			short = append(short, resource)
		}
	}
	if len(full) == 0 {
		full = short
	}
	exact := slices.DeleteFunc(slices.Clone(full), func(resource Resource) bool {
		return resource.Group != "" && (k.group == nil || resource.Group != *k.group)
	})
	if len(exact) > 0 {
		return exact
	}
	return full
}
