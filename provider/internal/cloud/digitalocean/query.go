package digitalocean

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

// Collection describes one of the API's collections, such as its droplets.
type Collection struct {
	// Path is under /v2/. One and Many are the keys under which a reply holds an item and a list.
	Path, One, Many string
	// Filter is the query of a list request, such as "private=true".
	Filter string
	// Scope is what a token needs to read it.
	Scope string
	// Numbered means that ids are numbers, not UUIDs.
	Numbered bool
	// PartlyListed means that the list leaves out items that a get would find.
	PartlyListed bool
	// Related, if set, reads what the items of a round do not tell by themselves, such as a
	// droplet's actions. It answers by id, and only for the items that needed it.
	Related func(ctx context.Context, round *Round, items []Item) map[string]Related
}

// Related is the outcome of [Collection.Related] for one item.
type Related struct {
	Page Page
	Err  error
}

// Target names an item by one of its fields. An ID must come from [ParseID] or [ParseNumber].
type Target struct {
	ID, Name string
}

func (t Target) String() string { return t.ID + t.Name }

// Purpose says how much a query must find out.
type Purpose int

const (
	// Find asks for the item, and what is related to it.
	Find Purpose = iota
	// ProveAbsence takes nothing but a 404 for "not found", since a list can lose an item.
	ProveAbsence
	// ListMembers asks only for the first page of the item's members, as its related items.
	ListMembers
)

// Query is what one wait asks in each round.
type Query struct {
	Collection *Collection
	Target
	Purpose Purpose
}

// Reading is a round's answer to a query.
type Reading struct {
	// Items has what matches the target: nothing, one item, or several of one name.
	Items   []Item
	Related Page
}

type answer = batch.Answer[Reading]

// Item is one object of a reply. Only the wait that wants it decodes the rest.
type Item struct {
	ID, Name string
	JSON     json.RawMessage
}

func (c *Collection) item(text json.RawMessage) (Item, error) {
	var fields struct {
		ID   json.RawMessage
		Name string
	}
	if json.Unmarshal(text, &fields) != nil {
		return Item{}, errUnreadable
	}
	id, valid := ParseNumber(string(fields.ID))
	if !c.Numbered {
		unquoted, err := strconv.Unquote(string(fields.ID))
		id, valid = strings.ToLower(unquoted), err == nil
	}
	if !valid {
		return Item{}, errUnreadable
	}
	return Item{ID: id, Name: fields.Name, JSON: text}, nil
}
