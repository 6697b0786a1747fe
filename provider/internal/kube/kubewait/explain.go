package kubewait

import (
	"context"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/diagnose"
)

const (
	maxListed    = 5
	maxDiagnosed = 2
	maxExplained = 12
)

// explain lists the objects that did not pass, and looks into the first few.
func (s *source) explain(ctx context.Context) []string {
	if s.attached == nil {
		return nil
	}
	objects := s.selection.unready(!s.spec.Delete)
	slices.SortFunc(objects, compareUnready)

	var lines []string
	// With one object at fault, the summary has named it already.
	if len(objects) > 1 {
		for _, object := range objects {
			lines = append(lines, object.String())
		}
		lines = await.Bounded(lines, maxListed)
	}
	doctor := diagnose.New(s.client, s.spec.Rules.NodeName)
	for _, object := range objects[:min(len(objects), maxDiagnosed)] {
		lines = append(lines, object.causes(ctx, doctor)...)
	}
	return append(await.Bounded(lines, maxExplained), doctor.Log(ctx, s.spec.LogLines)...)
}
