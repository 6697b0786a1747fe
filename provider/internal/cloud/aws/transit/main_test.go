package transit

import (
	"context"
	"os"
	"testing"
	"testing/synctest"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
)

const nowhere = offline.Nowhere

// TestMain hides the caller's AWS settings, and keeps every default of the SDK on loopback.
func TestMain(m *testing.M) {
	offline.Apply()
	// This catches a client that ignores the endpoint, before it looks up a name.
	_ = os.Setenv("HTTPS_PROXY", nowhere)
	_ = os.Setenv("NO_PROXY", "127.0.0.1")
	m.Run()
}

const otherAccount = "222222222222"

var (
	tgw, tgw2           = ec2sim.GatewayID(1), ec2sim.GatewayID(2)
	attach1, attach2    = ec2sim.AttachmentID(1), ec2sim.AttachmentID(2)
	vpc1, vpc2          = ec2sim.VpcID(1), ec2sim.VpcID(2)
	untilAvailable      = States{available}
	gatewayIsAvailable  = GatewayWait{ID: tgw, States: untilAvailable}
	attach1IsAvailable  = AttachmentWait{ID: attach1, States: untilAvailable}
	vpc1IsAttachedToTgw = AttachmentWait{GatewayID: tgw, ResourceID: vpc1, States: untilAvailable}
)

// cloud is a simulator and one account on it.
type cloud struct {
	*ec2sim.Sim
	t       *testing.T
	account *aws.Account
	options await.Options
}

func onVirtualTime(t *testing.T, options ec2sim.Options, test func(*testing.T, *cloud)) {
	synctest.Test(t, func(t *testing.T) {
		sim := ec2sim.InMemory(options)
		t.Cleanup(sim.Close)
		c := &cloud{Sim: sim, t: t}
		c.use(aws.Settings{Region: ec2sim.Region, AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey})
		test(t, c)
	})
}

func (c *cloud) use(settings aws.Settings) {
	settings.Transport = c.Transport()
	c.account = aws.NewAccount(settings)
}

func (c *cloud) attach(id, resource, state string) {
	c.PutAttachment(ec2sim.Attachment{ID: id, GatewayID: tgw, ResourceID: resource, State: state})
}

type anyWait[R any] interface {
	Source(context.Context, *Region) await.Source[R]
}

func start[R any](c *cloud, wait anyWait[R]) *awaittest.Run[R] { return startIn(c, "", wait) }

func startIn[R any](c *cloud, regionName string, wait anyWait[R]) *awaittest.Run[R] {
	return awaittest.Start(c.t, c.options, func(life context.Context) await.Source[R] {
		session, err := c.account.Session(life, regionName)
		if err != nil {
			return await.Fixed[R]("a region", await.Blocked.Says("%s", err))
		}
		return wait.Source(life, RegionOf(session))
	})
}
