package provider

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// definition is all that sets one kind of wait apart from the others.
//
// Args and Results are structs of its own inputs and results, tagged as [field] describes, with an
// Annotate method that describes each. What every wait takes and gives is added to them.
type definition[Args, Results any] struct {
	name        string
	description string
	example     example
	// rewaitOnDrift is the default of the input with that name.
	rewaitOnDrift bool
	// plan validates the inputs and says what to wait for. It makes no request, and runs in Check
	// as well as before each wait, so that a preview catches what an update would. After a
	// refusal it should go on to find the other mistakes; the plan is then never opened.
	plan func(Args, *checker) plan[Results]
	// parseID reads the id of an import or a get. Without it, both are refused.
	parseID func(id string) (Args, error)
}

// plan is what a wait will do.
type plan[Results any] struct {
	// onCreate is waited for on create, update, import and refresh. Without it they pass at once.
	onCreate opener[Results]
	// onDelete, if set, is waited for on delete. It is given the results in the stack's state.
	onDelete func(stored Results) opener[Results]
	// place, if set, returns the explicit provider settings that decide where the wait looks.
	place func(*clients) (place, error)
}

// opener starts a source. Whatever it starts ends with the context, when the wait is over.
type opener[Results any] func(context.Context, *clients) await.Source[Results]

// sensitiveResults is implemented by results whose `wait:"fetched"` fields can hold secret data
// although no input is secret.
type sensitiveResults interface {
	sensitive() bool
}

// resource joins the definition with what all waits share.
func (d definition[Args, Results]) resource() *resource {
	r := &resource{
		name:        d.name,
		description: d.description,
		example:     d.example,
		inputs:      shapeOf[Args]().plus(shapeOf[timingInputs](), shapeOf[triggerInputs]()),
		outputs:     shapeOf[Results]().plus(shapeOf[waitOutputs](), shapeOf[triggerOutputs]()),
		prepare: func(check *checker) job {
			return &waitJob[Results]{
				plan:   d.plan(decode[Args](check.inputs), check),
				timing: planTiming(decode[timingInputs](check.inputs), d.rewaitOnDrift, check),
			}
		},
	}
	if d.parseID != nil {
		r.inputsFromID = inputsFrom(d.parseID)
	}
	return r
}

func inputsFrom[Args any](parseID func(string) (Args, error)) func(string) (property.Map, error) {
	return func(id string) (property.Map, error) {
		args, err := parseID(id)
		return encodeInputs(args), err
	}
}
