package temporalprobe

import (
	"errors"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// ParseAddress reads a frontend's address. Its error repeats no part of it.
func ParseAddress(text string) (probe.Address, error) {
	address, err := probe.ParseHost(text)
	if err != nil {
		return address, errors.New(`must be a host and a port from 1 to 65535, with no scheme or path, such as "temporal.example.com:7233"`)
	}
	return address.OrPort("7233"), nil
}

// ParseAPIKey returns a key as it goes into a header. Its error repeats no part of it.
func ParseAPIKey(text string) (string, error) {
	if scheme, key, ok := strings.Cut(text, " "); ok && strings.EqualFold(scheme, "Bearer") {
		text = strings.TrimSpace(key)
	}
	if !fitsHeader(text) {
		return "", errors.New(`must be one line of ASCII text, such as "eyJhbGciOi..."`)
	}
	return text, nil
}

func fitsHeader(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}
