package transit

import (
	"cmp"
	"context"
	"strings"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

// Region is one account in one region.
type Region struct {
	name     string
	api      api
	identity *identity
	poller   *batch.Poller[query, view]
	// filtersFail is set once a missing id has failed a filtered call.
	filtersFail atomic.Bool
}

func newRegion(loaded aws.Config, settings Settings) *Region {
	r := &Region{name: loaded.Region, identity: newIdentity(loaded, settings)}
	r.api = newAPI(ec2.NewFromConfig(loaded, func(o *ec2.Options) { o.Credentials = r.identity.signing }))
	r.poller = batch.NewPoller(r.fetch)
	return r
}

// query is what one wait needs to see. It asks for no more, so that it needs no more permissions.
type query struct {
	gateway string
	// The attachments wanted are the one with this id, or all those of this gateway.
	attachment, attachmentsOf string
	// resource narrows a gateway's attachments to those of one resource.
	resource string
	// peering asks for both sides of any peering attachment among them.
	peering bool
}

// view is what one round saw for one query.
type view struct {
	region      string
	gateway     *Gateway
	attachments []Attachment
}

// add takes the attachments of a resource, or all if none is named.
func (v *view) add(attachments []Attachment, resource string) {
	for _, attachment := range attachments {
		if resource == "" || strings.EqualFold(attachment.ResourceID, resource) {
			v.attachments = append(v.attachments, attachment)
		}
	}
}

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
