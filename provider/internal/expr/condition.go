// Package expr evaluates what users write about JSON-like data: CEL conditions and kubectl's
// JSONPath. Everything here is pure and safe for concurrent use.
//
// The text of a compile or parse error completes a sentence that starts with a property's name.
package expr

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"
)

const (
	maxLength = 16 << 10
	// costLimit is five times what the Kubernetes API server grants one rule, which leaves room to
	// search the largest response body.
	costLimit = 5_000_000
	// interruptEvery is the number of loop iterations between looks at the context.
	interruptEvery = 100
)

// ErrTooCostly means that an evaluation was stopped at the cost limit.
var ErrTooCostly = errors.New("exceeds the CEL cost limit; use fewer nested loops")

var errTooLong = errors.New("is longer than the limit of 16 KiB")

var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals()),
		ext.Strings(),
		ext.Lists(),
		ext.Sets(),
		ext.Encoders(),
		ext.TwoVarComprehensions(),
	)
})

// Condition is a compiled CEL expression that is true or false.
type Condition struct {
	text    string
	program cel.Program
	reads   map[string]bool
}

// Compile checks an expression over the named variables, which may have any type.
func Compile(text string, variables ...string) (*Condition, error) {
	if len(text) > maxLength {
		return nil, errTooLong
	}
	if text = strings.TrimSpace(text); text == "" {
		return nil, errors.New("is empty")
	}
	env, err := environmentWith(variables)
	if err != nil {
		return nil, fmt.Errorf("cannot be compiled: %w", err)
	}
	tree, issues := env.Compile(text)
	if issues.Err() != nil {
		return nil, fmt.Errorf("is not valid CEL: %s", describeIssue(issues.Errors()[0], variables))
	}
	if kind := tree.OutputType().Kind(); kind != types.BoolKind && kind != types.DynKind {
		return nil, fmt.Errorf("must be true or false, but gives %s; add a comparison such as == or >=",
			cel.FormatCELType(tree.OutputType()))
	}
	program, err := env.Program(tree, cel.CostLimit(costLimit), cel.InterruptCheckFrequency(interruptEvery))
	if err != nil {
		return nil, fmt.Errorf("is not valid CEL: %s", oneLine(err.Error()))
	}
	reads := map[string]bool{}
	for _, reference := range tree.NativeRep().ReferenceMap() {
		reads[reference.Name] = true
	}
	return &Condition{text: text, program: program, reads: reads}, nil
}

func environmentWith(variables []string) (*cel.Env, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	declarations := make([]cel.EnvOption, len(variables))
	for i, name := range variables {
		declarations[i] = cel.Variable(name, cel.DynType)
	}
	return env.Extend(declarations...)
}

// String returns the expression as it was written, without the blanks around it.
func (c *Condition) String() string { return c.text }

// Reads reports whether the expression mentions a variable. A nil condition mentions none.
func (c *Condition) Reads(variable string) bool { return c != nil && c.reads[variable] }

// Holds evaluates the condition. One that cannot be decided, as with a missing field, is false,
// and the error says why. That error may quote the data.
func (c *Condition) Holds(ctx context.Context, variables map[string]any) (bool, error) {
	return c.evaluate(ctx, variables, describeFailure)
}

// HoldsQuietly is Holds for data that must not be printed. Its errors hold nothing but fixed text
// and names that are written in the expression.
func (c *Condition) HoldsQuietly(ctx context.Context, variables map[string]any) (bool, error) {
	return c.evaluate(ctx, variables, func(message string) string { return describeQuietly(message, c.text) })
}

func (c *Condition) evaluate(ctx context.Context, variables map[string]any, describe func(string) string) (bool, error) {
	if variables == nil {
		variables = map[string]any{}
	}
	value, _, err := c.program.ContextEval(ctx, variables)
	if stopped, ok := errors.AsType[interpreter.EvalCancelledError](err); ok && stopped.Cause == interpreter.CostLimitExceeded {
		return false, ErrTooCostly
	}
	if err != nil && ctx.Err() != nil {
		return false, ctx.Err()
	}
	if err != nil {
		return false, errors.New(describe(err.Error()))
	}
	verdict, ok := value.(types.Bool)
	if !ok {
		return false, errors.New("the result is neither true nor false")
	}
	return bool(verdict), nil
}
