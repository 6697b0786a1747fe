package aws

import (
	"fmt"
	"strings"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

// ParseRegion reads the name of a region, which becomes part of a host name. Its error follows the
// name of a property.
func ParseRegion(text string) (string, error) {
	region := strings.ToLower(strings.TrimSpace(text))
	parts := strings.Split(region, "-")
	valid := len(parts) >= 3 && madeOf(parts[len(parts)-1], digits)
	for _, word := range parts[:len(parts)-1] {
		valid = valid && madeOf(word, letters)
	}
	if !valid {
		return "", fmt.Errorf(`must be an AWS region such as "us-east-1", not %q`, text)
	}
	return region, nil
}

func madeOf(text, alphabet string) bool { return text != "" && strings.Trim(text, alphabet) == "" }
