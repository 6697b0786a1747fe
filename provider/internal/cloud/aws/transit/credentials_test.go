package transit

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

const roleARN = "arn:aws:iam::" + otherAccount + ":role/network"

const keysAndRole = `
[profile keys]
aws_access_key_id = ` + ec2sim.AccessKey + `
aws_secret_access_key = ` + ec2sim.SecretKey + `
[profile role]
role_arn = ` + roleARN + `
source_profile = keys
`

func writeProfiles(t *testing.T, text string) {
	path := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	t.Setenv("AWS_CONFIG_FILE", path)
}

func TestADenialNamesThePermissionAfterTwentySeconds(t *testing.T) {
	for _, plain := range []bool{false, true} {
		onVirtualTime(t, ec2sim.Options{PlainStatuses: plain}, func(t *testing.T, c *cloud) {
			identity := ec2sim.Identity{AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey, Denied: []string{"DescribeTransitGateways"}}
			c.PutIdentity(identity)
			c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
			c.attach(attach1, vpc1, available)

			denied := start(c, gatewayIsAvailable)
			start(c, vpc1IsAttachedToTgw).Passes()
			failure := denied.Fails("gave up after 20s", "AWS denied ec2:DescribeTransitGateways (UnauthorizedOperation)")
			assert.Equal(t, await.Denied, failure.State)

			spreading := start(c, gatewayIsAvailable)
			time.Sleep(15 * time.Second)
			identity.Denied = []string{"DescribeTransitGatewayAttachments", "DescribeTransitGatewayPeeringAttachments"}
			c.PutIdentity(identity)
			spreading.Passes()

			identity.Expired = true
			c.PutIdentity(identity)
			start(c, gatewayIsAvailable).Fails("gave up after 20s", "have expired")

			c.use(aws.Settings{Region: ec2sim.Region, AccessKey: ec2sim.AccessKey, SecretKey: "mistyped"})
			failure = start(c, gatewayIsAvailable).Fails("gave up after 20s", "refused the credentials (AuthFailure)")
			assert.NotContains(t, failure.Error(), ec2sim.AccessKey)
		})
	}
}

func TestOnlyAWaitForAPeeringNeedsThatPermission(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(_ *testing.T, c *cloud) {
		c.PutIdentity(ec2sim.Identity{AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey, Denied: []string{"DescribeTransitGatewayPeeringAttachments"}})
		c.PutGateway(ec2sim.Gateway{ID: tgw, State: available})
		c.PutAttachment(ec2sim.Attachment{ID: attach1, GatewayID: tgw, ResourceType: "peering", ResourceID: tgw2, State: available})
		c.attach(attach2, vpc1, available)

		peering := start(c, attach1IsAvailable)
		start(c, GatewayWait{ID: tgw, States: untilAvailable, VpcIDs: []string{vpc1}}).Passes()
		peering.Fails("gave up", "ec2:DescribeTransitGatewayPeeringAttachments")
	})
}

func TestARoleIsAssumedOnceAndRenewed(t *testing.T) {
	onVirtualTime(t, ec2sim.Options{}, func(t *testing.T, c *cloud) {
		settings := aws.Settings{Region: ec2sim.Region, AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey, AssumeRoleARN: roleARN}
		c.PutRole(ec2sim.Role{ARN: roleARN, ExternalID: "agreed"})
		c.use(settings)
		start(c, gatewayIsAvailable).Fails("gave up after 20s", "AWS denied sts:AssumeRole", roleARN, "awsAssumeRoleExternalId")

		settings.AssumeRoleExternalID = "agreed"
		c.use(settings)
		c.Inject(simhttp.Faults()[:6]...)
		c.options.Timeout = 2 * time.Hour
		run := start(c, gatewayIsAvailable)
		run.AwaitStatus("not found")
		before := c.Requests()
		time.Sleep(90 * time.Minute)
		c.PutGateway(ec2sim.Gateway{ID: tgw, State: available, OwnerID: otherAccount})
		run.Passes()

		renewals := 0
		for _, request := range c.Log()[before:] {
			if request.Form.Get("Action") == "AssumeRole" {
				renewals++
			}
		}
		assert.Equal(t, 1, renewals)
	})
}

func TestSettingsBeatTheEnvironment(t *testing.T) {
	sim, err := ec2sim.Start(ec2sim.Options{})
	require.NoError(t, err)
	defer sim.Close()
	sim.PutRole(ec2sim.Role{ARN: roleARN})
	sim.PutGateway(ec2sim.Gateway{ID: tgw, State: available, Region: "eu-west-1", SharedWith: []string{otherAccount}})
	writeProfiles(t, keysAndRole+`
[profile wrong]
aws_access_key_id = wrong
aws_secret_access_key = wrong
`)
	for name, value := range map[string]string{
		"AWS_REGION": "ap-south-1", "AWS_PROFILE": "wrong", "AWS_ACCESS_KEY_ID": "wrong", "AWS_SECRET_ACCESS_KEY": "wrong",
		"AWS_SESSION_TOKEN": "wrong", "AWS_ENDPOINT_URL_EC2": nowhere, "AWS_ENDPOINT_URL_STS": nowhere,
	} {
		t.Setenv(name, value)
	}
	for name, settings := range map[string]aws.Settings{
		"keys":                  {AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey},
		"keys and a profile":    {AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey, Profile: "wrong"},
		"a profile":             {Profile: "keys"},
		"a profile with a role": {Profile: "role"},
		"a profile and a role":  {Profile: "keys", AssumeRoleARN: roleARN},
	} {
		t.Run(name, func(t *testing.T) {
			settings.Region, settings.Endpoint = "eu-west-1", sim.URL
			start(&cloud{t: t, account: aws.NewAccount(settings), options: await.Options{Once: true}}, gatewayIsAvailable).Passes()
		})
	}
}

func TestAProfilesRoleObeysTheGeneralEndpointVariable(t *testing.T) {
	sim, err := ec2sim.Start(ec2sim.Options{})
	require.NoError(t, err)
	defer sim.Close()
	sim.PutRole(ec2sim.Role{ARN: roleARN})
	sim.PutGateway(ec2sim.Gateway{ID: tgw, State: available, OwnerID: otherAccount})
	writeProfiles(t, keysAndRole)
	t.Setenv("AWS_ENDPOINT_URL", sim.URL)

	account := aws.NewAccount(aws.Settings{Region: ec2sim.Region, Profile: "role"})
	start(&cloud{t: t, account: account, options: await.Options{Once: true}}, gatewayIsAvailable).Passes()
}

func TestTheEndpointAlsoServesAWebIdentity(t *testing.T) {
	sim, err := ec2sim.Start(ec2sim.Options{})
	require.NoError(t, err)
	defer sim.Close()
	t.Setenv("AWS_ROLE_ARN", roleARN)
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", os.DevNull)

	account := aws.NewAccount(aws.Settings{Region: ec2sim.Region, Endpoint: sim.URL})
	start(&cloud{t: t, account: account, options: await.Options{Once: true}}, gatewayIsAvailable).Fails("sts:AssumeRoleWithWebIdentity")
	assert.Equal(t, 1, sim.Requests(), "the simulator does not know the action, but must be asked")
}

func TestTheEnvironmentFillsTheGaps(t *testing.T) {
	writeProfiles(t, "[default]\nregion = eu-west-1\n")
	t.Setenv("AWS_ACCESS_KEY_ID", "ASIATEMPORARY")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
	t.Setenv("AWS_SESSION_TOKEN", "session")
	onVirtualTime(t, ec2sim.Options{}, func(_ *testing.T, c *cloud) {
		c.PutIdentity(ec2sim.Identity{AccessKey: "ASIATEMPORARY", SecretKey: "secret", SessionToken: "session"})
		c.PutGateway(ec2sim.Gateway{ID: tgw, State: available, Region: "eu-west-1"})
		c.use(aws.Settings{})
		start(c, gatewayIsAvailable).Passes()
	})
}

func TestWhatNoLookCanCureStopsAtOnce(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	writeProfiles(t, `
[profile process]
credential_process = echo hunter2
[profile sso]
sso_start_url = `+nowhere+`
sso_region = us-east-1
sso_account_id = `+otherAccount+`
sso_role_name = network
[profile identity]
role_arn = `+roleARN+`
web_identity_token_file = /nonexistent/token
[profile metadata]
role_arn = `+roleARN+`
credential_source = Ec2InstanceMetadata
[profile zone]
region = US East
[profile half]
aws_secret_access_key = hunter2
`)
	for name, c := range map[string]struct {
		settings aws.Settings
		want     string
	}{
		"no region":              {aws.Settings{}, "no AWS region"},
		"a malformed region":     {aws.Settings{Profile: "zone"}, `not "US East"`},
		"a malformed endpoint":   {aws.Settings{Region: ec2sim.Region, Endpoint: "127.0.0.1"}, "must be a URL"},
		"no credentials":         {aws.Settings{Region: ec2sim.Region}, "no AWS credentials"},
		"none to assume a role":  {aws.Settings{Region: ec2sim.Region, AssumeRoleARN: roleARN}, "no AWS credentials"},
		"none behind a profile":  {aws.Settings{Region: ec2sim.Region, Profile: "metadata"}, "no AWS credentials"},
		"no such profile":        {aws.Settings{Region: ec2sim.Region, Profile: "typo"}, `profile "typo" does not exist`},
		"a broken process":       {aws.Settings{Region: ec2sim.Region, Profile: "process"}, "credential_process"},
		"no SSO session":         {aws.Settings{Region: ec2sim.Region, Profile: "sso"}, "aws sso login"},
		"no web identity token":  {aws.Settings{Region: ec2sim.Region, Profile: "identity"}, "cannot read the AWS credentials"},
		"half of a pair of keys": {aws.Settings{Region: ec2sim.Region, Profile: "half"}, "credentials"},
	} {
		t.Run(name, func(t *testing.T) {
			once := &cloud{t: t, account: aws.NewAccount(c.settings), options: await.Options{Once: true}}
			failure := start(once, gatewayIsAvailable).Fails(c.want)
			assert.Equal(t, await.Blocked, failure.State)
			assert.NotContains(t, failure.Error(), "hunter2")
		})
	}
}

func TestFIPSBesideAnEndpointStopsAtOnce(t *testing.T) {
	t.Setenv("AWS_USE_FIPS_ENDPOINT", "true")
	onVirtualTime(t, ec2sim.Options{}, func(_ *testing.T, c *cloud) {
		c.use(aws.Settings{Region: ec2sim.Region, Endpoint: c.URL, AccessKey: ec2sim.AccessKey, SecretKey: ec2sim.SecretKey})
		start(c, gatewayIsAvailable).Fails("gave up after 0s", "FIPS and custom endpoint are not supported", "AWS_USE_FIPS_ENDPOINT")
	})
}
