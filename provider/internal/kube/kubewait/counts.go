package kubewait

import (
	"fmt"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

// counts is a selection in numbers.
type counts struct {
	passed, waiting, failed, fatal int
	// missing is how many named objects do not exist.
	missing int
	// unproven is how many passed on no evidence.
	unproven int
	// finished and terminating objects are left out.
	finished, terminating int
}

func (s *selection) counts() counts {
	c := counts{
		passed: s.tally.count(readiness.Passed), waiting: s.tally.count(readiness.Waiting),
		failed: s.tally.count(readiness.Failed), fatal: s.tally.count(readiness.Fatal), unproven: len(s.tally.unproven),
		finished: s.tally.count(readiness.Finished), terminating: s.tally.count(readiness.Terminating),
	}
	c.missing = max(len(s.spec.Names)-c.matched(), 0)
	return c
}

func (c counts) matched() int { return c.passed + c.waiting + c.failed + c.fatal }

func (c counts) unready() int { return c.waiting + c.failed + c.fatal + c.missing }

func (c counts) plus(other counts) counts {
	return counts{
		passed: c.passed + other.passed, waiting: c.waiting + other.waiting, failed: c.failed + other.failed,
		fatal: c.fatal + other.fatal, missing: c.missing + other.missing, unproven: c.unproven + other.unproven,
		finished: c.finished + other.finished, terminating: c.terminating + other.terminating,
	}
}

func (c counts) state(spec Spec) await.State {
	needed := max(c.matched()+c.missing, spec.MinCount)
	if spec.MinReady > 0 {
		needed = spec.MinReady
	}
	// While a selector matches fewer objects than are needed, the rest are still to come.
	expected := c.matched() + c.missing
	tooFewLeft := spec.MinReady == 0 || expected >= needed && expected-c.failed < needed
	switch {
	case spec.Delete && c.matched() == 0:
		return await.Ready
	case spec.Delete:
		return await.Pending
	case c.fatal > 0:
		return await.Failed
	case c.passed >= needed && c.matched() >= spec.MinCount:
		return await.Ready
	case c.failed > 0 && tooFewLeft:
		return await.Failed
	}
	return await.Pending
}

func (c counts) unprovenNote() string {
	if c.unproven == 0 {
		return ""
	}
	return fmt.Sprintf(", %d with no evidence", c.unproven)
}

func (c counts) leftOut() string {
	var groups []string
	if c.finished > 0 {
		groups = append(groups, fmt.Sprintf("%d finished", c.finished))
	}
	if c.terminating > 0 {
		groups = append(groups, fmt.Sprintf("%d terminating", c.terminating))
	}
	if len(groups) == 0 {
		return ""
	}
	return " (" + strings.Join(groups, " and ") + " left out)"
}
