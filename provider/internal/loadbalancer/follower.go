package loadbalancer

import (
	"context"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

// follower keeps a subscription to whichever load balancer a Service names at the moment.
type follower struct {
	life    context.Context
	connect Connect
	changes await.Signal

	account *digitalocean.Account
	// barred is set once the credentials have turned out to be missing or refused.
	barred *await.Finding

	id           string
	subscription *digitalocean.Subscription
	unsubscribe  context.CancelFunc
}

// settle returns the observation if it takes no request to DigitalOcean. Otherwise, ask is next.
func (f *follower) settle(own verdict) (observation, bool) {
	if own.lead != nil && f.account == nil && f.barred == nil {
		var err error
		if f.account, err = f.connect(); err != nil {
			f.barred = new(await.Blocked.Says("%s", err))
		}
	}
	if own.lead != nil && own.lead.id != "" && f.barred == nil {
		f.follow(own.lead.id)
		return observation{}, false
	}
	f.follow("")
	switch {
	case own.lead == nil || f.barred == nil:
	case own.lead.needed != "":
		own.Finding = *f.barred
		own.Details = append(slices.Clone(own.Details), own.lead.needed)
	default:
		own.Details = append(own.Details, "DigitalOcean cannot be asked: "+f.barred.Summary)
	}
	return own.observation, true
}

// follow moves the subscription to an id, or ends it for "".
func (f *follower) follow(id string) {
	if id == f.id {
		return
	}
	if f.id != "" {
		f.unsubscribe()
	}
	if f.id = id; id != "" {
		life, unsubscribe := context.WithCancel(f.life)
		f.subscription, f.unsubscribe = f.account.Subscribe(life, queryFor(digitalocean.Target{ID: id}), f.changes), unsubscribe
	}
}

// reply is DigitalOcean's answer about an id.
type reply struct {
	id     string
	answer batch.Answer[digitalocean.Reading]
}

// ask returns nil if something changed in the cluster first, or the credentials were refused.
func (f *follower) ask(ctx context.Context) *reply {
	answer, answered := f.subscription.LookUnlessChanged(ctx)
	if answer.Failure != nil && answer.Failure.State == await.Blocked {
		f.barred = answer.Failure
		return nil
	}
	if !answered {
		return nil
	}
	return &reply{f.id, answer}
}

func (r *reply) judge(own verdict, wanted AddressType) observation {
	seen := judgeAnswer(r.answer, func(matches []balancerInfo) observation {
		return own.lead.judge(matches, wanted)
	})
	seen.Details = slices.Concat(seen.Details, []string{"the Service's load balancer id is " + r.id}, own.Details)
	return seen
}
