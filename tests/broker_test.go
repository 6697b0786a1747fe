package tests

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/brokers"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// brokerWorld is what the tests of the three brokers have in common: an authority, and a namespace
// whose Service "broker" leads to the server.
type brokerWorld struct {
	t  *testing.T
	ca *servers.CA
	ns *testenv.Namespace
}

func newBrokerWorld(t *testing.T) brokerWorld {
	return brokerWorld{t, servers.NewCA(t), testenv.NewNamespace(t)}
}

func (w brokerWorld) certificates() brokers.Certificates {
	identity := w.ca.Issue("127.0.0.1", "broker."+w.ns.Name+".svc")
	return brokers.Certificates{Cert: identity.CertPEM, Key: identity.KeyPEM, CA: w.ca.CertPEM}
}

func (w brokerWorld) expose(address string) {
	testenv.Check(w.t, w.ns.Cluster.Expose(w.t.Context(), w.ns.Name, "broker", 80, address))
}

// stack has the variables ca, cert, key and password. The last comes as plain configuration, so
// that only the provider keeps it secret.
func (w brokerWorld) stack(password, format string, args ...any) *testenv.Stack {
	client := w.ca.Issue("client")
	s := testenv.NewStack(w.t, probeProgram(format, args...))
	s.SetSecret("wait:kubeconfig", w.ns.Kubeconfig())
	s.SetConfig("ca", w.ca.CertPEM)
	s.SetConfig("cert", client.CertPEM)
	s.SetConfig("key", client.KeyPEM)
	s.SetConfig("password", password)
	return s
}

// passes waits for the end of a run in which every wait passes.
func (w brokerWorld) passes(s *testenv.Stack, run *testenv.Run) {
	w.t.Helper()
	w.assertDiscreet(s, run.Succeed())
}

// fails runs waits that can never pass, until each has said why and the one called "late" has timed out.
func (w brokerWorld) fails(s *testenv.Stack, reasons map[string]string) {
	w.t.Helper()
	run := s.StartUp("--parallel", "32")
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		run.AwaitMessage(name, reasons[name])
	}
	run.AwaitMessage("late", "timed out after")
	run.Interrupt()
	result := run.Fail()
	for name := range reasons {
		assert.Contains(w.t, result.Errors(name), reasons[name])
	}
	assert.Empty(w.t, s.State().Resources)
	w.assertDiscreet(s, result)
}

func (w brokerWorld) assertDiscreet(s *testenv.Stack, result cli.Result) {
	w.t.Helper()
	assert.NotRegexp(w.t, "canary|PRIVATE KEY", probePrinted(result)+s.State().Raw)
	// The engine passes on a plugin's standard output and standard error with these severities.
	for _, message := range result.Diagnostics {
		assert.NotContains(w.t, []string{"info", "info#err"}, message.Severity, "a client wrote to the plugin's output: %s", message.Message)
	}
}
