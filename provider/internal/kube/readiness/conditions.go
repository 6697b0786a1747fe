package readiness

import (
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conditions"
)

const maxConditionsListed = 8

// findCondition returns an object's newest condition of a type, or nil.
func findCondition(object field.Map, conditionType string) field.Map {
	return conditions.Find(object.At("status"), conditionType)
}

// hasCondition looks in the status and under each of its parents, and needs it to hold in all of them.
func (s snapshot) hasCondition(conditionType, wanted string) check {
	status, parents := s.fields.At("status"), conditions.Parents(s.fields)
	own, underParents := conditions.Find(status, conditionType) != nil, false
	for _, parent := range parents {
		underParents = underParents || conditions.Find(parent.Status, conditionType) != nil
	}
	held := s.conditionIn(status, conditionType, wanted)
	if own && (!held.ok || !underParents) || !underParents && status["conditions"] != nil {
		return held
	}
	for _, parent := range parents {
		if held = s.conditionIn(parent.Status, conditionType, wanted); !held.ok {
			return no("%s: %s", parent.Name, held.reason)
		}
	}
	return held
}

// conditionIn never takes an absent condition for a false one.
func (s snapshot) conditionIn(status field.Map, conditionType, wanted string) check {
	condition := conditions.Find(status, conditionType)
	if condition == nil {
		return no("no %s condition; %s", conditionType, conditionsPresent(status))
	}
	if stale := s.staleness(condition); stale != "" {
		return no("%s: %s", condition.Text("type"), stale)
	}
	if strings.EqualFold(conditions.Status(condition), wanted) {
		return yes("%s", conditions.Brief(condition))
	}
	// The commonest line of all is cut down to fit the CLI's table.
	if containers, ok := strings.CutPrefix(condition.Text("message"), "containers with unready status: "); ok {
		return no("%s (unready: %s)", conditions.Brief(condition), strings.Trim(containers, "[]"))
	}
	return no("%s", conditions.Describe(condition))
}

func conditionsPresent(status field.Map) string {
	var present []string
	for i, condition := range conditions.In(status) {
		if i == maxConditionsListed {
			present = append(present, "and more")
			break
		}
		present = append(present, conditions.Brief(condition))
	}
	if len(present) == 0 {
		return "it has no conditions yet"
	}
	return "it has " + strings.Join(present, ", ")
}

// currentlyTrue returns a condition if it is true and not stale, or else nil.
func (s snapshot) currentlyTrue(conditionType string) field.Map {
	if condition := findCondition(s.fields, conditionType); conditions.IsTrue(condition) && s.staleness(condition) == "" {
		return condition
	}
	return nil
}
