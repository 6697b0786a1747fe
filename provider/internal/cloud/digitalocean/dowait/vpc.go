package dowait

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

const maxMembersShown = 10

// judgeMembers needs only the first page, since one member is enough to hold the VPC.
func judgeMembers(page digitalocean.Page) await.Finding {
	if len(page.Items) == 0 {
		return await.Ready.Says("vpc has no members")
	}
	var members []string
	for _, text := range page.Items {
		var member struct{ URN, Name string }
		if json.Unmarshal(text, &member) != nil {
			return digitalocean.Unreadable()
		}
		members = append(members, fmt.Sprintf("%s (%s)", member.URN, member.Name))
	}
	slices.Sort(members)
	count := max(page.Total, len(members))
	if count == 1 {
		return await.Pending.Says("vpc still has the member %s", members[0])
	}
	found := await.Pending.Says("vpc still has %d members", count)
	found.Details = await.Bounded(members, maxMembersShown)
	return found
}
