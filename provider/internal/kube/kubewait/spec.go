// Package kubewait has the sources behind WaitForK8sCondition and WaitForK8sObjects. A tracker
// watches objects of one kind, and has package readiness judge each. The source for a [Spec] sums up
// the verdicts of one tracker, and that for a [Set] those of one for each kind and namespace.
package kubewait

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

const maxNamesShown = 3

// Spec is which objects to wait for, and for what.
type Spec struct {
	Kind kube.Kind
	// Namespace is empty for the client's default.
	Namespace     string
	AllNamespaces bool
	// Names must all exist, unless MinReady is set. Without names, the selectors apply.
	Names         []string
	LabelSelector string
	FieldSelector string
	// OneQuery looks for all the Names among what the selectors find.
	OneQuery bool
	// Only, if set, chooses among the objects that the server sends.
	Only func(*kube.Object) bool
	// OnlyWithStatus leaves out the objects that have no status, and are not expected to get one.
	OnlyWithStatus bool

	// MinCount is how many objects must match, at least 1.
	MinCount int
	// MinReady, if set, is how many must pass. Otherwise all must.
	MinReady int

	Rules readiness.Rules
	// Delete waits until nothing matches, in place of the rules.
	Delete bool
	// LogLines is how much of a failed container's log an error quotes.
	LogLines int
}

// Result is what the objects that passed gave.
type Result struct {
	// Objects are their keys, sorted. Values and SecretData come from the first.
	Objects    []string
	Values     map[string]any
	SecretData map[string]string
	// FromSecret means that Values holds a Secret's data.
	FromSecret bool
}

// Is reports whether the kind is spelled like this built-in resource.
func (s Spec) Is(resource kube.Resource) bool {
	builtIn, known := s.Kind.BuiltIn()
	return known && same(builtIn, resource)
}

func same(a, b kube.Resource) bool { return a.GroupKind() == b.GroupKind() }

// TakesDefaultNamespace reports whether the provider's namespace can decide what is found.
func (s Spec) TakesDefaultNamespace() bool {
	return s.Namespace == "" && !s.AllNamespaces && s.mayBeNamespaced()
}

func (s Spec) mayBeNamespaced() bool {
	builtIn, known := s.Kind.BuiltIn()
	return !known || builtIn.Namespaced
}

// in fills in the default namespace.
func (s Spec) in(defaultNamespace string) Spec {
	if s.TakesDefaultNamespace() {
		s.Namespace = defaultNamespace
	} else if !s.mayBeNamespaced() {
		s.Namespace = ""
	}
	return s
}

// queries has one query for each name, so that a Role limited by resourceNames is enough and the
// cost does not grow with the namespace.
func (s Spec) queries(resource kube.Resource) []kube.Query {
	queries := make([]kube.Query, len(s.Names))
	for i, name := range s.Names {
		queries[i] = kube.Query{Resource: resource, Namespace: s.Namespace, Name: name}
	}
	if len(queries) > 0 && !s.OneQuery {
		return queries
	}
	fieldSelector := s.FieldSelector
	if s.Rules.NodeName != "" && same(resource, kube.Pods) {
		fieldSelector = strings.TrimPrefix(fieldSelector+","+onNode(s.Rules.NodeName), ",")
	}
	return []kube.Query{{Resource: resource, Namespace: s.Namespace, LabelSelector: s.LabelSelector, FieldSelector: fieldSelector}}
}

func onNode(node string) string { return fields.OneTermEqualSelector("spec.nodeName", node).String() }

func (s Spec) goal() string {
	goal := s.Rules.Goal(s.Is(kube.Secrets))
	if s.Delete {
		goal = "to be deleted"
	}
	subject := s.subject()
	if s.Rules.NodeName != "" {
		subject += " on node " + s.Rules.NodeName
	}
	return subject + " " + goal
}

func (s Spec) subject() string {
	if len(s.Names) == 1 {
		return s.Kind.String() + " " + kube.KeyOf(s.Namespace, s.Names[0])
	}
	subject := "every " + s.Kind.String()
	if least := cmp.Or(s.MinReady, s.MinCount); least > 1 || s.MinReady > 0 {
		subject = fmt.Sprintf("at least %d of kind %s", least, s.Kind)
	}
	if len(s.Names) > 0 {
		subject += " named " + strings.Join(await.Bounded(s.Names, maxNamesShown), ", ")
	}
	if selectors := strings.Trim(s.LabelSelector+","+s.FieldSelector, ","); selectors != "" {
		subject += " with " + selectors
	}
	if s.Namespace != "" {
		subject += " in " + s.Namespace
	}
	return subject
}
