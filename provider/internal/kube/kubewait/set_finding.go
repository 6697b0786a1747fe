package kubewait

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

const (
	emptySet      = "the set is empty, or all of it is excluded, and an empty set never passes"
	maxKindsShown = 15
)

// finding sums up the release and its objects. planErr is why the groups are not known, if they are not.
func (s *setSource) finding(planErr error) await.Finding {
	var found await.Finding
	if planErr != nil {
		found = s.planFailure(planErr)
	} else {
		found = s.objectsFinding()
	}
	if s.release == nil {
		return found
	}
	release := s.release.finding()
	switch {
	case release.State == await.Ready && found.State == await.Ready && s.set.Until == UntilReady:
		found.Summary += fmt.Sprintf(" at revision %d", s.release.read.Number)
		return found
	case release.State == await.Ready, release.State != await.Failed && !found.State.SawTarget():
		return found
	case found.State.SawTarget() && s.counts() != counts{}:
		release.Summary += "; " + found.Summary
	}
	release.Watched, release.MaxPause, release.RetryAfter = found.Watched, found.MaxPause, found.RetryAfter
	return release
}

func (s *setSource) counts() counts {
	var sum counts
	for _, g := range s.groups {
		sum = sum.plus(g.counts())
	}
	return sum
}

func (s *setSource) objectsFinding() await.Finding {
	c := s.counts()
	found := await.Finding{State: c.state(Spec{MinCount: max(s.set.MinCount, 1), Delete: s.set.Until == UntilDeleted})}
	if problem := s.worstProblem(); problem != nil && (found.State != await.Failed || !s.mayFail) {
		return *problem
	}
	found.Summary = s.summary(c)
	s.pace(&found)
	switch {
	case len(s.groups) == 0 && (s.release == nil || s.set.Until == UntilReady):
		found.State, found.Summary = await.Failed, emptySet
	case found.State == await.Ready:
		found.Warning = s.warning()
	case found.State == await.Pending && s.set.Until == UntilReady:
		found.Absent = c.matched() == 0
		found.CleanedUp = s.lacksOnlyJobs(c)
		found.NeedsFix = slices.ContainsFunc(s.groups, func(g *group) bool { return g.unserved() && g.problem.NeedsFix })
	}
	return found
}

// lacksOnlyJobs reports a state that is normal after a pass: finished Jobs are cleaned up, by their
// TTL or by their CronJob. Where none is named, only a search for Jobs alone can tell.
func (s *setSource) lacksOnlyJobs(c counts) bool {
	return c.unready() == c.missing && !slices.ContainsFunc(s.groups, func(g *group) bool {
		return !same(g.resource, kube.Jobs) && (c.missing == 0 || g.counts().missing > 0)
	})
}

// worstProblem is about a group that could not be read, if there is one.
func (s *setSource) worstProblem() (worst *await.Finding) {
	if s.allSkipped() {
		return s.groups[0].problem
	}
	for _, g := range s.groups {
		// The later a state is declared, the sooner it ends a wait.
		if g.problem != nil && !g.leftOut() && !g.unserved() && (worst == nil || g.problem.State > worst.State) {
			worst = g.problem
		}
	}
	return worst
}

func (s *setSource) pace(found *await.Finding) {
	kube.Pace(found, s.watches()...)
	if s.needsSurvey() || slices.ContainsFunc(s.groups, (*group).unserved) {
		found.Watched, found.MaxPause = false, kube.Pause
	}
}

func (s *setSource) summary(c counts) string {
	var summary string
	switch deleted := s.set.Until == UntilDeleted; {
	case deleted && c.matched() == 0:
		return "gone"
	case deleted:
		summary = fmt.Sprintf("%d left", c.matched())
	case c.matched()+c.missing == 0:
		return "none found" + c.leftOut()
	default:
		summary = fmt.Sprintf("%d of %d ready", c.passed, c.matched()+c.missing)
		if c.matched() < s.set.MinCount && s.set.MinCount > 1 {
			summary += fmt.Sprintf(", need at least %d", s.set.MinCount)
		}
		summary += c.unprovenNote() + c.leftOut()
	}
	if c.unready() == 0 {
		return summary
	}
	switch first := slices.MinFunc(s.unready(), compareUnready); {
	case first.failed:
		return summary + "; " + first.String()
	case c.unready() == 1:
		return summary + "; waiting for " + first.String()
	default:
		return fmt.Sprintf("%s; waiting for %s and %d more", summary, first.name(), c.unready()-1)
	}
}

func (s *setSource) unready() []unready {
	var objects []unready
	for _, g := range s.groups {
		objects = append(objects, g.unready()...)
	}
	return objects
}

// warning says what a passing wait did not look at, or passed on no evidence.
func (s *setSource) warning() string {
	var warnings, skipped []string
	for _, g := range s.groups {
		if g.skipped() {
			skipped = append(skipped, g.resource.String())
		} else if g.leftOut() && !g.skippable {
			warnings = append(warnings, g.problem.Warning)
		} else if selection := g.selection(); selection != nil && len(selection.tally.unproven) > 0 {
			warnings = append(warnings, selection.evidenceWarning())
		}
	}
	if len(skipped) > 0 {
		// Kubernetes' own kinds have the fewest dots, and must not be the ones that are cut off.
		slices.SortStableFunc(skipped, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
		warnings = slices.Insert(warnings, 0, "these kinds may not be listed, so their objects were not looked at: "+
			strings.Join(await.Bounded(skipped, maxKindsShown), ", "))
	}
	return strings.Join(slices.Compact(warnings), "; ")
}

func (s *setSource) result() SetResult {
	var result SetResult
	for _, g := range s.groups {
		if selection := g.selection(); selection != nil {
			for _, key := range selection.tally.keys(readiness.Passed) {
				result.Objects = append(result.Objects, selection.resource.Kind+"/"+key)
			}
		}
	}
	slices.Sort(result.Objects)
	if s.release != nil && s.set.Until == UntilReady {
		result.Revision = s.release.read.Number
	}
	return result
}
