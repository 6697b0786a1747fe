package provider

// example is the inputs of a short, valid use of a resource, in the order they are shown.
type example []exampleInput

// exampleInput holds a string, bool, int, []string or map[string]string.
type exampleInput struct {
	name  string
	value any
}

// documentation is the resource's description in the schema.
func (r *resource) documentation() string {
	return r.description
}
