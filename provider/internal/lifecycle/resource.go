package provider

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-go-provider/middleware/schema"
	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// resource is a resource type with its Go types erased, as the lifecycle and the schema need it.
type resource struct {
	name        string
	description string
	example     example
	inputs      shape
	// outputs leaves out the inputs, which are echoed beside them.
	outputs      shape
	prepare      func(*checker) job
	inputsFromID func(id string) (property.Map, error)
}

// job is the work that one set of inputs asks for. Its outputs leave out `released` and the echo.
type job interface {
	create(context.Context, call) (outputs property.Map, err error)
	// adopt serves an import or a get.
	adopt(context.Context, call) (outputs property.Map, err error)
	// refresh returns the outputs to overwrite. It cannot fail, only warn.
	refresh(ctx context.Context, c call, state property.Map) (outputs property.Map)
	// destroy returns the destroy-time wait, or nil if none was asked for.
	destroy(state property.Map) func(context.Context, call) error
	// stale names the outputs that call for waiting again although no input changed.
	stale(c *clients, state property.Map) []string
}

var _ schema.Resource = (*resource)(nil)

func (r *resource) token() tokens.Type { return tokens.Type(Name + ":index:" + r.name) }

// GetToken implements schema.Resource.
func (r *resource) GetToken() (tokens.Type, error) { return r.token(), nil }

// GetSchema implements schema.Resource.
func (r *resource) GetSchema(register schema.RegisterDerivativeType) (pschema.ResourceSpec, error) {
	inputs, err := r.inputs.schema(register)
	if err != nil {
		return pschema.ResourceSpec{}, err
	}
	state, err := r.inputs.plus(r.outputs).schema(register)
	if err != nil {
		return pschema.ResourceSpec{}, err
	}
	state.Description = r.documentation()
	slices.Sort(state.Required)
	return pschema.ResourceSpec{ObjectTypeSpec: state, InputProperties: inputs.Properties, RequiredInputs: inputs.Required}, nil
}

// check cleans and validates raw inputs, and prepares their job.
func (r *resource) check(raw property.Map) (property.Map, job, *checker) {
	inputs, check := r.inputs.clean(raw)
	return inputs, r.prepare(check), check
}
