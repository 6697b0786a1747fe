package dowait

import (
	"context"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/criteria"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
)

// Until is what a wait is for.
type Until string

// What a wait can be for.
const (
	Ready   Until = "ready"
	Deleted Until = deleted
	Empty   Until = "empty"
)

// Wait is a wait for one resource.
type Wait struct {
	Target
	Until Until
	// OnDestroy means that the wait holds back a deletion, for which a VPC that is gone is empty enough.
	OnDestroy bool

	// States replace the kind's ready state. The other criteria must hold as well.
	States []string
	criteria.Criteria
}

// Result is what the passing look found.
type Result struct {
	State  string
	Values map[string]any
}

type observation = await.Observation[Result]

// Compile reads an expression over a resource.
func Compile(text string) (*expr.Condition, error) { return expr.Compile(text, "object") }

// Source looks until life ends.
func (w Wait) Source(life context.Context, connect func() (*digitalocean.Account, error)) await.Source[Result] {
	account, err := connect()
	if err != nil {
		return await.Fixed[Result](w.goal(), await.Blocked.Says("%s", err))
	}
	query := digitalocean.Query{Collection: &w.Kind.api, Target: digitalocean.Target{ID: w.ID}}
	switch w.Until {
	case Deleted:
		query.Purpose = digitalocean.ProveAbsence
	case Empty:
		query.Purpose = digitalocean.ListMembers
	}
	changes := await.NewSignal()
	subscription := account.Subscribe(life, query, changes)
	return await.Source[Result]{Goal: w.goal(), Changes: changes, Observe: func(ctx context.Context) observation {
		return batch.Judge(subscription.Look(ctx), func(reading digitalocean.Reading) observation { return w.judge(ctx, reading) })
	}}
}

func (w Wait) goal() string {
	if len(w.States) > 0 {
		return w.String() + " to be " + strings.Join(w.States, " or ")
	}
	return w.String() + " to be " + string(w.Until)
}
