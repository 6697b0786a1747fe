package digitalocean

import (
	"context"
	"errors"
	"slices"
)

// lookup answers a round's queries on one collection, with as few requests as it can.
type lookup struct {
	*Round
	collection *Collection
	queries    []Query
	answers    map[Query]answer
}

// run lists when that costs fewer requests than a get for each id, or a name leaves no choice.
func (l *lookup) run(ctx context.Context) {
	var listErr error
	if wanted := l.listable(); hasName(wanted) || len(wanted) > l.listCost() {
		listErr = l.list(ctx)
	}
	err := listErr
	if listErr != nil && listAloneFails(listErr) {
		l.account.listCosts.Store(l.collection, len(l.queries))
		err = nil
	}
	for _, query := range l.unanswered() {
		switch {
		case query.Name != "":
			l.fail(query, listErr)
		case err != nil:
			l.fail(query, err)
		default:
			if failed := l.ask(ctx, query); failed != nil {
				l.fail(query, failed)
				if AffectsAll(failed) {
					err = failed
				}
			}
		}
	}
	l.addRelated(ctx)
}

func hasName(queries []Query) bool {
	return slices.ContainsFunc(queries, func(q Query) bool { return q.Name != "" })
}

func (l *lookup) unanswered() []Query {
	return slices.DeleteFunc(slices.Clone(l.queries), func(q Query) bool {
		_, answered := l.answers[q]
		return answered
	})
}

// listable returns the open queries that a list could answer.
func (l *lookup) listable() []Query {
	return slices.DeleteFunc(l.unanswered(), func(q Query) bool { return q.Purpose == ListMembers })
}

func (l *lookup) listCost() int {
	cost, _ := l.account.listCosts.LoadOrStore(l.collection, 1)
	return cost.(int)
}

func (l *lookup) fail(query Query, err error) {
	l.answers[query] = answer{Failure: new(l.account.classify(err, l.collection.Scope))}
}

// ask answers one query with a request of its own.
func (l *lookup) ask(ctx context.Context, query Query) error {
	read := l.item
	if query.Purpose == ListMembers {
		read = l.members
	}
	reading, err := read(ctx, query.ID)
	if refused, ok := errors.AsType[*refusal](err); err != nil && (!ok || !refused.notFound) {
		return err
	}
	l.answers[query] = answer{Value: reading}
	return nil
}

func (l *lookup) item(ctx context.Context, id string) (Reading, error) {
	fields, err := l.get(ctx, l.collection.Path+"/"+id, "")
	if err != nil {
		return Reading{}, err
	}
	item, err := l.collection.item(fields[l.collection.One])
	if err != nil || item.ID != id {
		return Reading{}, errUnreadable
	}
	return Reading{Items: []Item{item}}, nil
}

func (l *lookup) members(ctx context.Context, id string) (Reading, error) {
	page, err := l.Page(ctx, List{Path: l.collection.Path + "/" + id + "/members", Key: "members", PerPage: PerPage}, 1)
	if err != nil {
		return Reading{}, err
	}
	if !page.Stated {
		return Reading{}, errUnreadable
	}
	return Reading{Items: []Item{{ID: id}}, Related: page}, nil
}

// list reads pages until they have answered every query, or gets have become cheaper. It compares
// names itself, since the API documents no filter for them.
func (l *lookup) list(ctx context.Context) error {
	c, listed := l.collection, index{}
	return l.walk(ctx, List{Path: c.Path, Key: c.Many, Filter: c.Filter, PerPage: PerPage}, func(page Page, number int) (bool, error) {
		for _, text := range page.Items {
			item, err := c.item(text)
			if err != nil {
				return false, err
			}
			listed.add(item)
		}
		for _, query := range l.listable() {
			matches := listed[query.Target]
			if query.ID != "" && len(matches) > 0 || page.Last && !c.PartlyListed && query.Purpose == Find {
				l.answers[query] = answer{Value: Reading{Items: matches}}
			}
		}
		open, pagesLeft := l.listable(), 0
		if !page.Last {
			pagesLeft = max(1, (page.Total+len(page.Items)-1)/len(page.Items)-number)
		}
		l.account.listCosts.Store(c, number+min(len(open), pagesLeft))
		return hasName(open) || len(open) > pagesLeft, nil
	})
}

// index maps each id and name to its items.
type index map[Target][]Item

// add counts an item that was listed twice once.
func (i index) add(item Item) {
	if byID, byName := (Target{ID: item.ID}), (Target{Name: item.Name}); len(i[byID]) == 0 {
		i[byID], i[byName] = []Item{item}, append(i[byName], item)
	}
}

func (l *lookup) addRelated(ctx context.Context) {
	if l.collection.Related == nil {
		return
	}
	var items []Item
	for query, found := range l.answers {
		if query.Purpose == Find {
			items = append(items, found.Value.Items...)
		}
	}
	byID := l.collection.Related(ctx, l.Round, items)
	for query, found := range l.answers {
		switch related, read := byID[query.ID]; {
		case !read || query.Purpose != Find:
		case related.Err != nil:
			l.fail(query, related.Err)
		default:
			found.Value.Related = related.Page
			l.answers[query] = found
		}
	}
}
