package expr

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

const (
	// MaxDepth is how deeply lists and maps may nest in a response, or in what a path selects.
	MaxDepth = 200

	maxLength = 16 << 10
	// costLimit is five times what the Kubernetes API server grants one rule, which leaves room to
	// search the largest response body.
	costLimit = 5_000_000
	// maxBuilt is how many bytes one evaluation of a condition may build, added up.
	maxBuilt = 32 << 20
	// maxSelected is twice the largest response body, counted as JSON.
	maxSelected = 8 << 20
	// maxFound and maxVisits stop a path whose results multiply at every step. One descent through
	// the largest response body stays below maxVisits.
	maxFound  = 1_000_000
	maxVisits = 10_000_000
)

// The text of each error here follows the name of a property, or of what was read.
var (
	// ErrTooCostly means that an evaluation was stopped at a limit, which waiting will not cure.
	// The errors of all the other limits match it too, each with words of its own.
	ErrTooCostly = errors.New("exceeds the CEL cost limit; use fewer nested loops")
	// ErrTooDeep is data that nests deeper than MaxDepth.
	ErrTooDeep error = limitError("is nested deeper than the limit of 200 levels")

	errTooLong = errors.New("is longer than the limit of 16 KiB")
)

const (
	errBuildsTooMuch  = limitError("would build more than the limit of 32 MiB; work on a smaller part of the data")
	errPatternTooLong = limitError("matches with a pattern that is longer than the limit of 16 KiB")
	errSelectsTooMuch = limitError("would return more than the limit of 8 MiB; narrow the path")
	errFindsTooMany   = limitError("finds more than the limit of 1,000,000 values; narrow the path")
	errSearchTooLong  = limitError("looks at more than the limit of 10,000,000 values; narrow the path")
)

type limitError string

func (e limitError) Error() string { return string(e) }

func (limitError) Is(target error) bool { return target == ErrTooCostly }

// DecodeJSON reads a document for conditions and paths. Whole numbers stay whole, so that
// json.count % 2 works. Any error but ErrTooDeep means that it is not JSON, and may quote it.
func DecodeJSON(content []byte) (any, error) {
	var document any
	if err := json.Unmarshal(content, &document); err != nil {
		// The decoder has a far higher limit of its own, which it reports as bad syntax.
		if strings.Contains(err.Error(), "exceeded max depth") {
			return nil, ErrTooDeep
		}
		return nil, err
	}
	if err := CheckNesting(document); err != nil {
		return nil, err
	}
	return document, nil
}

// CheckNesting returns ErrTooDeep if decoded JSON nests deeper than MaxDepth.
func CheckNesting(value any) error {
	if deeperThan(value, MaxDepth) {
		return ErrTooDeep
	}
	return nil
}

func deeperThan(value any, levels int) bool {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if levels == 0 || deeperThan(item, levels-1) {
				return true
			}
		}
	case map[string]any:
		for _, item := range value {
			if levels == 0 || deeperThan(item, levels-1) {
				return true
			}
		}
	default:
		return false
	}
	return levels == 0
}
