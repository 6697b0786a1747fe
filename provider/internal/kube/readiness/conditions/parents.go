package conditions

import (
	"cmp"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

// Parent is what one parent of a route, or one ancestor of a policy, says about it.
type Parent struct {
	// Name reads like "Gateway public/https".
	Name string
	// Status holds the conditions, and is nil for a parent that has not answered.
	Status field.Map
}

// Parents follows the Gateway API. A parent that the spec names is expected to answer, and what one
// that it no longer names has left behind does not count.
func Parents(object field.Map) []Parent {
	var parents []Parent
	for _, entry := range object.Each("status", "ancestors") {
		parents = append(parents, Parent{nameOf(entry.At("ancestorRef")), entry})
	}
	answers, wanted := object.Each("status", "parents"), object.Each("spec", "parentRefs")
	if len(answers) == 0 {
		return parents
	}
	if len(wanted) == 0 {
		for _, answer := range answers {
			parents = append(parents, Parent{nameOf(answer.At("parentRef")), answer})
		}
	}
	byName := map[string][]field.Map{}
	for _, answer := range answers {
		name := answer.Text("parentRef", "name")
		byName[name] = append(byName[name], answer)
	}
	for _, reference := range wanted {
		before := len(parents)
		for _, answer := range byName[reference.Text("name")] {
			if sameParent(reference, answer.At("parentRef"), object.Text("metadata", "namespace")) {
				parents = append(parents, Parent{nameOf(reference), answer})
			}
		}
		if len(parents) == before {
			parents = append(parents, Parent{Name: nameOf(reference)})
		}
	}
	return parents
}

// sameParent allows for a controller that fills in defaults, or leaves out what narrows a reference.
func sameParent(wanted, answered field.Map, ownNamespace string) bool {
	differs := func(key string) bool {
		a, _ := field.Printed(wanted[key])
		b, _ := field.Printed(answered[key])
		return a != "" && b != "" && a != b
	}
	return cmp.Or(wanted.Text("namespace"), ownNamespace) == cmp.Or(answered.Text("namespace"), ownNamespace) &&
		!slices.ContainsFunc([]string{"kind", "sectionName", "port"}, differs)
}

func nameOf(reference field.Map) string {
	if reference.Text("name") == "" {
		return "a parent"
	}
	name := cmp.Or(reference.Text("kind"), "Gateway") + " " + reference.Text("name")
	if section := reference.Text("sectionName"); section != "" {
		return name + "/" + section
	}
	return name
}
