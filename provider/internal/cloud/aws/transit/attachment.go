package transit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// AttachmentWait waits for the attachment with an ID, or else for the one between GatewayID and
// ResourceID.
type AttachmentWait struct {
	ID, GatewayID, ResourceID string
	States                    States
	// Associated also requires an association with a route table.
	Associated bool
}

type attachmentObservation = await.Observation[Attachment]

// Goal completes "waiting for".
func (w AttachmentWait) Goal() string {
	goal := fmt.Sprintf("attachment %s to be %s", w.ID, w.States)
	if w.ID == "" {
		goal = fmt.Sprintf("the attachment of %s to %s to be %s", w.ResourceID, w.GatewayID, w.States)
	}
	if w.Associated {
		goal += " and associated"
	}
	return goal
}

// Source looks in the region until life ends.
func (w AttachmentWait) Source(life context.Context, region *Region) await.Source[Attachment] {
	q := query{attachment: w.ID, peering: true}
	if w.ID == "" {
		q.attachmentsOf, q.resource = w.GatewayID, w.ResourceID
	}
	if w.States.has(deleted) {
		q.gateway = w.GatewayID
	}
	return source(life, region, w.Goal(), q, w.judge)
}

func (w AttachmentWait) judge(seen view, before memory) attachmentObservation {
	candidates := seen.attachments
	if w.ID == "" {
		candidates = w.current(candidates, before)
	}
	switch len(candidates) {
	case 0:
		return w.judgeAbsence(seen, before)
	case 1:
		return attachmentObservation{Finding: w.judgeOne(candidates[0]), Result: candidates[0]}
	}
	ids := make([]string, len(candidates))
	for i, candidate := range candidates {
		ids[i] = candidate.ID
	}
	slices.Sort(ids)
	return attachmentObservation{Finding: await.Failed.Says("%s has %d attachments to %s; give one as attachmentId: %s",
		w.ResourceID, len(ids), w.GatewayID, strings.Join(await.Bounded(ids, 5), ", "))}
}

// current picks from a resource's attachments, among which dead ones stay listed for hours. A
// live one always wins, so that a wait for deleted cannot pass on its predecessor.
func (w AttachmentWait) current(listed []Attachment, before memory) []Attachment {
	live := keep(listed, func(a Attachment) bool { return isAlive(a.State) })
	if len(live) > 0 {
		return live
	}
	dead := keep(listed, func(a Attachment) bool {
		// One that failed or was rejected before our eyes is no leftover. A deleted one may be
		// making way for its replacement.
		return w.States.reachableFrom(a.State) || before.alive[a.ID] && fateOf(a.State) != deleted
	})
	if dying := keep(dead, func(a Attachment) bool { return !isFinal(a.State) }); len(dying) > 0 {
		dead = dying
	}
	if len(dead) == 0 {
		return nil
	}
	return []Attachment{slices.MaxFunc(dead, func(a, b Attachment) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})}
}

func (w AttachmentWait) judgeOne(a Attachment) await.Finding {
	name := cmp.Or(w.ID, "the attachment of "+w.ResourceID)
	// Either gateway of a peering may be named.
	elsewhere := w.GatewayID != "" && a.GatewayID != "" && a.GatewayID != w.GatewayID && (!a.isPeering() || a.ResourceID != w.GatewayID)
	unassociated := w.Associated && a.AssociationState != associated

	var found await.Finding
	switch {
	case elsewhere:
		found = await.Failed.Says("%s belongs to %s, not to %s", name, a.GatewayID, w.GatewayID)
	case !w.States.reachableFrom(a.State):
		found = await.Failed.Says("%s is %s, so it will never be %s", name, a.State, w.States)
	case unassociated && !isAlive(a.State):
		found = await.Failed.Says("%s is %s, so it will never be associated", name, a.State)
	case a.State == pendingAcceptance && (!w.States.has(a.State) || unassociated):
		found = await.Pending.Says("%s is pendingAcceptance: %s must accept it", name, accepter(a))
	case !w.States.has(a.State):
		found = await.Pending.Says("%s is %s", name, stateName(a.State))
	case unassociated && a.AssociationState != "":
		found = await.Pending.Says("%s is %s, route table %s", name, a.State, a.AssociationState)
	case unassociated:
		found = await.Pending.Says("%s is %s, but has no route table", name, a.State)
		found.Details = []string{"only the gateway's owner, account " + a.GatewayOwnerID + ", can associate one"}
	case a.isPeering() && isAlive(a.State) && a.Peering.AttachmentID == "":
		found = await.Pending.Says("%s is %s, but its peering is not listed yet", name, a.State)
	default:
		return await.Ready.Says("%s is %s", a.ID, a.State)
	}
	if w.ID == "" {
		found.Details = append(found.Details, "its id is "+a.ID)
	}
	if a.Peering.Status != "" {
		found.Details = append(found.Details, "peering status: "+a.Peering.Status)
	}
	return found
}

// accepter is the owner of the gateway or, for a peering, of the gateway that was asked.
func accepter(a Attachment) string {
	switch {
	case !a.isPeering():
		return "account " + a.GatewayOwnerID
	case a.Peering.AccepterOwnerID == "":
		return "the owner of the peer gateway"
	default:
		return "account " + a.Peering.AccepterOwnerID + " in " + a.Peering.AccepterRegion
	}
}

// judgeAbsence takes absence for deletion only with proof that this is the right place to look.
func (w AttachmentWait) judgeAbsence(seen view, before memory) attachmentObservation {
	if w.States.has(deleted) && !w.Associated && (before.attachment != nil || seen.gateway != nil) {
		gone := Attachment{ID: w.ID, State: deleted}
		if last := before.attachment; last != nil {
			gone.ID, gone.ResourceType = last.ID, last.ResourceType
		}
		found := await.Ready.Says("%s is no longer listed", cmp.Or(w.ID, "the attachment of "+w.ResourceID))
		// A refresh that has nothing to tell about it must keep the stored results.
		found.CleanedUp = before.attachment == nil
		return attachmentObservation{Finding: found, Result: gone}
	}
	found := notFound(cmp.Or(w.ID, "attachment of "+w.ResourceID), seen.region)
	found.CleanedUp = w.States.has(deleted) || w.States.AllDead()
	if seen.gateway != nil {
		found.Details = nil
	}
	if w.States.has(deleted) && w.GatewayID == "" {
		found.Details = append(found.Details, "set transitGatewayId, so that an attachment that is not listed can count as deleted")
	}
	for _, dead := range seen.attachments {
		found.Details = append(found.Details, fmt.Sprintf("skipped %s, which is %s", dead.ID, dead.State))
	}
	return attachmentObservation{Finding: found}
}

func keep(attachments []Attachment, wanted func(Attachment) bool) []Attachment {
	return slices.DeleteFunc(slices.Clone(attachments), func(a Attachment) bool { return !wanted(a) })
}
