package soak

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
)

const (
	transitGateway = "WaitForTransitGateway"
	attachment     = "WaitForTransitGatewayAttachment"
)

func (w *world) addTransitGateways(t *testing.T) {
	sim, err := ec2sim.Start(ec2sim.Options{MaxPerPage: 10})
	require.NoError(t, err)
	t.Setenv("AWS_ENDPOINT_URL_EC2", w.addCloud(t, "EC2", sim.Server, sim.Env(), 10))
	w.secrets = append(w.secrets, ec2sim.AccessKey, ec2sim.SecretKey)

	routeTable := func(s state) string { return fmt.Sprintf("tgw-rtb-%017x", s.step) }
	// attach returns the way to move an attachment, whose gateway is always available.
	attach := func(id int, ready string, unready ...string) func(state) error {
		return func(s state) error {
			sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(id), State: "available"})
			sim.PutAttachment(ec2sim.Attachment{
				ID: ec2sim.AttachmentID(id), GatewayID: ec2sim.GatewayID(id), ResourceID: ec2sim.VpcID(id),
				State: pick(s, ready, unready...), RouteTableID: routeTable(s), AssociationState: "associated",
			})
			return nil
		}
	}
	w.add("transit gateway", func(id int) target {
		return target{
			resource: transitGateway,
			id:       ec2sim.GatewayID(id),
			inputs:   object{"transitGatewayId": ec2sim.GatewayID(id)},
			results:  func(s state) object { return object{"associationDefaultRouteTableId": routeTable(s)} },
			set: func(s state) error {
				sim.PutGateway(ec2sim.Gateway{ID: ec2sim.GatewayID(id), State: pick(s, "available", "pending", "modifying"), AssociationRouteTableID: routeTable(s)})
				return nil
			},
		}
	})
	w.add("transit gateway with a VPC", func(id int) target {
		return target{
			resource: transitGateway,
			inputs:   object{"transitGatewayId": ec2sim.GatewayID(id), "vpcIds": []any{ec2sim.VpcID(id)}},
			set:      attach(id, "available", "pending", "pendingAcceptance"),
		}
	})
	w.add("drainOnDestroy", func(id int) target {
		return target{
			resource: transitGateway,
			inputs:   object{"transitGatewayId": ec2sim.GatewayID(id), "drainOnDestroy": true},
			onDelete: true,
			set:      attach(id, "deleted", "available", "deleting"),
		}
	})
	w.add("attachment", func(id int) target {
		return target{
			resource: attachment,
			id:       ec2sim.AttachmentID(id),
			inputs:   object{"attachmentId": ec2sim.AttachmentID(id)},
			results:  func(s state) object { return object{"routeTableId": routeTable(s)} },
			set:      attach(id, "available", "pending", "modifying"),
		}
	})
}
