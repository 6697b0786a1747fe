package ec2sim

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

var actions = map[string]action{
	"DescribeTransitGateways": {
		idParameter: "TransitGatewayIds",
		filters:     []string{"transit-gateway-id", "state", "owner-id"},
		errorPrefix: "InvalidTransitGatewayID",
		listElement: "transitGatewaySet",
		rows:        (*Sim).gatewayRows,
	},
	"DescribeTransitGatewayAttachments": {
		idParameter: "TransitGatewayAttachmentIds",
		filters:     []string{"transit-gateway-attachment-id", "transit-gateway-id", "state", "resource-id", "resource-type"},
		errorPrefix: "InvalidTransitGatewayAttachmentID",
		listElement: "transitGatewayAttachments",
		rows:        (*Sim).attachmentRows,
	},
	"DescribeTransitGatewayPeeringAttachments": {
		idParameter: "TransitGatewayAttachmentIds",
		filters:     []string{"transit-gateway-attachment-id", "transit-gateway-id", "state"},
		errorPrefix: "InvalidTransitGatewayAttachmentID",
		listElement: "transitGatewayPeeringAttachments",
		rows:        (*Sim).peeringRows,
	},
}

type gatewayItem struct {
	ID          string `xml:"transitGatewayId"`
	ARN         string `xml:"transitGatewayArn"`
	State       string `xml:"state"`
	OwnerID     string `xml:"ownerId"`
	Association string `xml:"options>associationDefaultRouteTableId,omitempty"`
	Propagation string `xml:"options>propagationDefaultRouteTableId,omitempty"`
}

// ARN returns the gateway's ARN.
func (g Gateway) ARN() string {
	return fmt.Sprintf("arn:aws:ec2:%s:%s:transit-gateway/%s", cmp.Or(g.Region, Region), cmp.Or(g.OwnerID, Account), g.ID)
}

func (s *Sim) gatewayRows(who caller) []row {
	var rows []row
	for _, g := range sortedValues(s.gateways) {
		if g.Region == who.region && (g.OwnerID == who.Account || slices.Contains(g.SharedWith, who.Account)) {
			item := gatewayItem{g.ID, g.ARN(), g.State, g.OwnerID, g.AssociationRouteTableID, g.PropagationRouteTableID}
			rows = append(rows, row{item, []string{g.ID, g.State, g.OwnerID}})
		}
	}
	return rows
}

type attachmentItem struct {
	ID              string           `xml:"transitGatewayAttachmentId"`
	GatewayID       string           `xml:"transitGatewayId"`
	GatewayOwnerID  string           `xml:"transitGatewayOwnerId"`
	ResourceOwnerID string           `xml:"resourceOwnerId"`
	ResourceType    string           `xml:"resourceType"`
	ResourceID      string           `xml:"resourceId"`
	State           string           `xml:"state"`
	Created         time.Time        `xml:"creationTime"`
	Association     *associationItem `xml:"association"`
}

type associationItem struct {
	RouteTableID string `xml:"transitGatewayRouteTableId"`
	State        string `xml:"state"`
}

func (s *Sim) visibleAttachments(who caller) []Attachment {
	return slices.DeleteFunc(sortedValues(s.attachments), func(a Attachment) bool {
		return a.Region != who.region || who.Account != a.GatewayOwnerID && who.Account != a.ResourceOwnerID
	})
}

func (s *Sim) attachmentRows(who caller) []row {
	var rows []row
	for _, a := range s.visibleAttachments(who) {
		item := attachmentItem{
			ID: a.ID, GatewayID: a.GatewayID, GatewayOwnerID: a.GatewayOwnerID, ResourceOwnerID: a.ResourceOwnerID,
			ResourceType: a.ResourceType, ResourceID: a.ResourceID, State: a.State, Created: a.Created.UTC(),
		}
		if a.RouteTableID != "" {
			item.Association = &associationItem{a.RouteTableID, cmp.Or(a.AssociationState, "associated")}
		}
		rows = append(rows, row{item, []string{a.ID, a.GatewayID, a.State, a.ResourceID, a.ResourceType}})
	}
	return rows
}

type peeringItem struct {
	ID                   string `xml:"transitGatewayAttachmentId"`
	AccepterAttachmentID string `xml:"accepterTransitGatewayAttachmentId,omitempty"`
	State                string `xml:"state"`
	RequesterGatewayID   string `xml:"requesterTgwInfo>transitGatewayId"`
	AccepterGatewayID    string `xml:"accepterTgwInfo>transitGatewayId"`
	AccepterOwnerID      string `xml:"accepterTgwInfo>ownerId"`
	AccepterRegion       string `xml:"accepterTgwInfo>region"`
	StatusMessage        string `xml:"status>message,omitempty"`
}

func (s *Sim) peeringRows(who caller) []row {
	var rows []row
	for _, a := range s.visibleAttachments(who) {
		if a.ResourceType != "peering" {
			continue
		}
		rows = append(rows, row{peeringItem{
			ID: a.ID, AccepterAttachmentID: a.Peering.AccepterAttachmentID, State: a.State,
			RequesterGatewayID: a.GatewayID, AccepterGatewayID: a.ResourceID,
			AccepterOwnerID: cmp.Or(a.Peering.AccepterOwnerID, a.ResourceOwnerID),
			AccepterRegion:  cmp.Or(a.Peering.AccepterRegion, a.Region),
			StatusMessage:   a.Peering.StatusMessage,
		}, []string{a.ID, a.GatewayID, a.State}})
	}
	return rows
}
