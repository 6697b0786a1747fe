name: transit-gateway
description: Waits for a transit gateway, and then for its VPC attachments.
runtime: yaml

config:
  gatewayId:
    type: string
  vpcIds:
    type: array
    items:
      type: string

resources:
  # Create attachments from ${gateway.transitGatewayId}: EC2 refuses them while the gateway is pending.
  gateway:
    type: wait:WaitForTransitGateway
    properties:
      transitGatewayId: ${gatewayId}

  # Create VPC routes from ${attached.transitGatewayId}: a route needs its VPC's attachment.
  attached:
    type: wait:WaitForTransitGateway
    properties:
      transitGatewayId: ${gateway.transitGatewayId}
      vpcIds: ${vpcIds}

outputs:
  routeTableId: ${gateway.associationDefaultRouteTableId}
  attachmentIds: ${attached.attachmentIds}
