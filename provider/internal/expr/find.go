package expr

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/client-go/util/jsonpath"
)

const (
	// exists is the parser's operator for a filter that compares nothing.
	exists = "exists"
	// maxVisits stops a path whose results multiply at every step. One descent through the
	// largest response body stays below it.
	maxVisits = 5_000_000
)

// Find returns the values at the path, with those of a map in the order of their keys. A missing
// key, an index out of range or a value of another type gives none.
//
// client-go's own evaluator does not suit a wait: it fails on a list that is still empty, cannot
// compare an integer with a fraction, visits maps in random order and is not safe to share.
func (p *Path) Find(data any) []any { return new(search).all(p.steps, data) }

// search is the state of one evaluation.
type search struct {
	visits int
	// ambiguous is set once a filter has matched more than once.
	ambiguous bool
}

func (s *search) all(steps []jsonpath.Node, data any) []any {
	values := []any{data}
	for _, step := range steps {
		var next []any
		for _, value := range values {
			found := s.step(step, value)
			if s.visits += 1 + len(found); s.visits > maxVisits {
				return nil
			}
			next = append(next, found...)
		}
		values = next
	}
	return values
}

func (s *search) step(step jsonpath.Node, value any) []any {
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
		list, _ := value.([]any)
		return slice(list, step.Params)
	case *jsonpath.WildcardNode:
		return children(value)
	case *jsonpath.RecursiveNode:
		return appendContainers(nil, value)
	case *jsonpath.UnionNode:
		var found []any
		for _, branch := range step.Nodes {
			found = append(found, s.all(branch.Nodes, value)...)
		}
		return found
	case *jsonpath.FilterNode:
		list, _ := value.([]any)
		found := slices.DeleteFunc(slices.Clone(list), func(item any) bool { return !s.matches(step, item) })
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
	var found []any
	for i, item := range list[start:end] {
		if i%stride == 0 {
			found = append(found, item)
		}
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
func appendContainers(found []any, value any) []any {
	below := children(value)
	if len(below) > 0 {
		found = append(found, value)
	}
	for _, child := range below {
		found = appendContainers(found, child)
	}
	return found
}

func (s *search) matches(filter *jsonpath.FilterNode, item any) bool {
	left := s.operand(filter.Left, item)
	if filter.Operator == exists {
		return len(left) > 0
	}
	right := s.operand(filter.Right, item)
	return len(left) == 1 && len(right) == 1 && compare(left[0], filter.Operator, right[0])
}

func (s *search) operand(operand *jsonpath.ListNode, item any) []any {
	if value, ok := literal(operand); ok {
		return []any{value}
	}
	return s.all(operand.Nodes, item)
}

func literal(operand *jsonpath.ListNode) (any, bool) {
	if len(operand.Nodes) != 1 {
		return nil, false
	}
	switch node := operand.Nodes[0].(type) {
	case *jsonpath.TextNode:
		return node.Text, true
	case *jsonpath.IntNode:
		return int64(node.Value), true
	case *jsonpath.FloatNode:
		return node.Value, true
	case *jsonpath.BoolNode:
		return node.Value, true
	default:
		return nil, false
	}
}

// compare is false for values of different types, with != too: an odd field must not pass a wait.
func compare(left any, operator string, right any) bool {
	if a, b, ok := both[bool](left, right); ok {
		return operator == "==" && a == b || operator == "!=" && a != b
	}
	order, ok := orderOf(left, right)
	switch {
	case !ok:
		return false
	case order < 0:
		return operator == "<" || operator == "<=" || operator == "!="
	case order > 0:
		return operator == ">" || operator == ">=" || operator == "!="
	default:
		return operator == "==" || operator == "<=" || operator == ">="
	}
}

func orderOf(left, right any) (int, bool) {
	if a, b, ok := both[string](left, right); ok {
		return cmp.Compare(a, b), true
	}
	if a, b, ok := both[int64](left, right); ok {
		return cmp.Compare(a, b), true
	}
	a, b, ok := both[float64](widened(left), widened(right))
	return cmp.Compare(a, b), ok
}

func widened(value any) any {
	if whole, ok := value.(int64); ok {
		return float64(whole)
	}
	return value
}

func both[T any](left, right any) (a, b T, ok bool) {
	a, leftOK := left.(T)
	b, rightOK := right.(T)
	return a, b, leftOK && rightOK
}
