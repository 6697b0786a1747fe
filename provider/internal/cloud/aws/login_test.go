package aws_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/awssim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

func TestMain(m *testing.M) {
	offline.Apply()
	// This catches a client that ignores the endpoint, before it looks up a name.
	_ = os.Setenv("HTTPS_PROXY", offline.Nowhere)
	_ = os.Setenv("NO_PROXY", "127.0.0.1")
	m.Run()
}

const (
	roleARN = "arn:aws:iam::222222222222:role/network"
	// The paths of SSO's GetRoleCredentials and of its OIDC service's CreateToken.
	ssoKeys, ssoRefresh = "/federation/credentials", "/token"
)

// The settings of a profile, for each way to log in.
const (
	keys      = "aws_access_key_id = AKIAOWN\naws_secret_access_key = hunter2\n"
	ssoRole   = "sso_account_id = 111111111111\nsso_role_name = admin\n"
	ssoLogin  = ssoRole + "sso_session = work\n"
	legacySSO = ssoRole + "sso_start_url = " + offline.Nowhere + "\nsso_region = us-east-1\n"
	webLogin  = "role_arn = " + roleARN + "\nweb_identity_token_file = " + os.DevNull + "\n"
)

// login is a user's home, and a simulator that every request reaches.
type login struct {
	*awssim.Sim
	t *testing.T
}

// withProfile writes the profile "direct", "role" over that, and "twice" over that.
func withProfile(t *testing.T, direct string, test func(*testing.T, login)) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(home, "config"))
	require.NoError(t, os.WriteFile(filepath.Join(home, "config"), fmt.Appendf(nil, `
[profile direct]
%s
[profile role]
role_arn = %[2]s
source_profile = direct
[profile twice]
role_arn = %[2]s
source_profile = role
[sso-session work]
sso_start_url = %[3]s
sso_region = us-east-1
`, direct, roleARN, offline.Nowhere), 0o600))
	synctest.Test(t, func(t *testing.T) {
		l := login{awssim.InMemory(), t}
		defer l.Close()
		l.Answer("AssumeRole", awssim.Keys("ASIAROLE"))
		l.Answer("GetCallerIdentity", awssim.Reply{Body: "<Account>222222222222</Account>"})
		test(t, l)
	})
}

// cacheToken leaves what `aws sso login` would.
func (l login) cacheToken(lasts time.Duration) (path string) {
	path, err := ssocreds.StandardCachedTokenFilepath("work")
	require.NoError(l.t, err)
	require.NoError(l.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(l.t, os.WriteFile(path, fmt.Appendf(nil,
		`{"accessToken": "hunter2", "expiresAt": %q, "refreshToken": "hunter2", "clientId": "c", "clientSecret": "hunter2"}`,
		time.Now().Add(lasts).UTC().Format(time.RFC3339)), 0o600))
	return path
}

// look logs in and makes one call.
func (l login) look(settings aws.Settings) await.Finding {
	settings.Region, settings.Transport = "us-east-1", l.Transport()
	session, err := aws.NewAccount(settings).Session(l.t.Context(), "")
	if err != nil {
		return await.Blocked.Says("%s", err)
	}
	if _, failure := session.Credentials(l.t.Context()); failure != nil {
		return failure.Finding
	}
	if _, err := sts.NewFromConfig(session.Config()).GetCallerIdentity(l.t.Context(), nil); err != nil {
		return aws.Classify(err, "sts:GetCallerIdentity").Finding
	}
	return await.Ready.Says("logged in")
}

func (l login) expect(settings aws.Settings, state await.State, want string) {
	l.t.Helper()
	start := time.Now()
	found := l.look(settings)
	text := found.Summary + "\n" + strings.Join(found.Details, "\n")
	assert.Equal(l.t, state, found.State, "%+v: %s", settings, text)
	assert.Contains(l.t, text, want, "%+v", settings)
	assert.NotContains(l.t, text, "hunter2")
	assert.NotContains(l.t, text, simhttp.BodyMark)
	assert.LessOrEqual(l.t, time.Since(start), 2*time.Second)
}

var everyDepth = []aws.Settings{{Profile: "direct"}, {Profile: "role"}, {Profile: "twice"}, {Profile: "direct", AssumeRoleARN: roleARN}}

func TestABrokenLoginStopsAtOnceUnderAnyRole(t *testing.T) {
	const ssoAdvice = "SSO session is missing or expired: run aws sso login"
	const web = "AssumeRoleWithWebIdentity"
	for name, c := range map[string]struct {
		profile   string
		token     time.Duration
		operation string
		reply     awssim.Reply
		want      string
	}{
		"no SSO token":            {profile: ssoLogin, want: ssoAdvice},
		"no legacy SSO token":     {profile: legacySSO, want: ssoAdvice},
		"a spent refresh token":   {ssoLogin, -time.Hour, ssoRefresh, awssim.Reply{Code: "InvalidGrantException"}, ssoAdvice},
		"a revoked SSO token":     {ssoLogin, time.Hour, ssoKeys, awssim.Reply{Status: 401, Code: "UnauthorizedException"}, ssoAdvice},
		"an SSO role not granted": {ssoLogin, time.Hour, ssoKeys, awssim.Reply{Status: 403, Code: "ForbiddenException"}, "no access to the profile's sso_role_name"},
		"a broken process":        {profile: "credential_process = echo hunter2", want: "credential_process gave no credentials"},
		"a silent process":        {profile: "credential_process = true", want: "credential_process gave no credentials"},
		"no keys in the variables": {
			profile: "role_arn = " + roleARN + "\ncredential_source = Environment", want: "no AWS credentials"},
		"no web identity token": {
			profile: "role_arn = " + roleARN + "\nweb_identity_token_file = /nonexistent", want: "web_identity_token_file"},
		"an invalid web identity": {webLogin, 0, web, awssim.Reply{Code: "InvalidIdentityToken"}, "refused the web identity token (InvalidIdentityToken)"},
		"a rejected claim":        {webLogin, 0, web, awssim.Reply{Status: 403, Code: "IDPRejectedClaim"}, "(IDPRejectedClaim)"},
		"an expired web identity": {webLogin, 0, web, awssim.Reply{Code: "ExpiredTokenException"}, "the web identity token has expired"},
	} {
		t.Run(name, func(t *testing.T) {
			withProfile(t, c.profile, func(_ *testing.T, l login) {
				if c.token != 0 {
					l.cacheToken(c.token)
				}
				l.Answer(c.operation, c.reply)
				for _, settings := range everyDepth {
					l.expect(settings, await.Blocked, c.want)
				}
			})
		})
	}
}

func TestAProfileThatCannotLogInIsNamed(t *testing.T) {
	for _, c := range []struct{ direct, profile, want string }{
		{"region = us-east-1", "role", `source_profile "direct" is missing, or has no login`},
		{"role_arn = " + roleARN + "\nsource_profile = typo", "direct", `source_profile "typo" is missing`},
		{"login_session = arn:aws:iam::111111111111:user/dev", "direct", "run aws login"},
		{keys + "role_arn = " + roleARN + "\nsource_profile = direct\nmfa_serial = 1", "direct", "MFA code"},
	} {
		withProfile(t, c.direct, func(_ *testing.T, l login) { l.expect(aws.Settings{Profile: c.profile}, await.Blocked, c.want) })
	}
}

func TestWhatSTSSaysOfARole(t *testing.T) {
	withProfile(t, keys, func(_ *testing.T, l login) {
		for _, c := range []struct {
			reply awssim.Reply
			state await.State
			want  string
		}{
			{awssim.Reply{Status: 403, Code: "ExpiredToken"}, await.Blocked, "have expired"},
			{awssim.Reply{Status: 403, Code: "RegionDisabledException"}, await.Blocked, "not activated in this region"},
			{awssim.Reply{Code: "ValidationError"}, await.Blocked, "ValidationError to sts:AssumeRole"},
			{awssim.Reply{Status: 403, Code: "AccessDenied"}, await.Denied, "AWS denied sts:AssumeRole"},
			{awssim.Reply{Code: "Throttling"}, await.Unreachable, "throttling"},
			{awssim.Reply{Status: 503, Code: "ServiceUnavailable"}, await.Unreachable, "ServiceUnavailable"},
			{awssim.Reply{}, await.Unreachable, "empty or unreadable"},
		} {
			l.Answer("AssumeRole", c.reply)
			for _, settings := range everyDepth[1:] {
				l.expect(settings, c.state, c.want)
			}
		}
	})
}

func TestAFaultOfSSOIsNoExpiredLogin(t *testing.T) {
	withProfile(t, ssoLogin, func(t *testing.T, l login) {
		granted := awssim.Reply{Body: fmt.Sprintf(`{"roleCredentials": {"accessKeyId": "ASIASSO", "secretAccessKey": "s", "sessionToken": "t", "expiration": %d}}`,
			time.Now().Add(time.Hour).UnixMilli())}
		refreshed := awssim.Reply{Body: `{"accessToken": "new", "expiresIn": 3600}`}
		tooMany := awssim.Reply{Status: http.StatusTooManyRequests, Code: "TooManyRequestsException"}
		unavailable := awssim.Reply{Status: http.StatusServiceUnavailable, Raw: true}

		for _, settings := range everyDepth {
			for _, fault := range []awssim.Reply{tooMany, unavailable} {
				l.cacheToken(-time.Hour)
				l.Answer(ssoRefresh, fault, refreshed)
				l.Answer(ssoKeys, fault, granted)
				l.expect(settings, await.Ready, "logged in")
			}
			for want, fault := range map[string]awssim.Reply{"throttling": tooMany, "503": unavailable, "empty or unreadable": {Body: "{}"}} {
				l.cacheToken(time.Hour)
				l.Answer(ssoKeys, fault)
				l.expect(settings, await.Unreachable, want)

				path := l.cacheToken(-time.Hour)
				l.Answer(ssoRefresh, fault)
				l.expect(settings, await.Unreachable, want)
				cached, err := os.ReadFile(path)
				require.NoError(t, err)
				assert.Contains(t, string(cached), `"refreshToken": "hunter2"`, "the user's login must survive")
			}
		}
	})
}

func TestAPassingFaultOfAnIdentityProviderIsRiddenOut(t *testing.T) {
	withProfile(t, webLogin, func(_ *testing.T, l login) {
		l.Answer("AssumeRoleWithWebIdentity", awssim.Reply{Code: "InvalidIdentityToken"}, awssim.Keys("ASIAWEB"))
		l.expect(aws.Settings{Profile: "direct"}, await.Ready, "logged in")
		l.Answer("AssumeRoleWithWebIdentity", awssim.Reply{Code: "IDPCommunicationError"})
		l.expect(aws.Settings{Profile: "direct"}, await.Unreachable, "IDPCommunicationError")
	})
}

func TestAnEndpointVariantBesideAnEndpointStopsAtOnce(t *testing.T) {
	for _, variant := range []string{"fips", "dualstack"} {
		withProfile(t, keys, func(t *testing.T, l login) {
			variable := "AWS_USE_" + strings.ToUpper(variant) + "_ENDPOINT"
			t.Setenv(variable, "true")
			for _, settings := range everyDepth {
				settings.Endpoint = l.URL
				l.expect(settings, await.Blocked, "and custom endpoint are not supported\nunset "+variable)
			}
			assert.Zero(t, l.Requests())
		})
	}
}

func TestTheEndpointGetsNoLoginToken(t *testing.T) {
	endpoint, err := awssim.Start()
	require.NoError(t, err)
	defer endpoint.Close()
	withProfile(t, ssoLogin, func(*testing.T, login) {})
	login{t: t}.cacheToken(time.Hour)

	session, err := aws.NewAccount(aws.Settings{Region: "us-east-1", Profile: "direct", Endpoint: endpoint.URL}).Session(t.Context(), "")
	require.NoError(t, err)
	_, failure := session.Credentials(t.Context())
	require.NotNil(t, failure)
	assert.Equal(t, await.Unreachable, failure.State)
	assert.Contains(t, failure.Details[0], "was sent to 127.0.0.1:1")
	assert.Zero(t, endpoint.Requests())
}
