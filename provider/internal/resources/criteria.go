package resources

import (
	"github.com/pulumi-wait/pulumi-wait/provider/internal/criteria"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
)

// criteriaInputs are the inputs expression, failWhen and select, which each resource describes in its own terms.
type criteriaInputs struct {
	expression, failWhen string
	selection            map[string]string
}

func (c criteriaInputs) parse(check *inputs.Checker, compile func(string) (*expr.Condition, error)) criteria.Criteria {
	parsed := criteria.Criteria{
		Expression: inputs.ParseGiven(check, "expression", c.expression, compile),
		FailWhen:   inputs.ParseGiven(check, "failWhen", c.failWhen, compile),
	}
	var err error
	parsed.Select, err = expr.ParseSelection(c.selection)
	check.Accept("select", err)
	return parsed.QuietIf(check.HasSecrets())
}
