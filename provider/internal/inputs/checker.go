package provider

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/duration"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

const maxReason = 500

// checker collects what is wrong with a set of inputs.
//
// An input that is unknown in a preview, or of the wrong type, is unsettled: it decodes to a
// stand-in, and refusals that rest on it are dropped. So validation is written for known values.
type checker struct {
	inputs    property.Map
	unsettled map[string]bool
	scrubber  scrub.Scrubber
	reasons   *[]string
	muted     bool
}

func newChecker() *checker {
	return &checker{unsettled: map[string]bool{}, reasons: new([]string)}
}

// refuse records a problem. The text follows the property's name: "must be …", "needs …".
func (c *checker) refuse(name, format string, args ...any) {
	c.involving(name).record(name + " " + fmt.Sprintf(format, args...))
}

func (c *checker) record(reason string) {
	if !c.muted && !slices.Contains(*c.reasons, reason) {
		*c.reasons = append(*c.reasons, reason)
	}
}

// involving returns the checker for a rule that also reads these other properties.
func (c *checker) involving(names ...string) *checker {
	scoped := *c
	scoped.muted = c.muted || slices.ContainsFunc(names, func(name string) bool { return c.unsettled[name] })
	return &scoped
}

// accept refuses the property if there is an error, and reports whether there was none.
func (c *checker) accept(name string, err error) bool {
	if err != nil {
		c.refuse(name, "%s", err)
	}
	return err == nil
}

// given returns those of the properties that are set.
func (c *checker) given(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return c.inputs.Get(name).IsNull() })
}

// atMostOne refuses two of the properties together. An unknown one may yet turn out to be unset.
func (c *checker) atMostOne(names ...string) {
	known := slices.DeleteFunc(c.given(names...), func(name string) bool { return c.unsettled[name] })
	if len(known) > 1 {
		c.record(list(known, "and") + " cannot be used together; keep one")
	}
}

// exactlyOne requires one of the properties, and only one.
func (c *checker) exactlyOne(names ...string) {
	c.atMostOne(names...)
	if len(c.given(names...)) == 0 {
		c.record("one of " + list(names, "or") + " is required")
	}
}

// keyword returns the allowed spelling of a value in any letter case, or the first if it is unset.
func (c *checker) keyword(name, value string, allowed ...string) string {
	at := slices.IndexFunc(allowed, func(word string) bool { return strings.EqualFold(word, value) })
	if at < 0 && value != "" {
		c.refuse(name, "must be %s, not %q", list(allowed, "or"), value)
	}
	return allowed[max(at, 0)]
}

// duration parses a duration, which is zero if unset.
func (c *checker) duration(name, value string) time.Duration {
	return c.parsed(name, value, duration.Parse)
}

// positiveDuration parses a duration that may be unset, but not zero.
func (c *checker) positiveDuration(name, value string) time.Duration {
	return c.parsed(name, value, duration.ParsePositive)
}

func (c *checker) parsed(name, value string, parse func(string) (time.Duration, error)) time.Duration {
	if value == "" {
		return 0
	}
	length, err := parse(value)
	c.accept(name, err)
	return length
}

// failures name the property in the reason alone. Given a Property, the engine would print its
// value too, with any password in a URL and any colour directive.
func (c *checker) failures() []p.CheckFailure {
	var failures []p.CheckFailure
	for _, reason := range *c.reasons {
		// The property's name stays readable even if a secret happens to be the same word.
		name, problem, _ := strings.Cut(reason, " ")
		reason = scrub.Scrubber{}.Line(name + " " + c.scrubber.Line(problem))
		failures = append(failures, p.CheckFailure{Reason: scrub.Shorten(reason, maxReason)})
	}
	return failures
}

// err is for the calls that the engine makes without a Check before them.
func (c *checker) err() error {
	var problems []error
	for _, failure := range c.failures() {
		problems = append(problems, errors.New(failure.Reason))
	}
	return errors.Join(problems...)
}

// list joins words as prose: "a, b or c".
func list(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
