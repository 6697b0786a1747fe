package kubewait

import (
	"maps"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

// tally keeps the verdict on each object and not the object, grouped by outcome. So a change costs
// the same among 10,000 objects as among ten, and their memory is not held.
type tally struct {
	outcomes  map[string]readiness.Outcome
	byOutcome map[readiness.Outcome]map[string]readiness.Verdict
	// passed caches the sorted keys of those that passed.
	passed []string
	// unproven has those of them that passed on no evidence.
	unproven map[string]bool
}

func newTally() *tally {
	return &tally{outcomes: map[string]readiness.Outcome{}, byOutcome: map[readiness.Outcome]map[string]readiness.Verdict{}, unproven: map[string]bool{}}
}

func (t *tally) set(key string, verdict readiness.Verdict) {
	if outcome, known := t.outcomes[key]; !known || outcome != verdict.Outcome {
		t.remove(key)
		t.passed = nil
	}
	if t.byOutcome[verdict.Outcome] == nil {
		t.byOutcome[verdict.Outcome] = map[string]readiness.Verdict{}
	}
	t.outcomes[key], t.byOutcome[verdict.Outcome][key] = verdict.Outcome, verdict
	if delete(t.unproven, key); verdict.NoEvidence && verdict.Outcome == readiness.Passed {
		t.unproven[key] = true
	}
}

func (t *tally) remove(key string) {
	if outcome, known := t.outcomes[key]; known {
		delete(t.byOutcome[outcome], key)
		delete(t.outcomes, key)
		delete(t.unproven, key)
		t.passed = nil
	}
}

func (t *tally) count(outcomes ...readiness.Outcome) int {
	count := 0
	for _, outcome := range outcomes {
		count += len(t.byOutcome[outcome])
	}
	return count
}

// keys returns the objects with an outcome, sorted.
func (t *tally) keys(outcome readiness.Outcome) []string {
	if outcome != readiness.Passed {
		return slices.Sorted(maps.Keys(t.byOutcome[outcome]))
	}
	if t.passed == nil {
		t.passed = slices.Sorted(maps.Keys(t.byOutcome[outcome]))
	}
	return t.passed
}

func (t *tally) verdict(key string) (readiness.Verdict, bool) {
	outcome, known := t.outcomes[key]
	return t.byOutcome[outcome][key], known
}
