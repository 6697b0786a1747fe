package expr

// objectParts are the fields of a Kubernetes object that also stand alone, as they do in Flux.
var objectParts = []string{"metadata", "spec", "status", "data"}

// CompileForObject checks an expression over a Kubernetes object. See ObjectVariables.
func CompileForObject(text string) (*Condition, error) {
	return Compile(text, append([]string{"object"}, objectParts...)...)
}

// ObjectVariables has the object as object, and its metadata, spec, status and data by themselves.
// A part that is missing stays unset: were it empty, !has(status.error) would pass on no status.
func ObjectVariables(object map[string]any) map[string]any {
	variables := map[string]any{"object": object}
	for _, name := range objectParts {
		if part, ok := object[name]; ok {
			variables[name] = part
		}
	}
	return variables
}

// InObject returns the steps from the top of the object, whichever way the field was written.
func (f Field) InObject() Field {
	if len(f) > 0 && f[0] == "object" {
		return f[1:]
	}
	return f
}
