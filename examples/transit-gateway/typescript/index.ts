// Waits for a transit gateway, and then for its VPC attachments.

import * as pulumi from "@pulumi/pulumi";
import * as wait from "pulumi-wait";

const config = new pulumi.Config();
const gatewayId: string = config.require("gatewayId");
const vpcIds: string[] = config.requireObject("vpcIds");

// Create attachments from gateway.transitGatewayId: EC2 refuses them while the gateway is pending.
const gateway = new wait.WaitForTransitGateway("gateway", { transitGatewayId: gatewayId });

// Create VPC routes from attached.transitGatewayId: a route needs its VPC's attachment.
const attached = new wait.WaitForTransitGateway("attached", { transitGatewayId: gateway.transitGatewayId, vpcIds });

export const routeTableId: pulumi.Output<string> = gateway.associationDefaultRouteTableId;
export const attachmentIds: pulumi.Output<Record<string, string>> = attached.attachmentIds;
