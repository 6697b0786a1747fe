package expr

import (
	"fmt"
	"maps"
	"slices"
)

// Empty reports whether a value is null, "", [] or {}. Zero and false are values.
func Empty(value any) bool {
	switch value := value.(type) {
	case nil:
		return true
	case string:
		return value == ""
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	default:
		return false
	}
}

// Select returns the value at the path, or nil if the path finds nothing but empty values.
// The value is a list if the path has a wildcard, slice, union or recursive descent, so that its
// type does not depend on how many items there are. A filter gives a list only when it matched
// more than once, since most filters pick one item by name.
func (p *Path) Select(data any) (any, error) {
	var s search
	found := s.all(p.steps, []any{data})
	if !slices.ContainsFunc(found, func(value any) bool { return !Empty(value) }) {
		return nil, s.exceeded
	}
	if s.ambiguous || slices.ContainsFunc(p.steps, fansOut) {
		return found, nil
	}
	return found[0], nil
}

// Selection is a set of paths, each under the name that its value is returned by.
type Selection map[string]*Path

// ParseSelection reads a map of names to paths.
func ParseSelection(paths map[string]string) (Selection, error) {
	selection := make(Selection, len(paths))
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		path, err := ParsePath(paths[name])
		if err != nil {
			return nil, fmt.Errorf("entry %q %w", name, err)
		}
		selection[name] = path
	}
	return selection, nil
}

// From returns the values that were found, never as a nil map, and the sorted names of the rest.
// An error is one of the limits, and follows the property's name.
func (s Selection) From(data any) (values map[string]any, missing []string, err error) {
	values = make(map[string]any, len(s))
	room := maxSelected
	for _, name := range slices.Sorted(maps.Keys(s)) {
		value, err := s[name].Select(data)
		if err == nil {
			err = checkSelected(value, &room)
		}
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("entry %q %w", name, err)
		case value == nil:
			missing = append(missing, name)
		default:
			values[name] = value
		}
	}
	return values, missing, nil
}

// checkSelected runs while the results still share the data's memory. Those of a descent contain
// one another, and each is copied in full on its way to the stack.
func checkSelected(value any, room *int) error {
	if !fits(value, room) {
		return errSelectsTooMuch
	}
	// A list of results adds a level of its own.
	if deeperThan(value, MaxDepth+1) {
		return ErrTooDeep
	}
	return nil
}

// fits takes from room the least that the value needs as JSON, and stops when there is none left.
func fits(value any, room *int) bool {
	*room -= len("0,")
	switch value := value.(type) {
	case string:
		*room -= len(value)
	case []any:
		for _, item := range value {
			if !fits(item, room) {
				return false
			}
		}
	case map[string]any:
		for key, item := range value {
			if *room -= len(key); !fits(item, room) {
				return false
			}
		}
	}
	return *room >= 0
}
