package tests

import (
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/health"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestProbesThroughAService(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	proxy := ns.Proxy()
	ca, postgres, valkey := servers.NewCA(t), servers.NewPostgres(t), servers.NewValkey(t)
	backend, web, grpc := servers.Address(t), servers.Address(t), servers.Address(t)
	balancer := servers.TCP(t, servers.Address(t), servers.Relay(backend)).Address()

	// The hosts and ports in these URLs are never dialled.
	s := testenv.NewStack(t, probeProgram(`
		tcp Tcp: viaService: "%s/tcp:80"
		http Http: viaService: "http:main", url: "http://localhost/up", select: {host: .host}
		grpc Grpc: viaService: "grpc:80", caCert: %q
		postgres Database: viaService: "postgres:80", url: "postgres://admin@localhost:1/postgres", query: SELECT 1
		redis Database: viaService: "redis:80", url: "redis://:%s@localhost:1"`, ns.Name, ca.CertPEM, servers.ValkeyPassword))
	s.SetSecret("wait:kubeconfig", proxy.Kubeconfig())
	s.SetConfig("wait:refreshTimeout", "1s")
	backends := map[string]string{"tcp": balancer, "http": web, "grpc": grpc, "postgres": postgres.Address, "redis": valkey.Address}

	run := s.StartUp()
	for name, address := range backends {
		run.AwaitMessage(name, "the Service does not exist")
		testenv.Check(t, ns.Cluster.Expose(t.Context(), ns.Name, name, 80, address))
	}
	for _, name := range []string{"http", "grpc", "postgres", "redis"} {
		run.AwaitMessage(name, "the pod refuses connections on port 80")
	}
	run.AwaitMessage("tcp", "the connection was closed without an answer")

	servers.TCP(t, backend, servers.Silent)
	servers.HTTP(t, web, nil, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, `{"host": "`+r.Host+`"}`) })
	servers.GRPC(t, grpc, ca.Server("grpc."+ns.Name+".svc"), health.NewServer())
	postgres.Start()
	valkey.Start()
	run.Succeed()
	assert.Equal(t, ns.Name+"/tcp:80", s.Outputs("tcp")["remoteAddress"])
	assert.Equal(t, map[string]any{"host": "localhost"}, s.Outputs("http")["values"])
	assert.NotEmpty(t, s.Outputs("tcp")["providerDigest"], "another cluster waits again")

	proxy.Refuse()
	refreshed := s.Refresh("--expect-no-changes", "--parallel", "8")
	for name := range backends {
		assert.Contains(t, refreshed.Warnings(name), "could not refresh, so the state is unchanged", name)
	}
}

func TestProbesThroughAServiceFail(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	testenv.Check(t, ns.Cluster.Expose(t.Context(), ns.Name, "down", 80, servers.Address(t)))
	closing := servers.TCP(t, servers.Address(t), func(net.Conn) {})
	testenv.Check(t, ns.Cluster.Expose(t.Context(), ns.Name, "closing", 80, closing.Address()))

	s := testenv.NewStack(t, probeProgram(`
		down Tcp: viaService: "down:80", attemptTimeout: 1s
		closing Tcp: viaService: "closing:80"
		missing Grpc: viaService: "missing:80"`))
	s.SetSecret("wait:kubeconfig", ns.Kubeconfig())
	s.SetConfig("wait:defaultTimeout", "6s")
	result := s.UpFails()
	assert.Contains(t, result.Errors("down"), "waiting for Service "+ns.Name+"/down:80 to accept connections")
	assert.Contains(t, result.Errors("down"), "the pod refuses connections on port 80")
	assert.Contains(t, result.Errors("closing"), "timed out after 6s")
	assert.Contains(t, result.Errors("missing"), "the Service does not exist")
}
