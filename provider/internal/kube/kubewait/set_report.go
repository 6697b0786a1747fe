package kubewait

import (
	"context"
	"fmt"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/diagnose"
)

// The bounds of the report on a set.
const (
	maxReported    = 20
	maxReportedWhy = 10
	maxCauses      = 3
	maxLogs        = 3
)

// maxReportLines leaves room for the release's own line, and for the count of what is left out.
func maxReportLines(logLines int) int {
	return 2 + maxReported + maxReportedWhy*(maxCauses+1) + maxLogs*logLines
}

// entry is the part of the report about one object.
type entry struct {
	unready
	doctor   *diagnose.Doctor
	logLines int
	why, log []string
}

// explain gives each object that did not pass a line, followed by its causes.
func (s *setSource) explain(ctx context.Context) []string {
	objects := s.unready()
	slices.SortFunc(objects, compareUnready)
	var entries []*entry
	for _, object := range objects[:min(len(objects), maxReported)] {
		entries = append(entries, &entry{unready: object, doctor: diagnose.New(s.client, "")})
	}
	s.diagnose(ctx, entries[:min(len(entries), maxReportedWhy)])

	var lines []string
	for _, e := range entries {
		if e.missing && same(e.resource, kube.Jobs) {
			lines = append(lines, e.String()+"; if it ran and was cleaned up before this wait began, exclude it")
		} else if len(entries) > 1 { // With one object at fault, the summary has named it already.
			lines = append(lines, e.String())
		}
		lines = slices.Concat(lines, e.why, e.log)
	}
	if more := len(objects) - len(entries); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}

// diagnose looks into all the objects at once, since there are only two seconds for it.
func (s *setSource) diagnose(ctx context.Context, entries []*entry) {
	each := func(do func(*entry)) {
		inParallel(entries, func(e *entry) {
			defer await.Recover(func(crash await.Finding) { e.why = []string{crash.Summary} })
			do(e)
		})
	}
	each(func(e *entry) {
		causes := e.causes(ctx, e.doctor)
		e.why = causes[:min(len(causes), maxCauses)]
	})
	logs := 0
	for _, e := range entries {
		if e.doctor.FoundFailedContainer() && logs < maxLogs {
			e.logLines = s.set.LogLines
			logs++
		}
	}
	each(func(e *entry) { e.log = e.doctor.Log(ctx, e.logLines) })
}
