package readiness

import (
	"fmt"
	"strings"
)

const maxConditionsListed = 8

// condition returns the first condition of a type, in any letter case, or nil.
func (f fields) condition(conditionType string) fields {
	for _, condition := range f.each("status", "conditions") {
		if strings.EqualFold(condition.text("type"), conditionType) {
			return condition
		}
	}
	return nil
}

// status is that of a condition. Some operators write it as a boolean.
func (f fields) status() string {
	status, _ := printed(f.value("status"))
	return status
}

func (f fields) isTrue() bool { return strings.EqualFold(f.status(), "True") }

// why is a condition's reason and message.
func (f fields) why() string { return joined(": ", f.text("reason"), f.text("message")) }

// hasCondition never takes an absent condition for a false one.
func (s snapshot) hasCondition(conditionType, wanted string) check {
	condition := s.fields.condition(conditionType)
	if condition == nil {
		return no("no %s condition; %s", conditionType, s.conditionsPresent())
	}
	if stale := s.staleness(condition); stale != "" {
		return no("%s: %s", condition.text("type"), stale)
	}
	seen := condition.text("type") + "=" + condition.status()
	if strings.EqualFold(condition.status(), wanted) {
		return yes("%s", seen)
	}
	// The commonest line of all is cut down to fit the CLI's table.
	if containers, ok := strings.CutPrefix(condition.text("message"), "containers with unready status: "); ok {
		return no("%s (unready: %s)", seen, strings.Trim(containers, "[]"))
	}
	if why := condition.why(); why != "" {
		return no("%s (%s)", seen, why)
	}
	return no("%s", seen)
}

func (s snapshot) conditionsPresent() string {
	var present []string
	for i, condition := range s.fields.each("status", "conditions") {
		if i == maxConditionsListed {
			present = append(present, "and more")
			break
		}
		present = append(present, condition.text("type")+"="+condition.status())
	}
	if len(present) == 0 {
		return "it has no conditions yet"
	}
	return "it has " + strings.Join(present, ", ")
}

// staleness says that a status or a condition was written for an older spec, or is empty.
func (s snapshot) staleness(status fields) string {
	generation, counted := s.fields.number("metadata", "generation")
	observed, stated := status.number("observedGeneration")
	if s.ignoreGeneration || !counted || !stated || observed >= generation {
		return ""
	}
	return fmt.Sprintf("status is for generation %d, but the spec is at generation %d", observed, generation)
}

// currentlyTrue returns a condition if it is true and not stale, or else nil.
func (s snapshot) currentlyTrue(conditionType string) fields {
	if condition := s.fields.condition(conditionType); condition.isTrue() && s.staleness(condition) == "" {
		return condition
	}
	return nil
}
