package readiness

import (
	"fmt"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

const maxConditionsListed = 8

// findCondition returns the first condition of a type, in any letter case, or nil.
func findCondition(f field.Map, conditionType string) field.Map {
	for _, condition := range f.Each("status", "conditions") {
		if strings.EqualFold(condition.Text("type"), conditionType) {
			return condition
		}
	}
	return nil
}

// statusOf is the status of a condition. Some operators write it as a boolean.
func statusOf(f field.Map) string {
	status, _ := field.Printed(f.Value("status"))
	return status
}

func isTrue(f field.Map) bool { return strings.EqualFold(statusOf(f), "True") }

// why is a condition's reason and message.
func why(f field.Map) string { return joined(": ", f.Text("reason"), f.Text("message")) }

// hasCondition never takes an absent condition for a false one.
func (s snapshot) hasCondition(conditionType, wanted string) check {
	condition := findCondition(s.fields, conditionType)
	if condition == nil {
		return no("no %s condition; %s", conditionType, s.conditionsPresent())
	}
	if stale := s.staleness(condition); stale != "" {
		return no("%s: %s", condition.Text("type"), stale)
	}
	seen := condition.Text("type") + "=" + statusOf(condition)
	if strings.EqualFold(statusOf(condition), wanted) {
		return yes("%s", seen)
	}
	// The commonest line of all is cut down to fit the CLI's table.
	if containers, ok := strings.CutPrefix(condition.Text("message"), "containers with unready status: "); ok {
		return no("%s (unready: %s)", seen, strings.Trim(containers, "[]"))
	}
	if cause := why(condition); cause != "" {
		return no("%s (%s)", seen, cause)
	}
	return no("%s", seen)
}

func (s snapshot) conditionsPresent() string {
	var present []string
	for i, condition := range s.fields.Each("status", "conditions") {
		if i == maxConditionsListed {
			present = append(present, "and more")
			break
		}
		present = append(present, condition.Text("type")+"="+statusOf(condition))
	}
	if len(present) == 0 {
		return "it has no conditions yet"
	}
	return "it has " + strings.Join(present, ", ")
}

// staleness says that a status or a condition was written for an older spec, or is empty.
func (s snapshot) staleness(status field.Map) string {
	generation, counted := s.fields.Number("metadata", "generation")
	observed, stated := status.Number("observedGeneration")
	if s.ignoreGeneration || !counted || !stated || observed >= generation {
		return ""
	}
	return fmt.Sprintf("status is for generation %d, but the spec is at generation %d", observed, generation)
}

// currentlyTrue returns a condition if it is true and not stale, or else nil.
func (s snapshot) currentlyTrue(conditionType string) field.Map {
	if condition := findCondition(s.fields, conditionType); isTrue(condition) && s.staleness(condition) == "" {
		return condition
	}
	return nil
}
