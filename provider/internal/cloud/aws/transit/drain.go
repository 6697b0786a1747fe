package transit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Drain waits until no attachment stands in the way of a gateway's deletion.
type Drain struct {
	GatewayID string
	// SeenIn is the region in which the gateway was seen earlier, if that is known.
	SeenIn string
}

// Goal completes "waiting for".
func (d Drain) Goal() string { return "transit gateway " + d.GatewayID + " to have no attachments" }

// Source looks in the region until life ends.
func (d Drain) Source(life context.Context, region *Region) await.Source[GatewayResult] {
	return source(life, region, d.Goal(), query{gateway: d.GatewayID, attachmentsOf: d.GatewayID},
		func(seen view, before memory) await.Observation[GatewayResult] {
			return await.Observation[GatewayResult]{Finding: d.judge(seen, before)}
		})
}

func (d Drain) judge(seen view, before memory) await.Finding {
	// An attachment that is still deleting blocks the gateway's deletion as much as a working one.
	remaining := keep(seen.attachments, func(a Attachment) bool { return !isFinal(a.State) })
	switch {
	case len(remaining) > 0:
		return stillAttached(remaining)
	case seen.gateway != nil && seen.gateway.State == pending:
		return await.Pending.Says("%s is pending", d.GatewayID)
	case seen.gateway != nil:
		return await.Ready.Says("%s has no attachments", d.GatewayID)
	case before.gateway == nil && d.SeenIn != seen.region:
		return notFound(d.GatewayID, seen.region)
	}
	found := await.Ready.Says("%s is no longer listed", d.GatewayID)
	found.Warning = fmt.Sprintf("%s is no longer listed in %s, so it counts as drained", d.GatewayID, seen.region)
	return found
}

func stillAttached(remaining []Attachment) await.Finding {
	found := await.Pending.Says("%d attachments remain", len(remaining))
	if len(remaining) == 1 {
		found.Summary = "1 attachment remains"
	}
	if slices.ContainsFunc(remaining, func(a Attachment) bool { return isAlive(a.State) }) {
		found.Details = []string{"attachments in this stack must depend on this wait, so that they are deleted before it"}
	}
	slices.SortFunc(remaining, func(a, b Attachment) int { return cmp.Compare(a.ID, b.ID) })
	for _, a := range remaining {
		found.Details = append(found.Details,
			fmt.Sprintf("%s (%s, account %s) is %s", a.ID, a.ResourceID, a.ResourceOwnerID, stateName(a.State)))
	}
	return found
}
