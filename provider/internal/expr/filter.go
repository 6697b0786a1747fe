package expr

import (
	"cmp"

	"k8s.io/client-go/util/jsonpath"
)

// exists is the parser's operator for a filter that compares nothing.
const exists = "exists"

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
	return s.all(operand.Nodes, []any{item})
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
