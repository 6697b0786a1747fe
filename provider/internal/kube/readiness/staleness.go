package readiness

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conditions"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conventions"
)

// staleness says that a status or a condition was written for an older spec, or is empty. A
// condition that names no generation is as old as its status.
func (s snapshot) staleness(part field.Map) string {
	observed, stated := part.Number("observedGeneration")
	if !stated {
		observed, stated = s.fields.Number("status", "observedGeneration")
	}
	generation, counted := s.fields.Number("metadata", "generation")
	switch {
	case s.ignoreGeneration || !counted || !stated || observed >= generation:
		return ""
	case observed < 0:
		return fmt.Sprintf("its controller has not finished with generation %d; status has observedGeneration %d", generation, observed)
	}
	return fmt.Sprintf("status is for generation %d, but the spec is at generation %d", observed, generation)
}

// stalenessByRule is for operators that show in other ways which spec their status is about.
func (r Rules) stalenessByRule(s snapshot) string {
	if r.IgnoreGeneration || s.statusless || !s.mayHold(s.builtIn.Stale) {
		return ""
	}
	return cmp.Or(s.builtIn.StaleMessage.Text(context.Background(), s.builtInVariables()), "status is not about the present spec yet")
}

func (s snapshot) currentConditions() []field.Map {
	return slices.DeleteFunc(conditions.In(s.fields.At("status")), func(condition field.Map) bool { return s.staleness(condition) != "" })
}

// judgeLagging takes an object whose status.observedGeneration lags. Conditions that carry the
// present generation still count, as Flux's do after a failure. But no verdict may rest on the rest
// of the status, so it stands only if those conditions alone lead to it too.
func (r Rules) judgeLagging(s snapshot, stale string) Verdict {
	var current []any
	for _, condition := range s.currentConditions() {
		current = append(current, map[string]any(condition))
	}
	if len(current) == 0 {
		// Some controllers advance the generation only on success, and this is all that they say of a failure.
		s.ignoreGeneration = true
		if answer, trouble := s.byConventions(); answer == conventions.NotYet && !s.ofKubernetes && len(s.fields.At("status")) > 1 {
			stale += "; it says " + trouble
		}
		return Verdict{Reason: stale}
	}
	part := s
	part.fields = maps.Clone(s.fields)
	part.fields["status"] = map[string]any{"conditions": current}
	part.Unstructured = &unstructured.Unstructured{Object: part.fields}
	switch whole, alone := r.judgeCurrent(s), r.judgeCurrent(part); {
	case whole.Outcome == Waiting && !whole.NoEvidence, whole.Outcome == alone.Outcome && !alone.NoEvidence:
		return whole
	case alone.Outcome == Waiting && len(r.Criteria) == 0 && !alone.NoEvidence:
		return Verdict{Reason: stale + "; " + alone.Reason}
	}
	return Verdict{Reason: stale}
}
