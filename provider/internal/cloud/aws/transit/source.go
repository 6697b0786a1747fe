package transit

import (
	"cmp"
	"context"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

// memory is what a wait saw on its earlier looks.
type memory struct {
	// gateway and attachment are the last ones that were listed.
	gateway    *Gateway
	attachment *Attachment
	// alive holds the ids of the attachments that were ever seen alive.
	alive map[string]bool
}

func (m *memory) note(seen view) {
	m.gateway = cmp.Or(seen.gateway, m.gateway)
	for _, attachment := range seen.attachments {
		if m.attachment == nil || !isFinal(attachment.State) {
			m.attachment = &attachment
		}
		if isAlive(attachment.State) {
			m.alive[attachment.ID] = true
		}
	}
}

// source turns a judge of views into a wait on this region.
func source[R any](life context.Context, r *Region, goal string, q query, judge func(view, memory) await.Observation[R]) await.Source[R] {
	changes := await.NewSignal()
	subscription := r.poller.Subscribe(life, q, changes)
	before := memory{alive: map[string]bool{}}
	return await.Source[R]{Goal: goal, Changes: changes, Observe: func(ctx context.Context) await.Observation[R] {
		return batch.Judge(subscription.Look(ctx), func(seen view) await.Observation[R] {
			defer before.note(seen)
			return judge(seen, before)
		})
	}}
}
