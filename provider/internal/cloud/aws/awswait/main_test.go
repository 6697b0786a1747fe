package awswait

import (
	"context"
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws/catalog"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/awssim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
)

func TestMain(m *testing.M) {
	offline.Apply()
	// This catches a client that ignores the endpoint, before it looks up a name.
	_ = os.Setenv("HTTPS_PROXY", offline.Nowhere)
	m.Run()
}

const (
	ownKey  = "AKIAOWN"
	roleARN = "arn:aws:iam::111111111111:role/deploy"
	// addonActive is a wait, addonPath its request, and addon its reply.
	addonActive = "eks addon-active {clusterName: prod, addonName: cni}"
	addonPath   = "/clusters/prod/addons/cni"
)

func addon(status string) awssim.Reply {
	return awssim.Reply{Body: `{"addon": {"addonName": "cni", "addonVersion": "v1.2", "status": "` + status + `"}}`}
}

// cloud is a session, and the simulator behind it if there is one.
type cloud struct {
	*awssim.Sim
	t       *testing.T
	session *aws.Session
	options await.Options
}

func onVirtualTime(t *testing.T, test func(*testing.T, *cloud)) {
	synctest.Test(t, func(t *testing.T) {
		sim := awssim.InMemory()
		t.Cleanup(sim.Close)
		c := connect(t, aws.Settings{Endpoint: sim.URL, Transport: sim.Transport()})
		c.Sim = sim
		test(t, c)
	})
}

func connect(t *testing.T, settings aws.Settings) *cloud {
	settings.Region, settings.AccessKey, settings.SecretKey = "us-east-1", ownKey, "hunter2"
	session, err := aws.NewAccount(settings).Session(t.Context(), "")
	require.NoError(t, err)
	return &cloud{t: t, session: session}
}

// option sets one input of a wait.
type option func(*testing.T, *Wait)

func expression(text string) option {
	return func(t *testing.T, w *Wait) {
		var err error
		w.Expression, err = Compile(text)
		require.NoError(t, err)
	}
}

func failWhen(text string) option {
	return func(t *testing.T, w *Wait) {
		var err error
		w.FailWhen, err = Compile(text)
		require.NoError(t, err)
	}
}

// selecting returns the path's value as "it".
func selecting(path string) option {
	return func(t *testing.T, w *Wait) {
		var err error
		w.Select, err = expr.ParseSelection(BarePaths(map[string]string{"it": path}))
		require.NoError(t, err)
	}
}

func errorCodes(codes ...string) option  { return func(_ *testing.T, w *Wait) { w.ErrorCodes = codes } }
func untilAllowed(_ *testing.T, w *Wait) { w.UntilAllowed = true }
func asRole(_ *testing.T, w *Wait)       { w.RoleARN, w.UntilAllowed = roleARN, true }
func patiently(_ *testing.T, w *Wait)    { w.FailFast = false }

// start takes "service name parameters", where the name is a waiter's or an operation's, or nothing.
func (c *cloud) start(call string, options ...option) *awaittest.Run[Values] {
	c.t.Helper()
	wait := Wait{FailFast: true}
	if words := strings.SplitN(call, " ", 3); call != "" {
		service, err := catalog.FindService(words[0])
		require.NoError(c.t, err)
		operation, err := service.Operation(words[1])
		if wait.Waiter, _ = service.Waiter(words[1]); wait.Waiter != nil {
			operation, err = wait.Waiter.Operation, nil
		}
		require.NoError(c.t, err)
		var parameters map[string]any
		require.NoError(c.t, yaml.Unmarshal([]byte(words[2]), &parameters))
		wait.Call, err = operation.Prepare(parameters)
		require.NoError(c.t, err)
	}
	for _, set := range options {
		set(c.t, &wait)
	}
	if wait.Call != nil {
		for _, input := range []string{"expression", "failWhen", "select"} {
			require.NoError(c.t, CheckFields(wait.Criteria, input, wait.Call.Operation))
		}
	}
	return awaittest.Start(c.t, c.options, func(life context.Context) await.Source[Values] { return wait.Source(life, c.session) })
}
