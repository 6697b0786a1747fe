package transit

import (
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
)

// Gateway is what EC2 says about a transit gateway.
type Gateway struct {
	ID, ARN, State, OwnerID                          string
	AssociationRouteTableID, PropagationRouteTableID string
}

// Attachment is what EC2 says about an attachment of any type.
type Attachment struct {
	ID, State                      string
	GatewayID, GatewayOwnerID      string
	ResourceType, ResourceID       string
	ResourceOwnerID                string
	RouteTableID, AssociationState string
	Created                        time.Time
	Peering                        Peering
}

// Peering is what only the describe call for peering attachments says.
type Peering struct {
	AttachmentID, AccepterAttachmentID string
	AccepterOwnerID, AccepterRegion    string
	Status                             string
}

func (a Attachment) isPeering() bool {
	return a.ResourceType == "peering" || a.ResourceType == "tgw-peering"
}

func gatewayOf(g types.TransitGateway) Gateway {
	gateway := Gateway{
		ID:      aws.ToString(g.TransitGatewayId),
		ARN:     aws.ToString(g.TransitGatewayArn),
		State:   string(g.State),
		OwnerID: aws.ToString(g.OwnerId),
	}
	if g.Options != nil {
		gateway.AssociationRouteTableID = aws.ToString(g.Options.AssociationDefaultRouteTableId)
		gateway.PropagationRouteTableID = aws.ToString(g.Options.PropagationDefaultRouteTableId)
	}
	return gateway
}

func attachmentOf(a types.TransitGatewayAttachment) Attachment {
	attachment := Attachment{
		ID:              aws.ToString(a.TransitGatewayAttachmentId),
		State:           string(a.State),
		GatewayID:       aws.ToString(a.TransitGatewayId),
		GatewayOwnerID:  aws.ToString(a.TransitGatewayOwnerId),
		ResourceType:    string(a.ResourceType),
		ResourceID:      aws.ToString(a.ResourceId),
		ResourceOwnerID: aws.ToString(a.ResourceOwnerId),
		Created:         aws.ToTime(a.CreationTime),
	}
	if a.Association != nil && a.Association.State != types.TransitGatewayAssociationStateDisassociated {
		attachment.RouteTableID = aws.ToString(a.Association.TransitGatewayRouteTableId)
		attachment.AssociationState = string(a.Association.State)
	}
	return attachment
}

func peeringOf(p types.TransitGatewayPeeringAttachment) Peering {
	peering := Peering{
		AttachmentID:         aws.ToString(p.TransitGatewayAttachmentId),
		AccepterAttachmentID: aws.ToString(p.AccepterTransitGatewayAttachmentId),
	}
	if p.AccepterTgwInfo != nil {
		peering.AccepterOwnerID = aws.ToString(p.AccepterTgwInfo.OwnerId)
		peering.AccepterRegion = aws.ToString(p.AccepterTgwInfo.Region)
	}
	if p.Status != nil {
		peering.Status = aws.ToString(p.Status.Message)
	}
	return peering
}
