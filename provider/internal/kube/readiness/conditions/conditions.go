// Package conditions reads the conditions in a status, in the shapes that operators write them.
package conditions

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

// Entries returns the conditions in a list, or in a map by their type, as they were written.
func Entries(value any) []field.Map {
	byType, isMap := value.(map[string]any)
	if !isMap {
		return field.Map{"": value}.Each("")
	}
	if field.Map(byType).Text("type") != "" {
		return []field.Map{byType}
	}
	var entries []field.Map
	for _, key := range slices.Sorted(maps.Keys(byType)) {
		entry := field.Map{"type": key}
		if details, ok := byType[key].(map[string]any); ok {
			maps.Copy(entry, details)
		} else {
			entry["status"] = byType[key]
		}
		entries = append(entries, entry)
	}
	return entries
}

// In returns the newest condition of each type in a status, or in a part of one.
func In(status field.Map) []field.Map { return Distinct(Entries(status["conditions"])) }

// Distinct keeps the newest entry of each type.
func Distinct(entries []field.Map) []field.Map {
	var distinct []field.Map
	places := map[string]int{}
	for _, entry := range entries {
		conditionType := strings.ToLower(entry.Text("type"))
		if at, seen := places[conditionType]; seen && conditionType != "" {
			distinct[at] = Newer(distinct[at], entry)
			continue
		}
		places[conditionType] = len(distinct)
		distinct = append(distinct, entry)
	}
	return distinct
}

// Find returns the newest condition of a type, in any letter case, or nil.
func Find(status field.Map, conditionType string) field.Map {
	var found field.Map
	for _, entry := range Entries(status["conditions"]) {
		if strings.EqualFold(entry.Text("type"), conditionType) {
			found = Newer(found, entry)
		}
	}
	return found
}

// Newer goes by generation, then by time, and then takes the later in the list.
func Newer(earlier, later field.Map) field.Map {
	if earlier == nil {
		return later
	}
	order := cmp.Compare(earlier.Count("observedGeneration"), later.Count("observedGeneration"))
	if earlier["observedGeneration"] == nil || later["observedGeneration"] == nil {
		order = 0
	}
	if cmp.Or(order, writtenAt(earlier).Compare(writtenAt(later))) > 0 {
		return earlier
	}
	return later
}

func writtenAt(condition field.Map) (latest time.Time) {
	for _, key := range []string{"lastTransitionTime", "lastUpdateTime"} {
		if at, err := time.Parse(time.RFC3339, condition.Text(key)); err == nil && at.After(latest) {
			latest = at
		}
	}
	return latest
}

// Status is a condition's status as text. Some operators write it as a boolean.
func Status(condition field.Map) string {
	status, _ := field.Printed(condition["status"])
	return status
}

// IsTrue is false for a condition that is absent.
func IsTrue(condition field.Map) bool { return strings.EqualFold(Status(condition), "True") }

// IsFalse is false for a condition that is absent, too.
func IsFalse(condition field.Map) bool { return strings.EqualFold(Status(condition), "False") }

// Why is "reason: message", or whichever of them there is.
func Why(condition field.Map) string {
	reason, message := condition.Text("reason"), condition.Text("message")
	if reason == "" || message == "" || reason == message {
		return cmp.Or(reason, message)
	}
	return reason + ": " + message
}

// Brief is "Type=Status".
func Brief(condition field.Map) string { return condition.Text("type") + "=" + Status(condition) }

// Describe is "Type=Status (reason: message)".
func Describe(condition field.Map) string {
	if why := Why(condition); why != "" {
		return Brief(condition) + " (" + why + ")"
	}
	return Brief(condition)
}
