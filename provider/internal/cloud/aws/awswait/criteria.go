package awswait

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws/catalog"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lazy"
)

const variable = "response"

// variablePrefix starts a path that is written like an expression. No response has such a field.
var variablePrefix = lazy.Regexp(`^\s*(\{?\s*\$?)\.?` + variable + `\b\.?`)

// Criteria are the user's own rules for a response. Each may be unset.
type Criteria struct {
	Expression, FailWhen *expr.Condition
	Select               expr.Selection
}

// Compile reads an expression over a response.
func Compile(text string) (*expr.Condition, error) { return expr.Compile(text, variable) }

// ParseSelection reads paths into a response, with or without its name in front.
func ParseSelection(paths map[string]string) (expr.Selection, error) {
	bare := map[string]string{}
	for name, path := range paths {
		bare[name] = variablePrefix().ReplaceAllString(path, "${1}.")
	}
	return expr.ParseSelection(bare)
}

// paths returns what each input reads of a response.
func (c Criteria) paths() map[string][]expr.Field {
	paths := map[string][]expr.Field{}
	for input, condition := range map[string]*expr.Condition{"expression": c.Expression, "failWhen": c.FailWhen} {
		for _, field := range condition.Reads() {
			paths[input] = append(paths[input], field[1:])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Select)) {
		paths["select"] = append(paths["select"], c.Select[name].Field())
	}
	return paths
}

func (c Criteria) view(operation *catalog.Operation) catalog.View {
	return operation.ViewFor(slices.Concat(slices.Collect(maps.Values(c.paths()))...)...)
}

// CheckFields returns an error if an input reads a field that the operation's response cannot have.
func (c Criteria) CheckFields(input string, operation *catalog.Operation) error {
	view := c.view(operation)
	for _, path := range c.paths()[input] {
		if operation.WaiterOnly {
			return fmt.Errorf("cannot be used with %s, whose response may hold a secret", operation.Name)
		}
		if err := view.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// failure reports whether failWhen ends the wait, or keeps this look from passing.
func (c Criteria) failure(ctx context.Context, document map[string]any) (await.Finding, bool) {
	if c.FailWhen == nil {
		return await.Finding{}, false
	}
	variables := map[string]any{variable: document}
	switch failed, err := c.FailWhen.Holds(ctx, variables); {
	case errors.Is(err, expr.ErrTooCostly):
		return await.Failed.Says("failWhen %s", err), true
	case ctx.Err() != nil:
		return await.Unreachable.Says("failWhen was not decided in time"), true
	case failed:
		return await.Failed.Says("failWhen is true: %s%s", c.FailWhen, c.FailWhen.Seen(variables)), true
	default:
		return await.Finding{}, false
	}
}

// judge gives a Ready finding no summary of its own.
func (c Criteria) judge(ctx context.Context, document map[string]any) (Values, await.Finding) {
	if c.Expression != nil {
		variables := map[string]any{variable: document}
		switch holds, err := c.Expression.Holds(ctx, variables); {
		case errors.Is(err, expr.ErrTooCostly):
			return nil, await.Failed.Says("expression %s", err)
		case err != nil:
			return nil, await.Pending.Says("expression is undecided: %s%s", err, c.Expression.Seen(variables))
		case !holds:
			return nil, await.Pending.Says("expression is false: %s%s", c.Expression, c.Expression.Seen(variables))
		}
	}
	switch values, missing, err := c.Select.From(document); {
	case err != nil:
		return nil, await.Failed.Says("select %s", err)
	case len(missing) > 0:
		return nil, await.Pending.Says("select finds nothing for %s", strings.Join(missing, ", "))
	default:
		return values, await.Finding{State: await.Ready}
	}
}
