package expr

import (
	"maps"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
)

// origin is the field that a part of an expression stands for. It has none if it was computed.
type origin struct {
	field Field
	// filtered means only some items of the list, so that an index says nothing about which.
	filtered bool
}

// scope has the origin of each name that can be used.
type scope map[string]origin

// fieldReader collects the fields of an expression in the order in which they are written.
type fieldReader struct{ fields []Field }

// fieldsOf leaves out a field that only leads to another, as in has(a.b) && a.b.c == 1.
func fieldsOf(root ast.Expr, variables []string) []Field {
	names := scope{}
	for _, name := range variables {
		names[name] = origin{field: Field{name}}
	}
	var reader fieldReader
	reader.read(names, root)
	var fields []Field
	for _, field := range reader.fields {
		leadsOn := slices.ContainsFunc(reader.fields, func(other Field) bool { return len(other) > len(field) && other.startsWith(field) })
		if !leadsOn && !slices.ContainsFunc(fields, field.startsWith) {
			fields = append(fields, field)
		}
	}
	return fields
}

func (r *fieldReader) read(names scope, parts ...ast.Expr) {
	for _, part := range parts {
		r.note(r.trace(names, part))
	}
}

func (r *fieldReader) note(from origin) {
	if from.field != nil {
		r.fields = append(r.fields, from.field)
	}
}

// trace returns the origin of a part, and notes the other fields that it meets on the way.
func (r *fieldReader) trace(names scope, part ast.Expr) origin {
	switch part.Kind() {
	case ast.IdentKind:
		return names[strings.TrimPrefix(part.AsIdent(), ".")]
	case ast.SelectKind:
		return r.trace(names, part.AsSelect().Operand()).then(part.AsSelect().FieldName())
	case ast.CallKind:
		return r.traceCall(names, part.AsCall())
	case ast.ComprehensionKind:
		return r.traceMacro(names, part.AsComprehension())
	case ast.ListKind:
		r.read(names, part.AsList().Elements()...)
	case ast.MapKind:
		for _, entry := range part.AsMap().Entries() {
			r.read(names, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
	case ast.StructKind:
		for _, entry := range part.AsStruct().Fields() {
			r.read(names, entry.AsStructField().Value())
		}
	}
	return origin{}
}

func (o origin) then(step any) origin {
	if o.field == nil {
		return o
	}
	if o.filtered {
		step = Each{}
	}
	return origin{field: o.field.then(step)}
}

func (r *fieldReader) traceCall(names scope, call ast.CallExpr) origin {
	args := call.Args()
	if call.IsMemberFunction() {
		args = slices.Concat([]ast.Expr{call.Target()}, args)
	}
	switch call.FunctionName() {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		switch step := args[1].AsLiteral().(type) {
		case types.String:
			return r.trace(names, args[0]).then(string(step))
		case types.Int:
			return r.trace(names, args[0]).then(int64(step))
		}
	case "orValue", "value", "dyn":
		defer r.read(names, args[1:]...)
		return r.trace(names, args[0])
	}
	r.read(names, args...)
	return origin{}
}

func (r *fieldReader) traceMacro(names scope, macro ast.ComprehensionExpr) origin {
	over := r.trace(names, macro.IterRange())
	r.note(over)
	inner := maps.Clone(names)
	// Macros such as optMap bind a name by making it the accumulator.
	inner[macro.AccuVar()] = r.trace(names, macro.AccuInit())
	r.note(inner[macro.AccuVar()])
	inner[macro.IterVar()] = over.then(Each{})
	if macro.HasIterVar2() {
		inner[macro.IterVar()], inner[macro.IterVar2()] = origin{}, origin{}
	}
	r.read(inner, macro.LoopStep(), macro.Result())
	if keepsItems(macro) {
		return origin{field: over.field, filtered: true}
	}
	return origin{}
}

// keepsItems recognises filter, whose step is `test ? result + [item] : result`.
func keepsItems(macro ast.ComprehensionExpr) bool {
	step := macro.LoopStep().AsCall()
	if step.FunctionName() != operators.Conditional {
		return false
	}
	grown := step.Args()[1].AsCall()
	if grown.FunctionName() != operators.Add {
		return false
	}
	items := grown.Args()[1].AsList().Elements()
	return len(items) == 1 && items[0].AsIdent() == macro.IterVar()
}
