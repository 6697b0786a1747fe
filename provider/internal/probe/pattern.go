package probe

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
)

const maxPattern = 16 << 10

// ParsePattern compiles a regular expression. The empty text gives nil.
func ParsePattern(text string) (*regexp.Regexp, error) {
	if text == "" {
		return nil, nil
	}
	if len(text) > maxPattern {
		return nil, errors.New("is longer than the limit of 16 KiB")
	}
	pattern, err := regexp.Compile(text)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf(`is not a valid regular expression: %s; use RE2 syntax, such as "^(ok|ready)"`, invalid.Code)
	}
	return pattern, err
}
