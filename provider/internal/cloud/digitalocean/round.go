package digitalocean

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/digitalocean/godo"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

const (
	perPage = 200
	// maxPages is far beyond any account, and stops a server that never ends its list.
	maxPages = 100
)

var (
	errNoContent   = errors.New("the answer holds no load balancer data")
	errListShifted = errors.New("the list changed while it was read")
)

type answer = batch.Answer[[]LoadBalancer]

// round is one pass over the targets of all waits.
type round struct {
	*Account
	answers map[Target]answer
	budget  budget
}

// fetch lists when that costs fewer requests than a get for each id, or a name leaves no choice.
func (a *Account) fetch(ctx context.Context, targets []Target) (map[Target]answer, batch.Rest) {
	r := &round{Account: a, answers: map[Target]answer{}}
	var err error
	if hasName(targets) || len(targets) > int(a.listCost.Load()) {
		err = r.list(ctx, targets)
	}
	for _, target := range r.unanswered(targets) {
		if err != nil {
			break
		}
		err = r.get(ctx, target)
	}
	for _, target := range r.unanswered(targets) {
		r.answers[target] = r.trouble(err)
	}
	return r.answers, r.budget.rest()
}

func hasName(targets []Target) bool {
	return slices.ContainsFunc(targets, func(t Target) bool { return t.Name != "" })
}

func (r *round) unanswered(targets []Target) []Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool {
		_, answered := r.answers[t]
		return answered
	})
}

// get returns only the errors that further requests would meet too.
func (r *round) get(ctx context.Context, target Target) error {
	found, response, err := r.api.Get(ctx, target.ID)
	r.budget.note(response)
	switch status := statusOf(err); {
	// A web page is a proxy's 404, and says nothing about the load balancer.
	case status == http.StatusNotFound && !strings.Contains(response.Header.Get("Content-Type"), "html"):
		r.answers[target] = answer{}
	case err == nil && found != nil && strings.EqualFold(found.ID, target.ID):
		r.answers[target] = answer{Value: []LoadBalancer{*found}}
	case err == nil:
		r.answers[target] = r.trouble(errNoContent)
	case status != 0 && r.budget.asked == 0:
		r.answers[target] = r.trouble(err)
	default:
		return err
	}
	return nil
}

// list reads pages until they have answered every target, or gets have become cheaper. It compares
// names itself, since the API documents no filter for them.
func (r *round) list(ctx context.Context, targets []Target) error {
	var listed []LoadBalancer
	total := 0
	for number := 1; number <= maxPages; number++ {
		page, err := r.page(ctx, number)
		if err != nil {
			return err
		}
		// A deletion moves later items up a page, where one of two namesakes could be missed.
		if number > 1 && page.total != total {
			return errListShifted
		}
		total, listed = page.total, append(listed, page.items...)
		pages := number
		if !page.last {
			pages = max(number+1, (total+len(page.items)-1)/len(page.items))
		}
		r.listCost.Store(int64(pages))

		matches := index(listed)
		for _, target := range targets {
			if page.last || target.ID != "" && len(matches[target]) > 0 {
				r.answers[target] = answer{Value: matches[target]}
			}
		}
		if targets = r.unanswered(targets); !hasName(targets) && len(targets) <= pages-number {
			return nil
		}
	}
	return errNoContent
}

type page struct {
	items []LoadBalancer
	total int
	last  bool
}

func (r *round) page(ctx context.Context, number int) (page, error) {
	items, response, err := r.api.List(ctx, &godo.ListOptions{Page: number, PerPage: perPage})
	r.budget.note(response)
	if err != nil {
		return page{}, err
	}
	read := page{items: items, last: response.Links == nil || response.Links.IsLastPage()}
	if response.Meta != nil {
		read.total = response.Meta.Total
	}
	// Pages are numbered, so an empty one in a list that is not empty has lost its items.
	isList := items != nil || response.Meta != nil
	if len(items) == 0 && (!isList || !read.last || read.total > 0) {
		return page{}, errNoContent
	}
	return read, nil
}

// index maps each id and name to its load balancers, counting one that was listed twice once.
func index(listed []LoadBalancer) map[Target][]LoadBalancer {
	matches := map[Target][]LoadBalancer{}
	for _, balancer := range listed {
		byID, byName := Target{ID: strings.ToLower(balancer.ID)}, Target{Name: balancer.Name}
		if len(matches[byID]) == 0 {
			matches[byID] = []LoadBalancer{balancer}
			matches[byName] = append(matches[byName], balancer)
		}
	}
	return matches
}
