package kube

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// KindOf is the kind that an object or a resource states. With no version, the preferred one will do.
func KindOf(stated schema.GroupVersionKind) Kind {
	return Kind{name: stated.Kind, group: &stated.Group, exact: true, version: stated.Version}
}

// Spells reports whether this is a name of the resource. As in kubectl, the bare
// name of a core kind means that kind alone.
func (k Kind) Spells(resource Resource) bool {
	if known, ok := k.BuiltIn(); ok && known.Group == "" {
		return known.GroupKind() == resource.GroupKind()
	}
	return len(k.among([]Resource{resource})) > 0
}

// Guess stands in for the resource where no server has said what it is.
func (k Kind) Guess() Resource {
	if resource, ok := k.BuiltIn(); ok {
		return resource
	}
	guess := Resource{Kind: k.name, Plural: strings.ToLower(k.name) + "s", Namespaced: true}
	if k.group != nil {
		guess.Group = *k.group
	}
	return guess
}

// IsForbidden reports whether RBAC refused a read.
func IsForbidden(err error) bool {
	_, forbidden := errors.AsType[*forbiddenError](err)
	return forbidden
}
