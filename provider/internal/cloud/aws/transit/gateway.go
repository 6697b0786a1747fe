package transit

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// GatewayWait waits for a gateway's state, and for an available attachment to each of the VPCs.
type GatewayWait struct {
	ID     string
	States States
	VpcIDs []string
}

// GatewayResult is the gateway that passed.
type GatewayResult struct {
	Gateway
	// AttachmentIDs holds the attachment of each VPC that was asked for.
	AttachmentIDs map[string]string
}

// Goal completes "waiting for".
func (w GatewayWait) Goal() string {
	goal := fmt.Sprintf("transit gateway %s to be %s", w.ID, w.States)
	if len(w.VpcIDs) > 0 {
		goal += " and attached to " + strings.Join(await.Bounded(w.VpcIDs, 3), ", ")
	}
	return goal
}

// Source looks in the region until life ends.
func (w GatewayWait) Source(life context.Context, region *Region) await.Source[GatewayResult] {
	q := query{gateway: w.ID}
	if len(w.VpcIDs) > 0 {
		q.attachmentsOf = w.ID
	}
	return source(life, region, w.Goal(), q, w.judge)
}

func (w GatewayWait) judge(seen view, before memory) await.Observation[GatewayResult] {
	type observation = await.Observation[GatewayResult]
	gateway := seen.gateway
	if gateway == nil && w.States.has(deleted) && before.gateway != nil {
		gateway = new(*before.gateway)
		gateway.State = deleted
	}
	switch {
	case gateway == nil:
		found := notFound(w.ID, seen.region)
		found.CleanedUp = w.States.has(deleted)
		return observation{Finding: found}
	case !w.States.reachableFrom(gateway.State):
		return observation{Finding: await.Failed.Says("%s is %s, so it will never be %s", w.ID, gateway.State, w.States)}
	case !w.States.has(gateway.State):
		return observation{Finding: await.Pending.Says("%s is %s", w.ID, stateName(gateway.State))}
	case len(w.VpcIDs) == 0:
		return observation{Finding: await.Ready.Says("%s is %s", w.ID, gateway.State), Result: GatewayResult{Gateway: *gateway}}
	case !isAlive(gateway.State):
		return observation{Finding: await.Failed.Says("%s is %s, so no VPC can be attached", w.ID, gateway.State)}
	}
	found, attachmentIDs := w.judgeVpcs(seen, before)
	return observation{Finding: found, Result: GatewayResult{*gateway, attachmentIDs}}
}

func (w GatewayWait) judgeVpcs(seen view, before memory) (await.Finding, map[string]string) {
	byVpc := map[string][]Attachment{}
	for _, attachment := range seen.attachments {
		byVpc[attachment.ResourceID] = append(byVpc[attachment.ResourceID], attachment)
	}
	attachmentIDs := map[string]string{}
	var waiting []await.Finding
	for _, vpc := range w.VpcIDs {
		wait := AttachmentWait{GatewayID: w.ID, ResourceID: vpc, States: States{available}}
		switch one := wait.judge(view{seen.region, seen.gateway, byVpc[vpc]}, before); one.State {
		case await.Ready:
			attachmentIDs[vpc] = one.Result.ID
		case await.Failed:
			return one.Finding, nil
		default:
			waiting = append(waiting, one.Finding)
		}
	}
	count := fmt.Sprintf("%d of %d VPCs attached", len(attachmentIDs), len(w.VpcIDs))
	if len(waiting) == 0 {
		return await.Ready.Says("%s is %s, %s", w.ID, seen.gateway.State, count), attachmentIDs
	}
	found := await.Pending.Says("%s; %s", count, waiting[0].Summary)
	found.Details = waiting[0].Details
	for _, other := range waiting[1:] {
		found.Details = append(append(found.Details, other.Summary), other.Details...)
	}
	return found, nil
}

// notFound lists the causes, which all look the same from here.
func notFound(what, region string) await.Finding {
	found := await.Pending.Says("%s not found in %s", what, region)
	found.Absent = true
	found.Details = []string{
		"check the region and the account; a gateway shared from another account stays invisible until its RAM share is accepted",
	}
	return found
}

func stateName(state string) string {
	if state == "" {
		return "listed without a state"
	}
	return state
}
