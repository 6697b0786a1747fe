package kubewait

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// Exclusion leaves some objects out of a set.
type Exclusion struct {
	// kind is nil for every kind, and name for every name.
	kind      *kube.Kind
	namespace string
	name      *regexp.Regexp
}

// Exclusions leave out what any of them does.
type Exclusions []Exclusion

// ParseExclusion reads "kind", "kind/name" or "kind/namespace/name". A * in a name stands for any
// text, and one in place of the kind for any kind.
func ParseExclusion(text string) (Exclusion, error) {
	kindText, namespace, name, ok := splitTarget(text)
	exclusion := Exclusion{namespace: namespace}
	var err error
	if kindText != "*" || name == "" {
		exclusion.kind = new(kube.Kind)
		*exclusion.kind, err = kube.ParseKind(kindText)
	}
	if name != "" && err == nil {
		exclusion.name, err = regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*") + "$")
	}
	if !ok || err != nil {
		return Exclusion{}, fmt.Errorf(`entry %q must be "kind" or "kind/name", such as "Ingress" or "Job/backup-*"`, text)
	}
	return exclusion, nil
}

// about returns those that concern a resource.
func (e Exclusions) about(resource kube.Resource) Exclusions {
	return slices.DeleteFunc(slices.Clone(e), func(x Exclusion) bool { return x.kind != nil && !x.kind.Spells(resource) })
}

func (e Exclusions) matchAll(resource kube.Resource) bool {
	return slices.ContainsFunc(e.about(resource), func(x Exclusion) bool { return x.name == nil })
}

func (e Exclusions) match(resource kube.Resource, namespace, name string) bool {
	return e.about(resource).matchName(namespace, name)
}

// matchName takes the kinds to have matched.
func (e Exclusions) matchName(namespace, name string) bool {
	return slices.ContainsFunc(e, func(x Exclusion) bool {
		return (x.namespace == "" || x.namespace == namespace) && (x.name == nil || x.name.MatchString(name))
	})
}
