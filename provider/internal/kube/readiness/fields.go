package readiness

import (
	"fmt"
	"strconv"
	"strings"
)

// fields reads an object, or a part of one. What is missing or oddly typed reads as empty.
type fields map[string]any

func (f fields) value(path ...string) any {
	var value any = map[string]any(f)
	for _, key := range path {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	return value
}

func (f fields) at(path ...string) fields {
	inner, _ := f.value(path...).(map[string]any)
	return inner
}

func (f fields) text(path ...string) string {
	text, _ := f.value(path...).(string)
	return text
}

// number also reads a numeric string, which is how some operators write a generation.
func (f fields) number(path ...string) (int64, bool) {
	text, _ := printed(f.value(path...))
	number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	return number, err == nil
}

// count reads a number that the API leaves out when it is zero.
func (f fields) count(path ...string) int64 {
	number, _ := f.number(path...)
	return number
}

func (f fields) list(path ...string) []any {
	list, _ := f.value(path...).([]any)
	return list
}

func (f fields) each(path ...string) []fields {
	var entries []fields
	for _, entry := range f.list(path...) {
		if entry, ok := entry.(map[string]any); ok {
			entries = append(entries, entry)
		}
	}
	return entries
}

// printed spells a single value as it is compared and shown. Lists, maps and null have no spelling.
func printed(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	case bool, int, int64:
		return fmt.Sprint(value), true
	}
	return "", false
}

// joined puts together those of the parts that are not empty.
func joined(separator string, parts ...string) string {
	var present []string
	for _, part := range parts {
		if part != "" {
			present = append(present, part)
		}
	}
	return strings.Join(present, separator)
}

func yes(format string, args ...any) check { return check{true, fmt.Sprintf(format, args...)} }

func no(format string, args ...any) check { return check{false, fmt.Sprintf(format, args...)} }
