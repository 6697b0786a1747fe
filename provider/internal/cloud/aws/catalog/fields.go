package catalog

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
)

var timeType = reflect.TypeFor[time.Time]()

// isMember tells the fields of the API from those that the SDK adds.
func isMember(field reflect.StructField) bool {
	return field.IsExported() && field.Name != "ResultMetadata"
}

// fieldsOf yields the members of a struct, by their names in Go.
func fieldsOf(value reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for i := range value.NumField() {
			if field := value.Type().Field(i); isMember(field) && !yield(field.Name, value.Field(i)) {
				return
			}
		}
	}
}

// spell turns a field's name in Go into the API's, which is also the CLI's.
func (s *Service) spell(name string) string {
	if !s.camelCase || name == "" {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

func capitalized(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

func (s *Service) fieldNames(typ reflect.Type) (names []string) {
	for name := range fieldsOf(reflect.Zero(typ)) {
		names = append(names, s.spell(name))
	}
	return names
}

func (s *Service) withholds(typ reflect.Type, field string) bool {
	return slices.Contains(s.withheld, typ.Name()+"."+field)
}

// View is an operation's response as one wait's criteria spell it.
type View struct {
	operation *Operation
	// service is the operation's, or a copy that spells as Go does.
	service *Service
}

// ViewFor takes the CLI's spelling, unless the paths into the response have Go's: `Addon.Status`
// where the CLI prints `addon.status`.
func (o *Operation) ViewFor(paths ...expr.Field) View {
	service := *o.Service
	for _, path := range paths {
		if len(path) > 0 {
			if first, _ := path[0].(string); first != "" && first == capitalized(first) {
				service.camelCase = false
			}
		}
	}
	return View{o, &service}
}

// Check refuses a path that no response can have. As an expression such a path would keep a wait
// going until its timeout, and under a `!has` it would pass at once. The error follows the name of a
// property.
func (v View) Check(path expr.Field) error {
	typ := v.operation.output
	for _, step := range path {
		for typ.Kind() == reflect.Pointer {
			typ = typ.Elem()
		}
		name, byName := step.(string)
		switch {
		case typ.Kind() == reflect.Slice && byName:
			return fmt.Errorf("reads %s of a list; take an item first, as with [0]", name)
		case typ.Kind() == reflect.Slice:
			typ = typ.Elem()
			continue
		case typ.Kind() != reflect.Struct || !byName:
			return nil // Maps, unions and decoded text have keys of their own.
		}
		if names := v.service.fieldNames(typ); !slices.Contains(names, name) {
			return fmt.Errorf("reads %q, which %s's response does not have there%s", name, v.operation.Name, alternatives(name, names))
		}
		if v.service.withholds(typ, capitalized(name)) {
			return fmt.Errorf("reads %s, which may hold a secret and so is withheld", name)
		}
		field, _ := typ.FieldByName(capitalized(name))
		typ = field.Type
	}
	return nil
}
