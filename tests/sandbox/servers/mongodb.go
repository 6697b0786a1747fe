package servers

import (
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// MongoDB is a real mongod, which takes both TLS and plain connections on its port.
type MongoDB struct {
	Address string
	// CA has signed the server's certificate, which is for 127.0.0.1 and *.mongo.example.test.
	CA *CA

	t       testing.TB
	program string
	process *sandbox.Process
	login   *options.Credential
}

// NewMongoDB reserves the server's address. It does not listen until it is started.
func NewMongoDB(t testing.TB) *MongoDB {
	t.Helper()
	return &MongoDB{Address: Address(t), CA: NewCA(t), t: t, program: testenv.Tool(t, "mongod")}
}

// Launch starts the server, with any further options, and returns at once.
func (m *MongoDB) Launch(extra ...string) {
	m.t.Helper()
	identity := m.CA.Issue("127.0.0.1", "*.mongo.example.test")
	m.process = testenv.Start(m.t, exec.Command(m.program, append([]string{
		"--bind_ip", "127.0.0.1", "--port", portOf(m.Address), "--nounixsocket", "--dbpath", m.t.TempDir(),
		"--wiredTigerCacheSizeGB", "0.25", "--setParameter", "diagnosticDataCollectionEnabled=false",
		"--tlsMode", "allowTLS", "--tlsCertificateKeyFile", File(m.t, identity.CertPEM+identity.KeyPEM),
		"--tlsCAFile", File(m.t, m.CA.CertPEM), "--tlsAllowConnectionsWithoutCertificates",
	}, extra...)...))
}

// AwaitPrimary waits until the server takes writes.
func (m *MongoDB) AwaitPrimary() {
	m.t.Helper()
	require.Eventually(m.t, func() bool { return m.Run("admin", `{"hello": 1}`).Lookup("isWritablePrimary").Boolean() }, patience, 50*time.Millisecond)
}

// Kill ends the server.
func (m *MongoDB) Kill() { m.process.Kill() }

// CreateAdmin creates the first user of a server that was launched with --auth. Run then logs in as it.
func (m *MongoDB) CreateAdmin() {
	m.t.Helper()
	m.Run("admin", `{"createUser": "root", "pwd": "root", "roles": ["root"]}`)
	m.login = &options.Credential{Username: "root", Password: "root"}
}

// Run runs a command, written in JSON, once the server answers, and returns its reply.
func (m *MongoDB) Run(database, command string) bson.Raw {
	m.t.Helper()
	reply, err := m.run(database, command)
	require.NoError(m.t, err)
	return reply
}

func (m *MongoDB) run(database, command string) (bson.Raw, error) {
	var document bson.D
	if err := bson.UnmarshalExtJSON([]byte(command), false, &document); err != nil {
		return nil, err
	}
	settings := options.Client().SetHosts([]string{m.Address}).SetDirect(true).SetServerSelectionTimeout(patience)
	settings.Auth = m.login
	client, err := mongo.Connect(settings)
	if err != nil {
		return nil, err
	}
	defer func() { _ = client.Disconnect(m.t.Context()) }()
	return client.Database(database).RunCommand(m.t.Context(), document).Raw()
}
