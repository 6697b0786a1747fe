package scrub

import (
	_ "embed"
	"strings"
)

// phrases has a line for each run of words in the provider's string literals. `make generate`
// writes it. A phrase that is missing only gets masked like any other text.
//
//go:embed phrases.txt
var phrases string

// isPublic reports whether a match lies within a plain input, or within one of our own phrases.
func (s Scrubber) isPublic(text string, match span) bool {
	for _, plain := range s.plain {
		if around, ok := surrounding(text, match, plain); ok && around.standsAlone(text) {
			return true
		}
	}
	for at := range occurrences(phrases, text[match.start:match.end]) {
		phrase := phrases[strings.LastIndexByte(phrases[:at.start], '\n')+1:]
		phrase, _, _ = strings.Cut(phrase, "\n")
		// A secret that is a whole phrase has nothing around it to show that it is ours.
		if around, ok := surrounding(text, match, phrase); ok && around != match {
			return true
		}
	}
	return false
}

// surrounding finds an occurrence of whole in the text that contains the match.
func surrounding(text string, match span, whole string) (span, bool) {
	if len(whole) < match.end-match.start {
		return span{}, false
	}
	from := max(match.end-len(whole), 0)
	offset := strings.Index(text[from:min(match.start+len(whole), len(text))], whole)
	return span{from + offset, from + offset + len(whole)}, offset >= 0
}
