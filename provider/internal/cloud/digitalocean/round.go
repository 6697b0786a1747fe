package digitalocean

import (
	"context"
	"maps"
	"sync"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

// Round is one pass over the queries of all waits. It is safe for concurrent use.
type Round struct {
	account *Account
	usage   usage
}

// fetch reads the collections side by side, so that a round is no slower for covering many.
func (a *Account) fetch(ctx context.Context, queries []Query) (map[Query]answer, batch.Rest) {
	round := &Round{account: a}
	lookups := map[*Collection]*lookup{}
	for _, query := range queries {
		if lookups[query.Collection] == nil {
			lookups[query.Collection] = &lookup{Round: round, collection: query.Collection, answers: map[Query]answer{}}
		}
		lookups[query.Collection].queries = append(lookups[query.Collection].queries, query)
	}
	var running sync.WaitGroup
	for _, l := range lookups {
		running.Go(func() {
			defer await.Recover(l.crashed)
			l.run(ctx)
		})
	}
	running.Wait()

	answers := map[Query]answer{}
	for _, l := range lookups {
		maps.Copy(answers, l.answers)
	}
	return answers, a.budget.charge(&round.usage)
}

func (l *lookup) crashed(crash await.Finding) {
	for _, query := range l.queries {
		l.answers[query] = answer{Failure: &crash}
	}
}
