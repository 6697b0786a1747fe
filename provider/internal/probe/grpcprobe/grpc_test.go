package grpcprobe_test

import (
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/grpcprobe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) { probetest.Main(m) }

func TestAServiceThatComesUpStepByStep(t *testing.T) {
	t.Parallel()
	address := servers.Address(t)
	p := grpcprobe.Probe{Address: probetest.Address(t, address), Name: address, Service: "shop.Orders"}
	wait := probetest.Start(t, p.Source(probetest.Patient), await.Options{})
	assert.True(t, wait.Holds("connection refused").Absent)

	checks := health.NewServer() // The server as a whole is SERVING from the start.
	server := servers.GRPC(t, address, nil, checks)
	wait.Holds("the health check does not know the service")
	checks.SetServingStatus("shop.Orders", grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	wait.Holds("NOT_SERVING")
	checks.SetServingStatus("shop.Orders", grpc_health_v1.HealthCheckResponse_SERVING)
	assert.Equal(t, "SERVING", wait.Passes().Summary)
	server.AwaitIdle(t)
}

func TestOneLook(t *testing.T) {
	t.Parallel()
	ca := servers.NewCA(t)
	gateway := func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "body-canary", http.StatusForbidden) }
	var (
		mutual   = servers.GRPC(t, servers.Address(t), ca.MutualServer("orders.example.test"), health.NewServer()).Address()
		bare     = servers.GRPC(t, servers.Address(t), nil, nil).Address()
		web      = servers.HTTP(t, servers.Address(t), ca.Server("127.0.0.1"), gateway).Address()
		closing  = servers.TCP(t, servers.Address(t), func(net.Conn) {}).Address()
		identity = ca.Issue("client").Pair
	)
	for name, c := range map[string]struct {
		address string
		tls     *probe.TLS
		want    string
	}{
		"mutual TLS":        {mutual, &probe.TLS{Roots: ca.Pool, ServerName: "orders.example.test", Client: &identity}, "^SERVING$"},
		"no certificate":    {mutual, &probe.TLS{Insecure: true}, "certificate required|was closed|no gRPC server"},
		"another name":      {mutual, &probe.TLS{Roots: ca.Pool}, "the certificate is for another name"},
		"TLS left off":      {mutual, nil, "was closed|no gRPC server"},
		"no health check":   {bare, nil, "the server has no grpc.health.v1 health check"},
		"TLS to plain":      {bare, &probe.TLS{}, "the server does not speak TLS"},
		"a web server":      {web, &probe.TLS{Roots: ca.Pool}, "the health check failed with status PermissionDenied"},
		"accept and close":  {closing, nil, "was closed|no gRPC server"},
		"an unresolved one": {"orders.example.test:443", nil, "the host name does not resolve"},
	} {
		t.Run(name, func(t *testing.T) {
			source := grpcprobe.Probe{Address: probetest.Address(t, c.address), TLS: c.tls}.Source(probetest.Patient)
			seen := probetest.Look(t, source)
			assert.Regexp(t, c.want, seen.Summary)
			assert.Equal(t, name == "mutual TLS", seen.State == await.Ready)
			assert.NotContains(t, probetest.Text(source, seen.Finding), "canary")
		})
	}
}

func TestASilentServer(t *testing.T) {
	t.Parallel()
	server := servers.TCP(t, servers.Address(t), servers.Silent)
	p := grpcprobe.Probe{Address: probetest.Address(t, server.Address())}
	wait := probetest.Start(t, p.Source(probetest.Hasty), await.Options{})
	wait.Holds("connected, but no answer within 500ms")
	wait.Interrupt()
	server.AwaitIdle(t)
}
