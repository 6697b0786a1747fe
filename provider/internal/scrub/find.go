package scrub

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A secret shorter than this is hidden only as a whole word. Masking "api" inside "rapid" would
// garble the message and give the secret away.
const anywhereLength = 8

// span is a range of bytes in a text.
type span struct{ start, end int }

func (at span) mark(hidden []bool) {
	for i := at.start; i < at.end; i++ {
		hidden[i] = true
	}
}

func (at span) standsAlone(text string) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at.start])
	after, _ := utf8.DecodeRuneInString(text[at.end:])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return !inWord(before) && !inWord(after)
}

// occurrences includes those that overlap.
func occurrences(text, part string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from := 0; from < len(text); from++ {
			offset := strings.Index(text[from:], part)
			if from += offset; offset < 0 || !yield(span{from, from + len(part)}) {
				return
			}
		}
	}
}

// find tells for each byte whether it belongs to a secret, under up to depth layers of escapes.
func (s Scrubber) find(text string, depth int, spared func(string, span) bool) []bool {
	hidden := make([]bool, len(text))
	for _, secret := range s.secrets {
		for match := range occurrences(text, secret) {
			if (len(secret) >= anywhereLength || match.standsAlone(text)) && !spared(text, match) {
				match.mark(hidden)
			}
		}
	}
	if depth == 0 {
		return hidden
	}
	if unescaped, origins := unescape(text); unescaped != text {
		for i, secret := range s.find(unescaped, depth-1, spared) {
			if secret {
				origins[i].mark(hidden)
			}
		}
	}
	return hidden
}
