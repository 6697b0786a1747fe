package kubewait

import (
	"fmt"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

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
		return "seen, then deleted" + c.leftOut()
	case single:
		return "not found"
	case c.matched() == 0:
		return "none found" + c.leftOut()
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
	return summary + c.unprovenNote() + c.leftOut() + s.decidingObject(c)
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
