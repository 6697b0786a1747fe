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

// Select returns the value at the path, and false if the path finds nothing but empty values.
// The value is a list if the path has a wildcard, slice, union or recursive descent, so that its
// type does not depend on how many items there are. A filter gives a list only when it matched
// more than once, since most filters pick one item by name.
func (p *Path) Select(data any) (any, bool) {
	var s search
	found := s.all(p.steps, data)
	if !slices.ContainsFunc(found, func(value any) bool { return !Empty(value) }) {
		return nil, false
	}
	if s.ambiguous || slices.ContainsFunc(p.steps, fansOut) {
		return found, true
	}
	return found[0], true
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
func (s Selection) From(data any) (values map[string]any, missing []string) {
	values = make(map[string]any, len(s))
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if value, ok := s[name].Select(data); ok {
			values[name] = value
		} else {
			missing = append(missing, name)
		}
	}
	return values, missing
}
