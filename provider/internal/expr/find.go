package expr

import (
	"maps"
	"slices"

	"k8s.io/client-go/util/jsonpath"
)

// Find returns the values at the path in kubectl's order, with those of a map in the order of their
// keys. A missing key, an index out of range or a value of another type gives none. An error is
// one of the limits.
//
// client-go's own evaluator does not suit a wait: it fails on a list that is still empty, cannot
// compare an integer with a fraction, visits maps in random order and is not safe to share.
func (p *Path) Find(data any) ([]any, error) {
	var s search
	found := s.all(p.steps, []any{data})
	return found, s.exceeded
}

// search is the state of one evaluation.
type search struct {
	visits   int
	exceeded error
	// ambiguous is set once a filter has matched more than once.
	ambiguous bool
}

// admits counts the values that were looked at, and reports whether so many may be kept.
func (s *search) admits(visited, kept int) bool {
	if s.visits += visited; kept > maxFound {
		s.exceeded = errFindsTooMany
	} else if s.visits > maxVisits {
		s.exceeded = errSearchTooLong
	}
	return s.exceeded == nil
}

func (s *search) all(steps []jsonpath.Node, values []any) []any {
	for _, step := range steps {
		var next []any
		add := func(found []any) bool {
			if !s.admits(1+len(found), len(next)+len(found)) {
				return false
			}
			next = append(next, found...)
			return true
		}
		if union, ok := step.(*jsonpath.UnionNode); ok {
			// kubectl takes each branch over all the values in turn: every name, then every port.
			for _, branch := range union.Nodes {
				if !add(s.all(branch.Nodes, values)) {
					return nil
				}
			}
		} else {
			for _, value := range values {
				if !add(s.step(step, value)) {
					return nil
				}
			}
		}
		values = next
	}
	return values
}

func (s *search) step(step jsonpath.Node, value any) []any {
	list, _ := value.([]any)
	switch step := step.(type) {
	case *jsonpath.FieldNode:
		if step.Value == "" { // the dot in "." and ".[0]"
			return []any{value}
		}
		object, _ := value.(map[string]any)
		if field, ok := object[step.Value]; ok {
			return []any{field}
		}
	case *jsonpath.ArrayNode:
		return slice(list, step.Params)
	case *jsonpath.WildcardNode:
		return children(value)
	case *jsonpath.RecursiveNode:
		return s.appendContainers(nil, value)
	case *jsonpath.FilterNode:
		var found []any
		for _, item := range list {
			if s.admits(1, len(found)) && s.matches(step, item) {
				found = append(found, item)
			}
		}
		s.ambiguous = s.ambiguous || len(found) > 1
		return found
	}
	return nil
}

func slice(list []any, bounds [3]jsonpath.ParamsEntry) []any {
	start, end, stride := bounds[0].Value, len(list), max(bounds[2].Value, 1)
	if start < 0 {
		start += len(list)
	}
	switch given := bounds[1]; {
	case given.Derived:
		end = start + 1
	case given.Known && given.Value < 0:
		end += given.Value
	case given.Known:
		end = given.Value
	}
	if start < 0 || start >= end || end > len(list) {
		return nil
	}
	if stride == 1 {
		return list[start:end]
	}
	var found []any
	for chunk := range slices.Chunk(list[start:end], stride) {
		found = append(found, chunk[0])
	}
	return found
}

func children(value any) []any {
	object, ok := value.(map[string]any)
	if !ok {
		list, _ := value.([]any)
		return list
	}
	values := make([]any, 0, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		values = append(values, object[key])
	}
	return values
}

// appendContainers adds the value and all below it that have something in them.
func (s *search) appendContainers(found []any, value any) []any {
	below := children(value)
	if len(below) == 0 || !s.admits(len(below), len(found)) {
		return found
	}
	found = append(found, value)
	for _, child := range below {
		found = s.appendContainers(found, child)
	}
	return found
}
