package expr

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"
)

// cel-go's cost and memory limits look at a call only after it has returned, by when one replace
// can have taken gigabytes. So the calls in estimates are paid for first.

// budgetVariable carries the budget through an evaluation. No expression can spell it.
const budgetVariable = "@budget"

// budget is what one evaluation may still build.
type budget struct {
	bytesLeft int64
	exceeded  error
}

// stop ends the evaluation as cel-go's own limits do. An error value would be lost in "x || true".
func (b *budget) stop(limit error) {
	b.exceeded = limit
	panic(interpreter.EvalCancelledError{Message: limit.Error()})
}

// implementations has cel-go's own for each function in estimates, by overload and by name.
var implementations = sync.OnceValues(func() (map[string]*functions.Overload, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	all := map[string]*functions.Overload{}
	for name, function := range env.Functions() {
		if estimateFor(name) == nil {
			continue
		}
		bindings, err := function.Bindings()
		if err != nil {
			return nil, err
		}
		for _, binding := range bindings {
			all[binding.Operator] = binding
		}
	}
	// The interpreter has these two built in.
	all[operators.Equals] = &functions.Overload{Binary: types.Equal}
	all[operators.NotEquals] = &functions.Overload{Binary: func(a, b ref.Val) ref.Val { return types.Bool(types.Equal(a, b) != types.True) }}
	return all, nil
})

// prepay is the decorator that puts a prepaidCall in the place of each call that has an estimate.
func prepay(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, ok := step.(interpreter.InterpretableCall)
	if ok && isUnbounded(call.Function()) {
		return nil, errors.New(call.Function() + " is not available")
	}
	if !ok || estimateFor(call.Function()) == nil || comparesWithLiteral(call) {
		return step, nil
	}
	all, err := implementations()
	implementation := all[call.Function()]
	if overload, known := all[call.OverloadID()]; known {
		implementation = overload
	}
	return &prepaidCall{call, call.Args(), estimateFor(call.Function()), implementation}, err
}

// isUnbounded is true of the encoders that cel-go puts above any cost limit.
func isUnbounded(function string) bool {
	return strings.HasPrefix(function, "json.") || strings.HasPrefix(function, "yaml.")
}

func comparesWithLiteral(call interpreter.InterpretableCall) bool {
	return (call.Function() == operators.Equals || call.Function() == operators.NotEquals) &&
		slices.ContainsFunc(call.Args(), func(arg interpreter.InterpretableV2) bool {
			_, literal := arg.(interpreter.InterpretableConst)
			return literal
		})
}

type prepaidCall struct {
	interpreter.InterpretableCall
	args           []interpreter.InterpretableV2
	estimate       estimate
	implementation *functions.Overload
}

func (c *prepaidCall) Eval(variables interpreter.Activation) ref.Val {
	return interpreter.EvalActivation(variables, c.Exec)
}

func (c *prepaidCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	args := make([]ref.Val, len(c.args))
	for i, arg := range c.args {
		if args[i] = arg.Exec(frame); types.IsError(args[i]) {
			return args[i]
		}
	}
	resolved, _ := frame.ResolveName(budgetVariable)
	funds, costs := resolved.(*budget), frame.CostTracker()
	if c.Function() == overloads.Matches && len(textOf(args[1])) > maxLength {
		funds.stop(errPatternTooLong)
	}
	if funds.bytesLeft -= c.estimate(args); funds.bytesLeft < 0 {
		funds.stop(errBuildsTooMuch)
	}
	// The smallest of results gives the least that the call will cost.
	if costs.CostCall(c, args, types.False) > costLimit-costs.ActualCost() {
		funds.stop(ErrTooCostly)
	}
	result := c.invoke(args)
	costs.EvalVarArgs(frame, c.ID(), c, args, result)
	return result
}

func (c *prepaidCall) invoke(args []ref.Val) ref.Val {
	switch function := c.implementation; {
	case function.OperandTrait != 0 && !args[0].Type().HasTrait(function.OperandTrait):
		return types.NoSuchOverloadErr()
	case len(args) == 1 && function.Unary != nil:
		return function.Unary(args[0])
	case len(args) == 2 && function.Binary != nil:
		return function.Binary(args[0], args[1])
	default:
		return function.Function(args...)
	}
}
