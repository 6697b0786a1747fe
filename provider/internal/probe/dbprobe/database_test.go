package dbprobe_test

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/dbprobe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) { probetest.Main(m) }

// login has the password "canary/p@ss". Every secret in these tests has the word "canary" in it.
const login = "canary_user:canary%2Fp%40ss"

func source(t *testing.T, url, check string, options probe.Options) await.Source[string] {
	t.Helper()
	return sourceWith(t, url, check, dbprobe.Overrides{}, options)
}

func sourceWith(t *testing.T, url, check string, overrides dbprobe.Overrides, options probe.Options) await.Source[string] {
	t.Helper()
	server, err := dbprobe.ParseURL(url, overrides)
	require.NoError(t, err)
	return dbprobe.Probe{Server: server, Check: check}.Source(options)
}

const urlParts = `canary|127\.0\.0\.1`

// start begins a wait, and checks at the end that no look printed a part of the URL.
func start(t *testing.T, url, check string) *probetest.Wait[string] {
	wait := probetest.Start(t, source(t, url, check, probetest.Patient), await.Options{})
	t.Cleanup(func() { assert.NotRegexp(t, urlParts, fmt.Sprint(wait.Looks())) })
	return wait
}

// look leaves out CheckQuery, so that the server's own defences are seen too.
func look(t *testing.T, url, check string) await.Observation[string] {
	t.Helper()
	return lookWith(t, url, check, dbprobe.Overrides{})
}

func lookWith(t *testing.T, url, check string, overrides dbprobe.Overrides) await.Observation[string] {
	t.Helper()
	probed := sourceWith(t, url, check, overrides, probetest.Patient)
	seen := probetest.Look(t, probed)
	assert.NotRegexp(t, urlParts, probetest.Text(probed, seen.Finding))
	return seen
}

// verdicts maps a query or a URL's options to the summary that it must give.
type verdicts map[string]string

func (v verdicts) check(t *testing.T, look func(string) await.Observation[string]) {
	t.Helper()
	for input, want := range v {
		seen := look(input)
		assert.Contains(t, seen.Summary, want, input)
		state := map[string]await.State{passed: await.Ready, loggedIn: await.Ready, writes: await.Failed, invalid: await.Failed}[want]
		if strings.HasPrefix(want, badOption) {
			state = await.Failed
		}
		if want == refused {
			assert.True(t, seen.NeedsFix, input)
		}
		assert.Equal(t, state, seen.State, input)
	}
}

const (
	passed    = "the query passed"
	loggedIn  = "logged in"
	falsy     = "the query gives only false, zero or null"
	noRows    = "the query gives no rows"
	writes    = "the query tries to write, and was refused"
	invalid   = "the query is not one valid statement"
	refused   = "the login was refused: unknown user or wrong password"
	badOption = "the server refuses an option of the URL: "
	stranger  = "the certificate is signed by an unknown authority"
	wrongName = "the certificate is for another name"
)

// checkInputs logs in by the inputs alone to a server whose certificate is for 127.0.0.1 or the given
// name. The URL has a console's placeholder for the password.
func checkInputs(t *testing.T, scheme, address, name string, ca *servers.CA) {
	t.Helper()
	url := scheme + "://other:<db_password>@" + address
	for want, settings := range map[string]probe.TLS{
		loggedIn:  {Roots: ca.Pool, ServerName: name},
		stranger:  {Roots: servers.NewCA(t).Pool, ServerName: name},
		wrongName: {Roots: ca.Pool, ServerName: "other.example.test"},
	} {
		verdicts{url: want}.check(t, func(url string) await.Observation[string] {
			return lookWith(t, url, "", dbprobe.Overrides{User: "canary_user", Password: "canary/p@ss", TLS: &settings})
		})
	}
	verdicts{"canary/p@ss": loggedIn, "canary%2Fp%40ss": refused}.check(t, func(password string) await.Observation[string] {
		return lookWith(t, url, "", dbprobe.Overrides{User: "canary_user", Password: password, TLS: &probe.TLS{Insecure: true}})
	})
}

func TestServersThatAreNoDatabase(t *testing.T) {
	t.Parallel()
	for _, scheme := range []string{"postgres", "mysql", "redis", "rediss", "mongodb"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			url := func(address string) string { return scheme + "://" + login + "@" + address }
			closing := servers.TCP(t, servers.Address(t), func(net.Conn) {})
			echo := servers.TCP(t, servers.Address(t), func(conn net.Conn) { _, _ = fmt.Fprint(conn, "HTTP/1.1 400 canary\r\n\r\n") })

			assert.Equal(t, probe.Absent("connection refused"), look(t, url(servers.Address(t)), "").Finding)
			assert.Equal(t, probe.Absent("the host name does not resolve"), look(t, url("canary.example.test"), "").Finding)
			assert.Equal(t, "the connection was closed without an answer", look(t, url(closing.Address()), "").Summary)
			assert.Equal(t, await.Pending, look(t, url(echo.Address()), "").State)

			silent := servers.TCP(t, servers.Address(t), servers.Silent)
			wait := probetest.Start(t, source(t, url(silent.Address()), "", probetest.Hasty), await.Options{})
			wait.Holds("connected, but no answer within 500ms")
			wait.Interrupt()
			silent.AwaitIdle(t)
		})
	}
}
