package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func transitStack(t *testing.T, program string) (*testenv.Stack, *ec2sim.Sim) {
	t.Parallel()
	s := testenv.NewStack(t, cloudIDs(program))
	return s, useEC2(t, s)
}

// vpcAttachment joins VPCn to TGW1 as ATTACHn.
func vpcAttachment(n int, state string) ec2sim.Attachment {
	return ec2sim.Attachment{ID: ec2sim.AttachmentID(n), GatewayID: ec2sim.GatewayID(1), ResourceID: ec2sim.VpcID(n), State: state}
}

func TestTransitWaitsFollowAGatewayAndItsAttachments(t *testing.T) {
	s, sim := transitStack(t, `
		resources:
		  gateway: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW1, vpcIds: [VPC1]}}
		  byArn: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: "arn:aws:ec2:eu-west-1:111111111111:transit-gateway/TGW2"}}
		  byRegion: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW2, region: eu-west-1, states: [Modifying, available]}}
		  accepter:
		    type: wait:WaitForTransitGatewayAttachment
		    properties: {transitGatewayId: TGW1, resourceId: VPC1, states: [pendingacceptance, available]}
		  routed: {type: wait:WaitForTransitGatewayAttachment, properties: {attachmentId: ATTACH1, associated: true}}
		  peering: {type: wait:WaitForTransitGatewayAttachment, properties: {transitGatewayId: TGW1, resourceId: TGW2}}
		  gone: {type: wait:WaitForTransitGatewayAttachment, properties: {transitGatewayId: TGW1, attachmentId: ATTACH9, states: [deleted]}}`)
	gateway := ec2sim.Gateway{ID: ec2sim.GatewayID(1), State: "pending", AssociationRouteTableID: "tgw-rtb-a", PropagationRouteTableID: "tgw-rtb-p"}
	leftover, attachment := vpcAttachment(1, "deleted"), vpcAttachment(1, "pendingAcceptance")
	leftover.ID = ec2sim.AttachmentID(8)
	sim.PutGateway(gateway, ec2sim.Gateway{ID: ec2sim.GatewayID(2), State: "available", Region: "eu-west-1"})
	sim.PutAttachment(leftover, ec2sim.Attachment{
		ID: ec2sim.AttachmentID(2), GatewayID: gateway.ID, ResourceType: "peering", ResourceID: ec2sim.GatewayID(2), State: "available",
		Peering: ec2sim.Peering{AccepterAttachmentID: ec2sim.AttachmentID(3)},
	})

	run := s.StartUp()
	run.AwaitMessage("gateway", "is pending")
	gateway.State = "available"
	sim.PutGateway(gateway)
	sim.PutAttachment(attachment)
	run.AwaitDone("accepter")
	run.AwaitMessage("gateway", "must accept it")
	attachment.State = "available"
	sim.PutAttachment(attachment)
	run.AwaitMessage("routed", "has no route table")
	attachment.RouteTableID = "tgw-rtb-a"
	sim.PutAttachment(attachment)
	run.Succeed()

	assertCloudOutputs(t, s, "gateway", map[string]any{
		"state": "available", "arn": gateway.ARN(), "ownerId": ec2sim.Account, "attachmentIds": map[string]any{ec2sim.VpcID(1): attachment.ID},
		"associationDefaultRouteTableId": "tgw-rtb-a", "propagationDefaultRouteTableId": "tgw-rtb-p",
	})
	assertCloudOutputs(t, s, "byArn", map[string]any{"state": "available", "attachmentIds": map[string]any{}})
	assertCloudOutputs(t, s, "accepter", map[string]any{"resolvedId": attachment.ID, "state": "pendingAcceptance", "resourceType": "vpc"})
	assertCloudOutputs(t, s, "routed", map[string]any{"routeTableId": "tgw-rtb-a", "accepterAttachmentId": ""})
	assertCloudOutputs(t, s, "peering", map[string]any{"resourceType": "peering", "accepterAttachmentId": ec2sim.AttachmentID(3)})
	assertCloudOutputs(t, s, "gone", map[string]any{"state": "deleted"})
}

func TestTransitFailuresExplainThemselves(t *testing.T) {
	s, sim := transitStack(t, `
		resources:
		  unshared: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW3, timeout: 5s}}
		  deleted: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW2}}
		  unaccepted: {type: wait:WaitForTransitGatewayAttachment, properties: {attachmentId: ATTACH1, timeout: 5s}}
		  rejected: {type: wait:WaitForTransitGatewayAttachment, properties: {attachmentId: ATTACH2}}`)
	sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(2), State: "deleted"})
	unaccepted := vpcAttachment(1, "pendingAcceptance")
	unaccepted.GatewayOwnerID = "222222222222"
	sim.PutAttachment(unaccepted, vpcAttachment(2, "rejected"))

	assertCloudFailures(t, s, s.UpFails(), map[string][]string{
		"unshared":   {"timed out after 5s waiting for transit gateway TGW3 to be available", "not found in us-east-1", "RAM share"},
		"deleted":    {"gave up", "TGW2 is deleted"},
		"unaccepted": {"timed out after 5s waiting for attachment ATTACH1 to be available", "account 222222222222 must accept it"},
		"rejected":   {"gave up", "ATTACH2 is rejected"},
	})
}

func TestTransitDrainHoldsBackTheGatewaysDeletion(t *testing.T) {
	s, sim := transitStack(t, `
		resources:
		  upstream: {type: wait:Sleep, properties: {createDuration: 0s}}
		  drained:
		    type: wait:WaitForTransitGateway
		    properties: {transitGatewayId: TGW1, drainOnDestroy: true}
		    options: {dependsOn: ["${upstream}"]}
		  vanished: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW2, drainOnDestroy: true}}
		  plain: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW3}}`)
	for n := 1; n <= 3; n++ {
		sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(n), State: "available"})
	}
	stays := vpcAttachment(3, "available")
	stays.GatewayID = ec2sim.GatewayID(3)
	sim.PutAttachment(vpcAttachment(1, "deleting"), vpcAttachment(2, "failed"), stays)
	s.Up()

	sim.Remove(ec2sim.GatewayID(2))
	s.Setenv("AWS_REGION", "eu-west-1") // Nothing is listed there, which must not pass for drained.
	run := s.Start("destroy", "--skip-preview")
	run.AwaitMessage("drained", "1 attachment remains")
	require.NoError(t, sim.AwaitRequests(t.Context(), 3))
	assert.NotNil(t, s.State().Resource("upstream"))

	sim.PutAttachment(vpcAttachment(1, "deleted"))
	assert.Contains(t, run.Succeed().Warnings("vanished"), "no longer listed in us-east-1")
	assert.Nil(t, s.State().Resource("upstream"))
}

func TestTransitImportIDs(t *testing.T) {
	s, sim := transitStack(t, `
		resources:
		  gateway: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: TGW1}, options: {import: TGW1}}
		  attachment: {type: wait:WaitForTransitGatewayAttachment, properties: {attachmentId: ATTACH1}, options: {import: ATTACH1}}
		  got: {type: wait:WaitForTransitGatewayAttachment, get: {id: ATTACH1}}`)
	sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(1), State: "available"})
	sim.PutAttachment(vpcAttachment(1, "available"))

	s.Up()
	assertCloudOutputs(t, s, "gateway", map[string]any{"ownerId": ec2sim.Account})
	assertCloudOutputs(t, s, "attachment", map[string]any{"resourceType": "vpc"})
	assertCloudOutputs(t, s, "got", map[string]any{"resolvedId": ec2sim.AttachmentID(1)})
	s.Preview("--expect-no-changes")
}

func TestTransitAndLoadBalancerMalformedIDsFailInPreview(t *testing.T) {
	s, sim := transitStack(t, "")
	for properties, want := range map[string]string{
		"type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: ../droplets}":   "loadBalancerId must be a UUID such as",
		"type: wait:WaitForTransitGateway, properties: {transitGatewayId: ATTACH1}":     "attachmentId of a WaitForTransitGatewayAttachment",
		"type: wait:WaitForTransitGatewayAttachment, properties: {attachmentId: tgw-*}": `attachmentId must be an attachment's id such as "tgw-attach-`,
	} {
		s.SetProgram(cloudIDs("resources: {bad: {" + properties + "}}"))
		assert.Contains(t, s.Fail("up").Output, want)
		assert.Nil(t, s.State().Resource("bad"))
	}
	assert.Zero(t, sim.Requests())
}
