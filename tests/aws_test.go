package tests

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/awssim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func awsStack(t *testing.T, program string) (*testenv.Stack, *awssim.Sim) {
	t.Parallel()
	sim, err := awssim.Start()
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	s := testenv.NewStack(t, program)
	s.Setenv("AWS_ENDPOINT_URL", sim.URL)
	s.Setenv("AWS_ENDPOINT_URL_STS", sim.URL)
	return s, sim
}

func awsWait(name, properties string, args ...any) string {
	return fmt.Sprintf("\n  %s: {type: wait:WaitForAws, properties: {%s}}", name, fmt.Sprintf(properties, args...))
}

func eksAddon(status, version string) awssim.Reply {
	return awssim.Reply{Body: fmt.Sprintf(`{"addon": {"status": %q, "addonVersion": %q}}`, status, version)}
}

func TestAWSAddonRecipeThroughItsLifecycle(t *testing.T) {
	const path = "/clusters/prod/addons/coredns"
	s, sim := awsStack(t, programUnder(t, "aws.md", "An EKS add-on"))
	s.Preview()
	assert.Zero(t, sim.Requests())

	sim.Answer(path, eksAddon("CREATE_FAILED", "v1"))
	assert.Contains(t, s.UpFails().Errors("coreDns"), `failWhen is true`)

	sim.Answer(path, eksAddon("DEGRADED", "v1"))
	run := s.StartUp()
	run.AwaitMessage("coreDns", "addon.status is DEGRADED")
	sim.Answer(path, eksAddon("ACTIVE", "v1"))
	run.Succeed()
	assert.Equal(t, "v1", s.State().Outputs["version"])
	s.Preview("--expect-no-changes")

	sim.Answer(path, eksAddon("ACTIVE", "v2"))
	s.Refresh()
	assertCloudOutputs(t, s, "coreDns", map[string]any{"ready": true, "values": map[string]any{"version": "v2"}})
	sim.Answer(path, eksAddon("CREATE_FAILED", "v3"))
	s.Refresh()
	assertCloudOutputs(t, s, "coreDns", map[string]any{"ready": false, "values": map[string]any{"version": "v2"}})
}

func TestAWSFailuresExplainThemselvesAndKeepSecrets(t *testing.T) {
	const addon = "service: eks, waiter: addon-active, parameters: {clusterName: prod, addonName: %s}"
	const console = `service: ec2, operation: GetConsoleOutput, parameters: {InstanceId: i-1}, `
	s, sim := awsStack(t, "resources:"+
		awsWait("failed", addon, "failed")+
		awsWait("missing", addon+", timeout: 5s", "{fn::secret: hunter2}")+
		awsWait("denied", addon+", untilAllowed: true, stableFor: 1s, timeout: 5s", "denied")+
		awsWait("untrusted", "assumeRoleArn: 'arn:aws:iam::123456789012:role/new', stableFor: 1s, timeout: 5s")+
		awsWait("malformed", "service: ec2, waiter: vpc-available, parameters: {VpcIds: web}")+
		awsWait("booting", console+`expression: "response.Output.contains('login:')", timeout: 5s`)+
		awsWait("booted", console+"select: {log: .Output}"))
	sim.Answer("/clusters/prod/addons/failed", awssim.Reply{Body: `{"addon": {"status": "CREATE_FAILED", "health": {"issues": [{"message": "conflicts found"}]}}}`})
	sim.Answer("/clusters/prod/addons/hunter2", awssim.Reply{Status: 404, Code: "ResourceNotFoundException"})
	sim.Answer("/clusters/prod/addons/denied", awssim.Reply{Status: 403, Code: "AccessDeniedException"})
	sim.Answer("AssumeRole", awssim.Reply{Status: 403, Code: "AccessDenied"})
	sim.Answer("DescribeVpcs", awssim.Reply{Code: "InvalidVpcID.Malformed"})
	sim.Answer("GetConsoleOutput", awssim.Reply{Body: "<output>" + base64.StdEncoding.EncodeToString([]byte("root:hunter3")) + "</output>"})

	result := s.UpFails()
	assertCloudFailures(t, s, result, map[string][]string{
		"failed":    {"gave up", "eks addon-active (addonName failed, clusterName prod)", "addon.status is CREATE_FAILED", "conflicts found"},
		"missing":   {"timed out after 5s", "addonName [secret], clusterName prod", "not found in us-east-1"},
		"denied":    {"timed out after 5s", "AWS denied eks:DescribeAddon"},
		"untrusted": {"timed out after 5s", "AWS denied sts:AssumeRole", "trust policy"},
		"malformed": {"gave up", "InvalidVpcID.Malformed"},
		"booting":   {"timed out after 5s", "expression is false"},
	})
	assert.Equal(t, cli.Secret{Value: map[string]any{"log": "root:hunter3"}}, s.Outputs("booted")["values"])
	for _, hidden := range []string{"hunter2", "hunter3", simhttp.BodyMark} {
		assert.NotContains(t, fmt.Sprint(result.Output, result.Diagnostics, s.State().Raw), hidden)
	}
}

func TestAWSMistakesFailInPreviewBesideUnknowns(t *testing.T) {
	s, sim := awsStack(t, `resources:
  upstream: {type: wait:Sleep, properties: {createDuration: 0s, triggers: {name: prod}}}`+
		awsWait("typo", `service: eks, waiter: addon-active, parameters: {clusterName: '${upstream.released["name"]}', adonName: cni}`))
	assert.Contains(t, s.Fail("preview").Output, `parameters has "adonName", which is no parameter of DescribeAddon; did you mean addonName?`)
	assert.Zero(t, sim.Requests())
}
