"""Waits for a transit gateway, and then for its VPC attachments."""

import pulumi
import pulumi_wait as wait

config = pulumi.Config()
gateway_id: str = config.require("gatewayId")
vpc_ids: list[str] = config.require_object("vpcIds")

# Create attachments from gateway.transit_gateway_id: EC2 refuses them while the gateway is pending.
gateway = wait.WaitForTransitGateway("gateway", transit_gateway_id=gateway_id)

# Create VPC routes from attached.transit_gateway_id: a route needs its VPC's attachment.
attached = wait.WaitForTransitGateway("attached", transit_gateway_id=gateway.transit_gateway_id, vpc_ids=vpc_ids)

pulumi.export("routeTableId", gateway.association_default_route_table_id)
pulumi.export("attachmentIds", attached.attachment_ids)
