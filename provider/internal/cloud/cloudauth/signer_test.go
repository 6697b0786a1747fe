package cloudauth

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/authsim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestMain(m *testing.M) {
	offline.Apply()
	m.Run()
}

type variables = map[string]string

// loginsWith gives the test an empty home. Every request of a login reaches the simulator.
func loginsWith(t *testing.T, sim *authsim.Sim, set variables) *Logins {
	t.Setenv("HOME", t.TempDir())
	for name, value := range set {
		t.Setenv(name, value)
	}
	return &Logins{Hosts: Hosts{{name: "own.example.com"}}, Transport: sim.Transport(), AWS: aws.NewAccount(aws.Settings{})}
}

// sign returns the request, which is not sent, or why it has no credentials.
func sign(t *testing.T, logins *Logins, cloud Cloud, address string) (*http.Request, *await.Finding) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+address, nil)
	require.NoError(t, err)
	signer, refusal := logins.Signer(cloud, Destination{URL: request.URL})
	require.Nil(t, refusal)
	return request, signer.Sign(t.Context(), request, "")
}

// granted returns the scope and the caller of the token that a request got, and its quota project.
func granted(t *testing.T, logins *Logins, cloud Cloud, host string) string {
	request, failure := sign(t, logins, cloud, host)
	require.Nil(t, failure)
	return strings.TrimSpace(strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer "+authsim.TokenMark) + " " + request.Header.Get("X-Goog-User-Project"))
}

func servicePrincipalWith(proof, value string) variables {
	return variables{"ARM_TENANT_ID": authsim.Tenant, "ARM_CLIENT_ID": "robot", proof: value}
}

// metadataServer plays the identity of a machine on either cloud.
func metadataServer(t *testing.T, status int) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, `{"access_token": "%smachine", "token_type": "Bearer", "expires_in": 3600}`, authsim.TokenMark)
	}))
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://")
}

func TestGoogleCredentialsComeFromWherePulumiUsersPutThem(t *testing.T) {
	sim := authsim.Start(t, "iamcredentials.googleapis.com")
	key, user, home := sim.ServiceAccountKey(), sim.UserLogin(authsim.Secret), t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(home, ".config", "gcloud"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(home, ".config", "gcloud", "application_default_credentials.json"), []byte(user), 0o600))
	const robot = "cloud-platform/robot"
	for name, c := range map[string]struct {
		set  variables
		want string
	}{
		"a token first":          {variables{"GOOGLE_OAUTH_ACCESS_TOKEN": authsim.TokenMark + "given\n", "GOOGLE_CREDENTIALS": key}, "given"},
		"a key":                  {variables{"GOOGLE_CREDENTIALS": "\n" + key, "GOOGLE_APPLICATION_CREDENTIALS": servers.File(t, user)}, robot},
		"a file from Windows":    {variables{"GOOGLE_CREDENTIALS": servers.File(t, "\ufeff"+strings.ReplaceAll(key, "\n", "\r\n"))}, robot},
		"the library's variable": {variables{"GOOGLE_APPLICATION_CREDENTIALS": servers.File(t, key)}, robot},
		"gcloud's login":         {variables{"HOME": home, "GOOGLE_BILLING_PROJECT": "unused"}, "cloud-platform/user billing"},
		"a billing project":      {variables{"GOOGLE_CREDENTIALS": user, "USER_PROJECT_OVERRIDE": "true", "GOOGLE_BILLING_PROJECT": "shop"}, "cloud-platform/user shop"},
		"impersonation":          {variables{"GOOGLE_CREDENTIALS": user, "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT": authsim.Deployer}, "cloud-platform/deployer"},
		"the machine's own":      {variables{"GCE_METADATA_HOST": metadataServer(t, http.StatusOK)}, "machine"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, granted(t, loginsWith(t, sim, c.set), GCP, "run.googleapis.com"))
		})
	}
}

func TestAzureCredentialsComeFromWherePulumiUsersPutThem(t *testing.T) {
	sim := authsim.Start(t)
	for name, set := range map[string]variables{
		"a secret":      servicePrincipalWith(armSecret, authsim.Secret+"\n"),
		"a token":       servicePrincipalWith(armToken, authsim.Secret),
		"a token file":  servicePrincipalWith(armTokenFile, servers.File(t, authsim.Secret+"\r\n")),
		"a certificate": servicePrincipalWith(armCertificate, servers.File(t, authsim.ClientCertificate())),
		"the library's": {"AZURE_TENANT_ID": authsim.Tenant, "AZURE_CLIENT_ID": "robot", "AZURE_CLIENT_SECRET": authsim.Secret},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "https://vault.azure.net/.default/robot", granted(t, loginsWith(t, sim, set), Azure, "shop.vault.azure.net"))
		})
	}
	logins := loginsWith(t, sim, variables{"ARM_USE_MSI": "true", "IDENTITY_ENDPOINT": "http://" + metadataServer(t, http.StatusOK)})
	logins.Transport = nil
	assert.Equal(t, "machine", granted(t, logins, Azure, "management.azure.com"))
}

func TestAzureFallsBackOnTheLoginOfAz(t *testing.T) {
	programs := t.TempDir()
	for script, want := range map[string]string{
		`echo '{"accessToken": "of-az", "expires_on": 4102444800}'`: "Bearer of-az",
		`echo "Please run 'az login'" >&2; exit 1`:                  "or run az login",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(programs, "az"), []byte("#!/bin/sh\n"+script), 0o700))
		logins := loginsWith(t, authsim.Start(t), variables{"PATH": programs, "AZURE_TOKEN_CREDENTIALS": "AzureCLICredential"})
		request, failure := sign(t, logins, Azure, "management.azure.com")
		assert.Contains(t, fmt.Sprint(request.Header, failure), want)
	}
}

func TestEachAzureHostGetsATokenForItsServiceAlone(t *testing.T) {
	sim := authsim.Start(t)
	logins := loginsWith(t, sim, servicePrincipalWith(armSecret, authsim.Secret))
	for host, audience := range map[string]string{
		"management.azure.com": "management.azure.com", "graph.microsoft.com": "graph.microsoft.com", "own.example.com": "own.example.com",
		"a.blob.core.windows.net": "storage.azure.com", "a.queue.core.windows.net": "storage.azure.com", "a.vault.azure.cn": "vault.azure.cn",
	} {
		assert.Equal(t, "https://"+audience+"/.default/robot", granted(t, logins, Azure, host))
		request, _ := sign(t, logins, Azure, host)
		assert.Equal(t, audience == "storage.azure.com", request.Header.Get("X-Ms-Version") != "", host)
	}
	assert.Equal(t, 5, sim.Logins(), "one for each audience")
	government, _ := azureServiceAt("a.vault.usgovcloudapi.net")
	assert.Equal(t, "https://login.microsoftonline.us/", government.authority)
}

func TestAnS3KeyIsEscapedAsTheSDKWould(t *testing.T) {
	logins := loginsWith(t, authsim.Start(t), variables{"AWS_ACCESS_KEY_ID": authsim.AccessKey, "AWS_SECRET_ACCESS_KEY": authsim.SecretKey})
	request, failure := sign(t, logins, AWS, "shop.s3.eu-west-1.amazonaws.com/year=2026/a+b%20c.txt")
	require.Nil(t, failure)
	assert.Equal(t, "/year%3D2026/a%2Bb%20c.txt", request.URL.RequestURI())
	assert.Contains(t, request.Header.Get("Authorization"), "/eu-west-1/s3/aws4_request")
}

func TestBadCredentialsStopAtOnceAndNameTheSetting(t *testing.T) {
	const wrong = "hunter2-hunter2"
	sim := authsim.Start(t, "iamcredentials.googleapis.com")
	for _, c := range []struct {
		cloud Cloud
		set   variables
		want  string
	}{
		{GCP, variables{"GCE_METADATA_HOST": metadataServer(t, http.StatusNotFound)}, "no Google Cloud credentials: set GOOGLE_CREDENTIALS"},
		{GCP, variables{"GOOGLE_CREDENTIALS": wrong}, "from GOOGLE_CREDENTIALS are unreadable"},
		{GCP, variables{"GOOGLE_CREDENTIALS": `{"installed": {"client_secret": "` + wrong + `"}}`}, "from GOOGLE_CREDENTIALS are unreadable"},
		{GCP, variables{"GOOGLE_CREDENTIALS": `{"type": "service_account", "private_key": "` + wrong + `"}`}, "from GOOGLE_CREDENTIALS are unreadable"},
		{GCP, variables{"GOOGLE_CREDENTIALS": sim.UserLogin(wrong)}, "Google Cloud refused the login (invalid_grant)"},
		{GCP, variables{"GOOGLE_OAUTH_ACCESS_TOKEN": wrong + "\n" + wrong}, "holds a line break"},
		{GCP, variables{"GOOGLE_OAUTH_ACCESS_TOKEN": wrong, "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT": "other"}, "from GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"},
		{Azure, nil, "no Azure credentials for https://own.example.com: set ARM_CLIENT_ID"},
		{Azure, variables{armSecret: wrong}, "ARM_CLIENT_SECRET needs ARM_CLIENT_ID and ARM_TENANT_ID"},
		{Azure, variables{"AZURE_AUTHORITY_HOST": offline.Nowhere}, "AZURE_AUTHORITY_HOST must be"},
		{Azure, servicePrincipalWith(armSecret, wrong), "Azure refused the login (invalid_client, AADSTS7000215)"},
		{Azure, servicePrincipalWith(armCertificate, wrong), "ARM_CLIENT_CERTIFICATE_PATH are unreadable"},
		{AWS, variables{"AWS_REGION": "eu-west-1"}, "no AWS credentials"},
		{AWS, nil, "no AWS region"},
	} {
		t.Run(c.want, func(t *testing.T) {
			request, failure := sign(t, loginsWith(t, sim, c.set), c.cloud, "own.example.com")
			require.NotNil(t, failure)
			assert.Equal(t, await.Blocked, failure.State)
			assert.Contains(t, fmt.Sprint(*failure), c.want)
			assert.NotContains(t, fmt.Sprint(*failure), "hunter2")
			assert.Empty(t, request.Header)
		})
	}
}

func TestALoginsOutageIsRiddenOut(t *testing.T) {
	sim := authsim.Start(t)
	set := servicePrincipalWith(armSecret, authsim.Secret)
	set["GOOGLE_CREDENTIALS"] = sim.ServiceAccountKey()
	for _, cloud := range []Cloud{GCP, Azure} {
		logins := loginsWith(t, sim, set)
		for _, status := range []int{http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusOK} {
			sim.SetLoginOutage(status)
			_, failure := sign(t, logins, cloud, "own.example.com")
			require.NotNil(t, failure)
			assert.Equal(t, await.Unreachable, failure.State, failure.Summary)
		}
		sim.SetLoginOutage(0)
		assert.NotEmpty(t, granted(t, logins, cloud, "own.example.com"))
	}
	logins := loginsWith(t, sim, nil)
	logins.Transport = nil
	_, failure := sign(t, logins, Azure, "own.example.com")
	assert.Equal(t, "cannot reach Azure's login: connection refused", failure.Summary)
}

func TestWaitsShareASlowLoginUntilItsTokenRunsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		count := 0
		cache := &tokenCache{logIn: func(context.Context, *exchange) (token, *await.Finding) {
			time.Sleep(7 * time.Second)
			count++
			return token{value: fmt.Sprint(count), expiry: time.Now().Add(time.Hour)}, nil
		}}
		look := func() string {
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
			defer cancel()
			got, _ := cache.get(ctx)
			return got.value
		}
		var waits sync.WaitGroup
		for range 64 {
			waits.Go(func() { assert.Equal(t, []string{"", "1"}, []string{look(), look()}) })
		}
		waits.Wait()
		time.Sleep(59 * time.Minute)
		assert.Empty(t, look())
		time.Sleep(2 * time.Hour)
		assert.Equal(t, []string{"", "3", "3"}, []string{look(), look(), look()}, "the second token ran out unused")
	})
}
