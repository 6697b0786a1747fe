// Package scrub makes text safe to print: no secrets, control characters or colour directives.
package scrub

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mask stands in for a secret.
const Mask = "[secret]"

const (
	// A secret shorter than this is hidden only as a whole word. Masking "api" inside "rapid"
	// would garble the message and give the secret away.
	anywhereLength = 8
	// Parts shorter than this, such as a Redis database number, tell nothing about a secret.
	minPartLength = 3
)

// Scrubber hides a set of secrets. The zero value knows none, and still cleans text.
type Scrubber struct {
	secrets []string
}

// With returns a scrubber that also hides these values wherever they appear whole.
func (s Scrubber) With(values ...string) Scrubber {
	secrets := slices.Clone(s.secrets)
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			secrets = append(secrets, value, strings.ToLower(value))
		}
	}
	slices.Sort(secrets)
	return Scrubber{slices.Compact(secrets)}
}

// WithParts is With for values that messages may take apart, as they print the host of a URL or
// the name in "namespace/name".
func (s Scrubber) WithParts(values ...string) Scrubber {
	all := slices.Clone(values)
	for _, value := range values {
		for _, part := range strings.FieldsFunc(value, separatesParts) {
			if len(part) < minPartLength {
				continue
			}
			all = append(all, part)
			if decoded, err := url.PathUnescape(part); err == nil && len(decoded) >= minPartLength {
				all = append(all, decoded)
			}
		}
	}
	return s.With(all...)
}

func separatesParts(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`/\:@?&=,;#"'(){}[]`, r)
}

// Line returns the text as one printable line without secrets.
func (s Scrubber) Line(text string) string {
	// Cleaning can both break up a secret and join one, so they are hidden on either side of it.
	return s.hide(printable(s.hide(text)))
}

// Reveals reports whether the text holds a secret.
func (s Scrubber) Reveals(text string) bool { return s.hide(text) != text }

// hide marks every match before it replaces any, so that overlapping secrets leave no remainder.
func (s Scrubber) hide(text string) string {
	if len(s.secrets) == 0 {
		return text
	}
	hidden := make([]bool, len(text))
	// Earlier masks are marked too, so that a secret such as "secret" does not nest them.
	for _, secret := range append([]string{Mask}, s.secrets...) {
		for from := 0; ; from++ {
			offset := strings.Index(text[from:], secret)
			if offset < 0 {
				break
			}
			from += offset
			if end := from + len(secret); len(secret) >= anywhereLength || standsAlone(text, from, end) {
				for i := from; i < end; i++ {
					hidden[i] = true
				}
			}
		}
	}
	var out strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			out.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(Mask)
		}
	}
	return out.String()
}

func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return !inWord(before) && !inWord(after)
}
