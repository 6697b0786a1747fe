package kubewait

import (
	"context"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/diagnose"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

const (
	maxListed    = 5
	maxDiagnosed = 2
)

// explain lists the objects that did not pass, and looks into the first few.
func (s *source) explain(ctx context.Context) []string {
	if s.attached == nil {
		return nil
	}
	tally, resource := s.selection.tally, s.selection.resource
	keys := slices.Concat(tally.keys(readiness.Fatal), tally.keys(readiness.Failed), tally.keys(readiness.Waiting))

	var lines []string
	// With one object at fault, the summary has named it already.
	if missing := s.selection.missing(); len(keys)+len(missing) > 1 {
		for _, key := range keys {
			verdict, _ := tally.verdict(key)
			lines = append(lines, resource.Kind+" "+key+": "+verdict.Reason)
		}
		for _, key := range missing {
			lines = append(lines, resource.Kind+" "+key+": not found")
		}
		lines = await.Bounded(lines, maxListed)
	}
	doctor := diagnose.New(s.client, s.spec.Rules.NodeName)
	for _, key := range keys[:min(len(keys), maxDiagnosed)] {
		query := kube.Query{Resource: resource, Name: key}
		if namespace, name, namespaced := strings.Cut(key, "/"); namespaced {
			query.Namespace, query.Name = namespace, name
		}
		verdict, _ := tally.verdict(key)
		for _, cause := range doctor.Causes(ctx, query) {
			if !strings.HasSuffix(cause, ": "+verdict.Reason) {
				lines = append(lines, cause)
			}
		}
	}
	return lines
}
