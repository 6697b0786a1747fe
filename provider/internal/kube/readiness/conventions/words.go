package conventions

import (
	"slices"
	"strings"
	"unicode"
)

// maxText is how much of a text is read. A state is a few words, and what follows is detail.
const maxText = 200

// words are the lower-case words of a key or a value.
type words []string

// split reads "ScalingUp", "HEALTH_OK", "DNSReady" and "Setting up primary" alike.
func split(text string) words {
	var found words
	letters := []rune(text[:min(len(text), maxText)])
	start := 0
	for at := 0; at <= len(letters); at++ {
		gap := at == len(letters) || !unicode.IsLetter(letters[at])
		if !gap && !startsWord(letters, at) {
			continue
		}
		if at > start {
			found = found.with(strings.ToLower(string(letters[start:at])))
		}
		if start = at; gap {
			start++
		}
	}
	return found
}

func startsWord(letters []rune, at int) bool {
	return at > 0 && unicode.IsUpper(letters[at]) &&
		(unicode.IsLower(letters[at-1]) || at+1 < len(letters) && unicode.IsLower(letters[at+1]))
}

// with adds a word, which may complete a phrase.
func (w words) with(word string) words {
	for before := min(len(w), 2); before > 0; before-- {
		if phrase := strings.Join(w[len(w)-before:], "") + word; phrases(phrase) {
			return append(w[:len(w)-before], phrase)
		}
	}
	return append(w, word)
}

// head is the last word, which in English says what the whole is.
func (w words) head() string { return w.at(len(w) - 1) }

func (w words) at(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i]
}

func (w words) has(in func(string) bool) bool { return slices.ContainsFunc(w, in) }

var (
	negations = setOf("not no non never without")
	// optional words, when denied, say that something is not wanted.
	optional = setOf("required needed applicable requested enabled used managed specified")
	// beginnings, like an unknown "-ing", mean work in progress unless another word says more.
	beginnings = setOf("new initial create provision install deploy bootstrap update upgrade rollout scale restart delete")
	changes    = setOf("change changes update updates upgrade diff drift op action pause")
	cleared    = setOf("free resolved cleared recovered")
)

// meaning is what the words say together.
func (w words) meaning() meaning {
	whole, begun := unknown, false
	for i, word := range w {
		m := meaningOf(word)
		denied := negations(w.at(i-1)) || negations(w.at(i-2)) && m.good()
		switch {
		case denied && optional(word), w.at(i-1) == "no" && changes(word):
			m = unused
		case word == "running" && taskKinds(strings.TrimSuffix(w.at(i+1), "s")):
			m = busy
		case m >= warning && (denied || cleared(w.at(i+1))):
			m = healthy
		case denied && m >= unused, m == busy && meaningOf(w.at(i+1)) == finished:
			m = neutral
		case denied && (m.good() || w.at(i-1) == "not" || w.at(i-1) == "no"):
			m = lacking
		}
		whole = max(whole, m)
		begun = begun || m == unknown && (beginnings(word) || len(word) > 5 && strings.HasSuffix(word, "ing"))
	}
	if begun && whole <= neutral {
		return busy
	}
	return whole
}

// meaningOf also reads words that are run together, such as "unhealthy" or "CREATEFAILED".
func meaningOf(word string) meaning {
	known := vocabulary()
	if m, ok := known[word]; ok {
		return m
	}
	for _, prefix := range []string{"un", "not"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok && known[rest].good() {
			return lacking
		}
	}
	if strings.HasSuffix(word, "failed") || strings.HasSuffix(word, "error") {
		return failed
	}
	return unknown
}
