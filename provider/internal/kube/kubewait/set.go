package kubewait

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/helm"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/manifest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

// Until is what a set is waited for.
type Until string

// The values of the input with that name.
const (
	UntilReady    Until = "ready"
	UntilDeleted  Until = "deleted"
	UntilAdmitted Until = "admitted"
)

// Set is objects of any kinds, named by one of Release, Members and LabelSelector.
type Set struct {
	Release     helm.Release
	MinRevision int

	Members []Member

	LabelSelector string
	// Kinds may hold categories. With none, those that report a status are searched.
	Kinds    []kube.Kind
	MinCount int

	// Namespace is for whatever names none. It is empty for the client's default.
	Namespace string
	Exclude   Exclusions
	Until     Until
	Rules     readiness.Rules
	LogLines  int
}

// SetResult is what a set gave when it passed.
type SetResult struct {
	// Objects are sorted "Kind/namespace/name".
	Objects  []string
	Revision int
}

// Member is one named object of a set.
type Member struct {
	Kind            kube.Kind
	Namespace, Name string
	// Optional members count only while they exist.
	Optional bool
	// Definition is the whole object. It is kept only for a dry run.
	Definition *kube.Object
}

// ParseTarget reads "kind/name" or "kind/namespace/name".
func ParseTarget(text string) (Member, error) {
	kindText, namespace, name, ok := splitTarget(text)
	kind, err := kube.ParseKind(kindText)
	if !ok || err != nil || kube.CheckName(name) != nil || strings.Contains(name, "*") {
		return Member{}, fmt.Errorf(`entry %q must be "kind/name" or "kind/namespace/name", such as "Deployment/shop/api"`, text)
	}
	return Member{Kind: kind, Namespace: namespace, Name: name}, nil
}

// ParseKind reads an entry of kinds.
func ParseKind(text string) (kube.Kind, error) {
	kind, err := kube.ParseKind(text)
	if err != nil {
		err = fmt.Errorf(`entry %q must be one kind or category, such as "Deployment" or "all"`, text)
	}
	return kind, err
}

// splitTarget leaves empty the parts that the text does not have.
func splitTarget(text string) (kind, namespace, name string, ok bool) {
	parts := strings.Split(text, "/")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	if len(parts) > 1 {
		name = parts[len(parts)-1]
	}
	if len(parts) == 3 {
		namespace = parts[1]
	}
	ok = len(parts) <= 3 && !slices.Contains(parts, "") && (namespace == "" || kube.CheckNamespace(namespace) == nil)
	return parts[0], namespace, name, ok
}

// ParseManifest returns the members that YAML or JSON text defines. Its error never quotes the text.
func ParseManifest(text string, until Until) (members []Member, err error) {
	err = manifest.Reader{Each: func(object *kube.Object) error {
		member := memberFor(object)
		if until == UntilAdmitted {
			member.Definition = object
		} else if member.Name == "" && member.Optional {
			return nil
		} else if member.Name == "" {
			return errors.New("has only a generateName, by which its object cannot be found; use labelSelector")
		}
		members = append(members, member)
		return nil
	}}.Read(text)
	if err == nil && len(members) == 0 {
		err = errors.New("has no objects, and an empty set never passes")
	}
	return members, err
}

// memberFor leaves out the version: an object is the same in each, and its own may be retired.
func memberFor(object *kube.Object) Member {
	return Member{
		Kind:      kube.KindOf(object.GroupVersionKind().GroupKind().WithVersion("")),
		Namespace: object.GetNamespace(), Name: object.GetName(),
		// `helm template` prints hooks, which Helm may delete once they have run, or never create.
		Optional: helm.IsHook(object),
	}
}

func (s Set) isRelease() bool { return s.Release.Name != "" }

// TakesDefaultNamespace reports whether the provider's namespace can decide what is found.
func (s Set) TakesDefaultNamespace() bool {
	if s.Namespace != "" || s.Release.Namespace != "" {
		return false
	}
	return len(s.Members) == 0 || slices.ContainsFunc(s.Members, func(m Member) bool {
		return m.Namespace == "" && m.Kind.Guess().Namespaced
	})
}

// in fills in the default namespace. That of a release is the default for its objects.
func (s Set) in(defaultNamespace string) Set {
	s.Namespace = cmp.Or(s.Release.Namespace, s.Namespace, defaultNamespace)
	s.Release.Namespace = s.Namespace
	return s
}

// AllExcluded reports whether it is plain, without a cluster, that no member is left.
func (s Set) AllExcluded() bool {
	return len(s.Members) > 0 && !slices.ContainsFunc(s.Members, func(m Member) bool {
		return !s.Exclude.match(m.Kind.Guess(), cmp.Or(m.Namespace, s.Namespace), m.Name)
	})
}

func (s Set) goal() string { return s.subject() + " to be " + string(s.Until) }

func (s Set) subject() string {
	switch {
	case s.isRelease():
		return "Helm release " + s.Release.String()
	case len(s.Members) == 1:
		only := s.Members[0]
		return only.Kind.String() + " " + kube.KeyOf(only.Namespace, cmp.Or(only.Name, "(with a generated name)"))
	case len(s.Members) > 1:
		return fmt.Sprintf("a set of %d objects", len(s.Members))
	case s.Namespace == "":
		return "every object with " + s.LabelSelector
	}
	return "every object with " + s.LabelSelector + " in " + s.Namespace
}
