package transit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
)

func TestASharedGatewayAppearsLate(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		shared := ec2sim.Gateway{ID: tgw, State: available, OwnerID: otherAccount, AssociationRouteTableID: "tgw-rtb-a", PropagationRouteTableID: "tgw-rtb-p"}
		c.PutGateway(shared)
		assert.True(t, start(c, gatewayIsAvailable).Fails("timed out", tgw+" not found in us-east-1", "RAM share").NeverAppeared)

		run := start(c, gatewayIsAvailable)
		run.AwaitStatus("not found")
		shared.SharedWith, shared.State = []string{ec2sim.Account}, "modifying"
		c.PutGateway(shared)
		run.AwaitStatus("is modifying")
		shared.State = available
		c.PutGateway(shared)
		assert.Equal(t, Gateway{tgw, shared.ARN(), available, otherAccount, "tgw-rtb-a", "tgw-rtb-p"}, run.Passes().Result.Gateway)
	})
}

func TestAGatewayOnItsWayOutPassesOnlyIfThatWasAskedFor(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		gone := GatewayWait{ID: tgw, States: States{deleted}}
		start(c, gone).Fails("timed out", "not found")

		c.PutGateway(ec2sim.Gateway{ID: tgw, State: "deleting"})
		start(c, gatewayIsAvailable).Fails("gave up after 0s", "is deleting, so it will never be available")
		start(c, GatewayWait{ID: tgw, States: States{available, "deleting"}, VpcIDs: []string{vpc1}}).Fails("gave up", "no VPC can be attached")

		run := start(c, gone)
		run.AwaitStatus("is deleting")
		c.Remove(tgw)
		assert.Equal(t, deleted, run.Passes().Result.State)
	})
}

func TestEveryVpcNeedsAnAvailableAttachment(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{MaxPerPage: 1}, func(t *testing.T, c *cloud) {
		wait := GatewayWait{ID: tgw, States: untilAvailable, VpcIDs: []string{vpc1, vpc2}}
		c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
		c.attach(attach1, vpc1, pendingAcceptance)
		c.attach(ec2sim.AttachmentID(8), vpc2, failed)
		c.PutAttachment(ec2sim.Attachment{ID: ec2sim.AttachmentID(9), GatewayID: tgw2, ResourceID: vpc2, State: available})
		start(c, wait).Fails("timed out", "0 of 2 VPCs attached", "account "+ec2sim.Account+" must accept it",
			vpc2+" not found", "skipped "+ec2sim.AttachmentID(8)+", which is failed")

		run := start(c, wait)
		c.attach(attach1, vpc1, available)
		run.AwaitStatus("1 of 2 VPCs attached")
		c.attach(attach2, vpc2, available)
		assert.Equal(t, map[string]string{vpc1: attach1, vpc2: attach2}, run.Passes().Result.AttachmentIDs)

		c.attach(attach2, vpc2, pendingAcceptance)
		run = start(c, wait)
		run.AwaitStatus("must accept")
		c.attach(attach2, vpc2, rejected)
		run.Fails("gave up", "the attachment of "+vpc2+" is rejected")
	})
}

func TestDrainWaitsUntilEveryAttachmentIsFinal(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
		c.attach(attach1, vpc1, available)
		c.attach(attach2, vpc2, "deleting")
		c.attach(ec2sim.AttachmentID(3), vpc2, failed)
		c.attach(ec2sim.AttachmentID(4), vpc2, rejected)
		start(c, Drain{GatewayID: tgw}).Fails("timed out", "2 attachments remain", "must depend on this wait", attach1+" ("+vpc1)

		run := start(c, Drain{GatewayID: tgw})
		c.Remove(attach1)
		run.AwaitStatus("1 attachment remains")
		time.Sleep(time.Minute)
		assert.False(t, run.Ended())
		c.attach(attach2, vpc2, deleted)
		assert.Empty(t, run.Passes().Warning)
	})
}

func TestDrainTrustsAMissingGatewayOnlyWhereItWasSeen(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		start(c, Drain{GatewayID: tgw}).Fails("timed out", "not found in us-east-1")
		start(c, Drain{GatewayID: tgw, SeenIn: "eu-west-1"}).Fails("timed out", "not found in us-east-1")
		assert.Contains(t, start(c, Drain{GatewayID: tgw, SeenIn: ec2sim.Region}).Passes().Warning, "no longer listed")

		c.PutGateway(ec2sim.Gateway{ID: tgw, State: pending})
		c.attach(attach1, vpc1, available)
		run := start(c, Drain{GatewayID: tgw})
		run.AwaitStatus("is pending")
		c.Remove(tgw)
		run.AwaitStatus("1 attachment remains")
		c.Remove(attach1)
		run.Passes()
	})
}
