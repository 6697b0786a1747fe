package readiness

import (
	"fmt"
	"strings"
)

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
