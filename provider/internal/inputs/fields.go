package provider

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-go-provider/infer"
	"github.com/pulumi/pulumi-go-provider/middleware/schema"
	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// field is one input or output: a struct field of type string, bool, int, float64, a pointer to
// one of those, []string, map[string]string or map[string]any. Embedded structs must be exported,
// or infer does not find their descriptions.
//
// `pulumi:"name,optional"` and `provider:"secret"` mean what they mean to infer. The `wait` tag
// takes a list of the options below. An input is trimmed, and refused if it is then empty, so a
// zero value always means "not given".
type field struct {
	name     string
	index    []int
	typ      reflect.Type
	optional bool
	secret   bool

	// tuning marks an input that says how to wait and not for what: a change waits for nothing.
	tuning bool
	// verbatim marks an input whose blanks matter. It is not trimmed.
	verbatim bool
	// mayBeEmpty marks an input for which "", [] and {} are valid, also as entries.
	mayBeEmpty bool
	// document marks text that may arrive already parsed, as a JSON kubeconfig does from YAML's
	// config and from some providers' outputs. It is turned back into JSON.
	document bool
	// fetched marks a result that holds arbitrary data from the target. It is secret when any
	// input is, or when the results say so; see sensitiveResults.
	fetched bool
}

// shape is a set of fields, gathered from one or more structs.
type shape struct {
	fields  []field
	structs []schema.Resource
}

func shapeOf[T any]() shape {
	var zero T
	// Config is infer's one way to describe a bare struct, with no lifecycle attached.
	return shape{fields: fieldsOf(reflect.TypeFor[T]()), structs: []schema.Resource{infer.Config(zero)}}
}

func fieldsOf(typ reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(typ) {
		tag, tagged := f.Tag.Lookup("pulumi")
		if !tagged {
			continue
		}
		name, option, _ := strings.Cut(tag, ",")
		options := strings.Split(f.Tag.Get("wait"), ",")
		fields = append(fields, field{
			name:       name,
			index:      f.Index,
			typ:        f.Type,
			optional:   option == "optional",
			secret:     f.Tag.Get("provider") == "secret",
			tuning:     slices.Contains(options, "tuning"),
			verbatim:   slices.Contains(options, "verbatim"),
			mayBeEmpty: slices.Contains(options, "mayBeEmpty"),
			document:   slices.Contains(options, "document"),
			fetched:    slices.Contains(options, "fetched"),
		})
	}
	return fields
}

func (s shape) plus(others ...shape) shape {
	for _, other := range others {
		s = shape{slices.Concat(s.fields, other.fields), slices.Concat(s.structs, other.structs)}
	}
	return s
}

func (s shape) field(name string) (field, bool) {
	at := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name })
	if at < 0 {
		return field{}, false
	}
	return s.fields[at], true
}

// pick returns those values that belong to the shape.
func (s shape) pick(values property.Map) property.Map {
	picked := map[string]property.Value{}
	for _, f := range s.fields {
		if value, ok := values.GetOk(f.name); ok {
			picked[f.name] = value
		}
	}
	return property.NewMap(picked)
}

func (s shape) schema(register schema.RegisterDerivativeType) (pschema.ObjectTypeSpec, error) {
	object := pschema.ObjectTypeSpec{Properties: map[string]pschema.PropertySpec{}}
	for _, described := range s.structs {
		spec, err := described.GetSchema(register)
		if err != nil {
			return object, err
		}
		maps.Copy(object.Properties, spec.Properties)
		object.Required = append(object.Required, spec.Required...)
	}
	return object, nil
}
