package kubewait

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conventions"
)

// definitionOf costs a request only for a custom kind that no rule and no criterion decides.
func (t *tracker) definitionOf(ctx context.Context, resource kube.Resource) (*conventions.Definition, error) {
	if t.spec.Delete || !t.spec.Rules.NeedsDefinition(resource.GroupKind()) {
		return nil, nil
	}
	crd, err := t.client.Definition(ctx, resource)
	return conventions.Define(crd, resource.Version), err
}

// evidenceWarning is empty unless some objects passed on no evidence.
func (s *selection) evidenceWarning() string {
	if len(s.tally.unproven) == 0 {
		return ""
	}
	key := slices.Min(slices.Collect(maps.Keys(s.tally.unproven)))
	verdict, _ := s.tally.verdict(key)
	if others := len(s.tally.unproven) - 1; others > 0 {
		key += fmt.Sprintf(" (like %d more)", others)
	}
	return s.resource.Kind + " " + key + " " + verdict.Reason
}
