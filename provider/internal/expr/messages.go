package expr

import (
	"fmt"
	"regexp"
	"strings"

	"cel.dev/cel-go/cel"
)

const (
	missingKey = "no such key"
	oddType    = "a value has an unexpected type"
)

// describeIssue words a compile error for someone who sees neither the grammar nor the checker.
func describeIssue(issue *cel.Error, variables []string) string {
	message := strings.TrimPrefix(issue.Message, "Syntax error: ")
	message = strings.ReplaceAll(message, " (in container '')", "")
	message, _, _ = strings.Cut(message, " expecting {")
	message = strings.ReplaceAll(message, "mismatched input '<EOF>'", "it ends too early")
	if line := issue.Location.Line(); line > 1 {
		message += fmt.Sprintf(" (line %d, column %d)", line, issue.Location.Column()+1)
	} else if line == 1 {
		message += fmt.Sprintf(" (column %d)", issue.Location.Column()+1)
	}
	if strings.HasPrefix(message, "undeclared reference") && len(variables) > 0 {
		message += "; quote text, and start a field with " + strings.Join(variables, " or ")
	}
	return oneLine(message)
}

// describeFailure passes an evaluation error on, unless it speaks of the interpreter's own types.
func describeFailure(message string) string {
	if !strings.HasPrefix(message, missingKey) && isAboutTypes(message) {
		return oddType
	}
	return oneLine(message)
}

func isAboutTypes(message string) bool {
	for _, sign := range []string{"overload", "type", "unsupported", "internal error"} {
		if strings.Contains(message, sign) {
			return true
		}
	}
	return false
}

// describeQuietly never passes a message on: any of them may quote a value or a computed key.
func describeQuietly(message, expression string) string {
	if key, ok := strings.CutPrefix(message, missingKey+": "); ok {
		if isWritten(key, expression) {
			return oneLine(message)
		}
		return missingKey
	}
	switch {
	case strings.HasPrefix(message, "index out of"):
		return "index out of bounds"
	case isAboutTypes(message):
		return oddType
	default:
		return "a value does not suit the function or operator that it is given to"
	}
}

// isWritten reports whether the key stands in the expression as a field name or a whole string.
func isWritten(key, expression string) bool {
	if len(key) > len(expression) {
		return false
	}
	name := regexp.QuoteMeta(key)
	written, err := regexp.MatchString(`\.\s*`+name+`(\W|$)|"`+name+`"|'`+name+`'`, expression)
	return err == nil && written
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
