package kubewait

import (
	"fmt"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

// counts is a selection in numbers.
type counts struct {
	passed, waiting, failed, fatal int
	// missing is how many named objects do not exist.
	missing int
	// unproven is how many passed on no evidence.
	unproven int
}

func (s *selection) counts() counts {
	c := counts{
		passed: s.tally.count(readiness.Passed), waiting: s.tally.count(readiness.Waiting),
		failed: s.tally.count(readiness.Failed), fatal: s.tally.count(readiness.Fatal), unproven: len(s.tally.unproven),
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

// finding sums up the whole selection.
func (s *selection) finding() await.Finding {
	c := s.counts()
	found := await.Finding{State: c.state(s.spec), Summary: s.summary(c)}
	if found.State == await.Pending && !s.spec.Delete {
		found.Absent = len(s.tally.outcomes) == 0
		// Finished Jobs are cleaned up, by their TTL or by their CronJob.
		found.CleanedUp = same(s.resource, kube.Jobs) && c.passed == c.matched()
	}
	if found.State == await.Ready {
		found.Warning = s.evidenceWarning()
	}
	return found
}

func (s *selection) summary(c counts) string {
	single := len(s.spec.Names) == 1
	if single && c.matched() == 1 {
		verdict, _ := s.tally.verdict(s.keyOf(s.spec.Names[0]))
		return verdict.Reason
	}
	switch {
	case s.spec.Delete && c.matched() == 0:
		return "gone"
	case s.spec.Delete:
		return fmt.Sprintf("%d left", c.matched()) + s.decidingObject(c)
	case c.matched() == 0 && s.sawDeletion:
		return "seen, then deleted" + s.leftOut()
	case single:
		return "not found"
	case c.matched() == 0:
		return "none found" + s.leftOut()
	}
	verb := "pass"
	if len(s.spec.Rules.Criteria) == 0 {
		verb = "ready"
	}
	summary := fmt.Sprintf("%d of %d %s", c.passed, c.matched()+c.missing, verb)
	if c.passed < s.spec.MinReady {
		summary += fmt.Sprintf(", need %d", s.spec.MinReady)
	} else if c.matched() < s.spec.MinCount {
		summary += fmt.Sprintf(", need at least %d", s.spec.MinCount)
	}
	if unproven := len(s.tally.unproven); unproven > 0 {
		summary += fmt.Sprintf(", %d with no evidence", unproven)
	}
	return summary + s.leftOut() + s.decidingObject(c)
}

func (s *selection) leftOut() string {
	var groups []string
	if count := s.tally.count(readiness.Finished); count > 0 {
		groups = append(groups, fmt.Sprintf("%d finished", count))
	}
	if count := s.tally.count(readiness.Terminating); count > 0 {
		groups = append(groups, fmt.Sprintf("%d terminating", count))
	}
	if len(groups) == 0 {
		return ""
	}
	return " (" + strings.Join(groups, " and ") + " left out)"
}

// decidingObject names the object that decides the matter, if there is one.
func (s *selection) decidingObject(c counts) string {
	var outcome readiness.Outcome
	switch state := c.state(s.spec); {
	case c.fatal > 0:
		outcome = readiness.Fatal
	case state == await.Failed:
		outcome = readiness.Failed
	case state == await.Pending && c.waiting == 1 && c.missing == 0, s.spec.Delete && c.waiting == 1:
		outcome = readiness.Waiting
	case state == await.Pending && c.waiting == 0 && c.missing == 1:
		return "; " + s.missing()[0] + ": not found"
	default:
		return ""
	}
	key := s.tally.keys(outcome)[0]
	verdict, _ := s.tally.verdict(key)
	return "; " + key + ": " + verdict.Reason
}
