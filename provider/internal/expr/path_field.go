package expr

import "k8s.io/client-go/util/jsonpath"

// Field returns the path's first steps, as far as they are plain keys and items of lists. Unlike
// an expression's field, it starts with no variable.
func (p *Path) Field() (field Field) {
	for _, step := range p.steps {
		switch step := step.(type) {
		case *jsonpath.FieldNode:
			if step.Value != "" {
				field = field.then(step.Value)
			}
		case *jsonpath.ArrayNode, *jsonpath.FilterNode:
			field = field.then(Each{})
		default:
			return field
		}
	}
	return field
}
