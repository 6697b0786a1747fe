package transit

import (
	"net/http"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// motoAccount is the account of every caller that has assumed no role.
const motoAccount = "123456789012"

// moto is an EC2 server by other authors, so it does not share the simulator's assumptions.
type moto struct {
	*ec2.Client
	settings aws.Settings
}

func startMoto(t *testing.T) moto {
	return motoAs(t, aws.Settings{Region: "us-east-1", Endpoint: testenv.Moto(t), AccessKey: "test", SecretKey: "test"})
}

func motoAs(t *testing.T, settings aws.Settings) moto {
	session, err := aws.NewAccount(settings).Session(t.Context(), "")
	require.NoError(t, err)
	loaded := session.Config()
	// An account's first call loads moto's EC2 data, which can take longer than a wait gives a request.
	loaded.HTTPClient = http.DefaultClient
	return moto{ec2.NewFromConfig(loaded), settings}
}

func (m moto) cloud(t *testing.T) *cloud {
	t.Parallel()
	return &cloud{t: t, account: aws.NewAccount(m.settings)}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

func (m moto) gateway(t *testing.T) string {
	return *must(m.CreateTransitGateway(t.Context(), &ec2.CreateTransitGatewayInput{}))(t).TransitGateway.TransitGatewayId
}

func (m moto) vpc(t *testing.T) string {
	return *must(m.CreateVpc(t.Context(), &ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")}))(t).Vpc.VpcId
}

func (m moto) attach(t *testing.T, gateway, vpc string) string {
	subnet := must(m.CreateSubnet(t.Context(), &ec2.CreateSubnetInput{VpcId: &vpc, CidrBlock: new("10.0.0.0/24")}))(t).Subnet
	return *must(m.CreateTransitGatewayVpcAttachment(t.Context(), &ec2.CreateTransitGatewayVpcAttachmentInput{
		TransitGatewayId: &gateway, VpcId: &vpc, SubnetIds: []string{*subnet.SubnetId},
	}))(t).TransitGatewayVpcAttachment.TransitGatewayAttachmentId
}

func (m moto) peer(t *testing.T, from, to string) string {
	return *must(m.CreateTransitGatewayPeeringAttachment(t.Context(), &ec2.CreateTransitGatewayPeeringAttachmentInput{
		TransitGatewayId: &from, PeerTransitGatewayId: &to, PeerAccountId: new(motoAccount), PeerRegion: new("us-east-1"),
	}))(t).TransitGatewayPeeringAttachment.TransitGatewayAttachmentId
}

func TestAgainstMoto(t *testing.T) {
	m := startMoto(t)
	m.gateway(t)

	t.Run("a gateway beside a missing one", func(t *testing.T) {
		c, id := m.cloud(t), m.gateway(t)
		missing := start(c, gatewayIsAvailable)
		missing.AwaitStatus("not found in us-east-1")
		got := start(c, GatewayWait{ID: id, States: untilAvailable}).Passes().Result
		assert.Equal(t, "arn:aws:ec2:us-east-1:"+motoAccount+":transit-gateway/"+id, got.ARN)
		assert.Equal(t, motoAccount, got.OwnerID)
		assert.Contains(t, got.AssociationRouteTableID, routeTablePrefix)
		assert.Equal(t, Ref{id, "us-east-1"}, must(ParseGateway(got.ARN))(t))
		assert.False(t, missing.Ended())
	})

	t.Run("a VPC is attached, associated and detached", func(t *testing.T) {
		c, gateway, vpc := m.cloud(t), m.gateway(t), m.vpc(t)
		attached := start(c, GatewayWait{ID: gateway, States: untilAvailable, VpcIDs: []string{vpc}})
		routed := start(c, AttachmentWait{GatewayID: gateway, ResourceID: vpc, States: untilAvailable, Associated: true})
		attached.AwaitStatus("0 of 1 VPCs attached")
		id := m.attach(t, gateway, vpc)
		assert.Equal(t, map[string]string{vpc: id}, attached.Passes().Result.AttachmentIDs)

		// moto associates a new attachment with the default route table at once.
		got := routed.Passes().Result
		assert.Equal(t, []string{id, "vpc", attached.Passes().Result.AssociationRouteTableID}, []string{got.ID, got.ResourceType, got.RouteTableID})

		drain, gone := start(c, Drain{GatewayID: gateway}), start(c, AttachmentWait{ID: id, States: States{deleted}})
		drain.AwaitStatus("1 attachment remains")
		gone.AwaitStatus("is available")
		must(m.DeleteTransitGatewayVpcAttachment(t.Context(), &ec2.DeleteTransitGatewayVpcAttachmentInput{TransitGatewayAttachmentId: &id}))(t)
		drain.Passes()
		gone.Passes()
	})

	t.Run("a role leads to another account", func(t *testing.T) {
		c, ours := m.cloud(t), m.gateway(t)
		settings := m.settings
		settings.AssumeRoleARN = roleARN
		c.account = aws.NewAccount(settings)
		theirs := motoAs(t, settings).gateway(t)

		assert.Equal(t, otherAccount, start(c, GatewayWait{ID: theirs, States: untilAvailable}).Passes().Result.OwnerID)
		start(c, GatewayWait{ID: ours, States: untilAvailable}).AwaitStatus("not found")
	})

	t.Run("a peering is accepted or rejected", func(t *testing.T) {
		c, gateway := m.cloud(t), m.gateway(t)
		welcome, unwelcome := m.peer(t, gateway, m.gateway(t)), m.peer(t, gateway, m.gateway(t))
		accepted, refused := start(c, AttachmentWait{ID: welcome, States: untilAvailable}), start(c, AttachmentWait{ID: unwelcome, States: untilAvailable})
		accepted.AwaitStatus("account " + motoAccount + " in us-east-1 must accept it")
		must(m.AcceptTransitGatewayPeeringAttachment(t.Context(), &ec2.AcceptTransitGatewayPeeringAttachmentInput{TransitGatewayAttachmentId: &welcome}))(t)
		must(m.RejectTransitGatewayPeeringAttachment(t.Context(), &ec2.RejectTransitGatewayPeeringAttachmentInput{TransitGatewayAttachmentId: &unwelcome}))(t)
		assert.Equal(t, "peering", accepted.Passes().Result.ResourceType)
		refused.Fails("gave up", "is rejected")
	})
}
