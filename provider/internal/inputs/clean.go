package inputs

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	presource "github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

const maxEntries = 1000

var errEmpty = errors.New("must not be empty; give it a value or leave it out")

// Clean turns inputs as people type them into inputs of exactly the declared types. Unknowns and
// secret marks stay where they are. The checker holds what was wrong.
func (s FieldSet) Clean(raw property.Map) (property.Map, *Checker) {
	check := newChecker()
	cleaned := map[string]property.Value{}
	for name, value := range raw.AllStable {
		f, declared := s.Field(name)
		if strings.HasPrefix(name, "__") || value.IsNull() {
			continue
		}
		if !declared {
			check.Refuse(name, "%s", s.suggestion(name))
			continue
		}
		if f.Secret {
			value = value.WithSecret(true)
		}
		converted, err := f.convert(value, f.typ)
		if check.Accept(name, err) {
			value = converted
		}
		cleaned[name] = value
		if err != nil || value.HasComputed() {
			check.unsettled[name] = true
			value = standIn(f.typ)
		}
		check.Inputs = check.Inputs.Set(name, value)
	}
	for _, f := range s.Fields {
		if _, given := cleaned[f.Name]; !given && !f.Optional {
			check.Refuse(f.Name, "is required")
			check.unsettled[f.Name] = true
		}
	}
	inputs := property.NewMap(cleaned)
	check.Scrubber = ScrubberFor(inputs)
	return inputs, check
}

func (s FieldSet) suggestion(name string) string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		if strings.EqualFold(f.Name, strings.NewReplacer("_", "", "-", "").Replace(name)) {
			return "is not a known property; did you mean " + f.Name + "?"
		}
		names[i] = f.Name
	}
	return "is not a known property; there are " + List(names, "and")
}

// standIn takes the place of a value that cannot be checked, so that it still counts as given.
func standIn(typ reflect.Type) property.Value {
	switch typ.Kind() {
	case reflect.Pointer:
		return standIn(typ.Elem())
	case reflect.Bool:
		return property.New(false)
	case reflect.Int, reflect.Float64:
		return property.New(1.0)
	case reflect.Slice:
		return property.New([]property.Value{standIn(typ.Elem())})
	case reflect.Map:
		return property.New(map[string]property.Value{"unknown": standIn(typ.Elem())})
	default:
		return property.New("unknown")
	}
}

func (f Field) convert(value property.Value, typ reflect.Type) (property.Value, error) {
	if value.IsComputed() {
		return value, nil
	}
	switch typ.Kind() {
	case reflect.Pointer:
		return f.convert(value, typ.Elem())
	case reflect.String:
		return f.convertText(value)
	case reflect.Bool:
		text, _ := asText(value)
		truth := strings.ToLower(strings.TrimSpace(text))
		if truth != "true" && truth != "false" {
			return value, errors.New("must be true or false")
		}
		return property.WithGoValue(value, truth == "true"), nil
	case reflect.Int:
		text, _ := asText(value)
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
			return value, errors.New("must be a whole number, such as 3")
		}
		return property.WithGoValue(value, number), nil
	case reflect.Slice:
		return f.convertList(value, typ.Elem())
	case reflect.Map:
		return f.convertMap(value, typ.Elem())
	default:
		return WithoutNulls(value), nil
	}
}

func asText(value property.Value) (string, bool) {
	switch {
	case value.IsString():
		return value.AsString(), true
	case value.IsNumber():
		return strconv.FormatFloat(value.AsNumber(), 'f', -1, 64), true
	case value.IsBool():
		return strconv.FormatBool(value.AsBool()), true
	}
	return "", false
}

func (f Field) convertText(value property.Value) (property.Value, error) {
	text, ok := asText(value)
	if f.document && value.IsMap() {
		if value.HasComputed() {
			return property.WithGoValue(value, property.Computed), nil
		}
		encoded, err := json.Marshal(presource.ToResourcePropertyValue(Unmarked(value)).Mappable())
		text, ok = string(encoded), err == nil
	}
	if !ok {
		return value, errors.New(`must be a single piece of text, such as "value"`)
	}
	if !f.verbatim {
		text = strings.TrimSpace(text)
	}
	if text == "" && !f.mayBeEmpty {
		return value, errEmpty
	}
	return property.WithGoValue(value, text), nil
}

func (f Field) convertList(value property.Value, elementType reflect.Type) (property.Value, error) {
	given := []property.Value{value}
	if value.IsArray() {
		given = value.AsArray().AsSlice()
	} else if _, single := asText(value); !single {
		return value, errors.New(`must be a list, such as ["a", "b"]`)
	}
	entries := []property.Value{}
	for i, entry := range given {
		if entry.IsNull() {
			continue
		}
		converted, err := f.convert(entry, elementType)
		if err != nil {
			return value, fmt.Errorf("entry %d %w", i+1, err)
		}
		entries = append(entries, converted)
	}
	return property.WithGoValue(value, entries), f.checkSize(len(entries))
}

func (f Field) convertMap(value property.Value, elementType reflect.Type) (property.Value, error) {
	if !value.IsMap() {
		return value, errors.New(`must be a map, such as {"name": "value"}`)
	}
	entries := map[string]property.Value{}
	for key, entry := range value.AsMap().AllStable {
		if entry.IsNull() {
			continue
		}
		converted, err := f.convert(entry, elementType)
		if err != nil && value.Secret() {
			return value, fmt.Errorf("has an entry that %w", err)
		} else if err != nil {
			return value, fmt.Errorf("entry %q %w", key, err)
		}
		entries[key] = converted
	}
	return property.WithGoValue(value, entries), f.checkSize(len(entries))
}

func (f Field) checkSize(entries int) error {
	if entries > maxEntries {
		return fmt.Errorf("has %d entries, and the limit is 1,000", entries)
	}
	if entries == 0 && !f.mayBeEmpty {
		return errEmpty
	}
	return nil
}
