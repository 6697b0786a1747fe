package resources

import (
	"fmt"
	"testing"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/connections"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs/inputstest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestCloudAuthIsRefusedInPreviewWhereCredentialsCouldStray(t *testing.T) {
	const (
		own, listed = "cloudAuth: GCP, url: 'https://run.googleapis.com/v2'", "cloudAuth: gcp, url: 'https://own.example.com'"
		accepted    = ""
	)
	caCert := fmt.Sprintf(", caCert: %q", servers.NewCA(t).CertPEM)
	clients := &connections.Clients{}
	require.NoError(t, clients.Configure(t.Context(), p.ConfigureRequest{Args: inputstest.Parse(t, "cloudAuthHosts: [own.example.com, '10.0.0.5:8443']")}))
	handler := lifecycle.Handlers([]*lifecycle.Resource{WaitForHTTP}, clients)[WaitForHTTP.Token()]

	for given, want := range map[string]string{
		"cloudAuth: google, url: 'https://run.googleapis.com'":                   "cloudAuth must be aws, gcp or azure",
		"cloudAuth: azure, url: 'https://run.googleapis.com'":                    "not one of azure's own APIs",
		"cloudAuth: gcp, url: 'https://run.googleapis.com.example.com'":          "list it in the provider's cloudAuthHosts",
		"cloudAuth: gcp, url: 'https://run.googleapis.com@own.example.com'":      "url cannot have a user or password",
		"cloudAuth: gcp, url: 'http://own.example.com'":                          "url must start with https://",
		"cloudAuth: gcp, url: 'https://example.com', connectTo: own.example.com": "url has the host example.com",

		own + ", connectTo: 10.0.0.5":                   "connectTo is not one of gcp's own APIs",
		listed + ", connectTo: example.com":             "connectTo is not one of gcp's own APIs",
		own + caCert:                                    "caCert would let another server pass for run.googleapis.com",
		own + ", serverName: example.com":               "serverName would let another server pass",
		listed + ", insecureSkipVerify: true":           "insecureSkipVerify cannot be used with cloudAuth",
		listed + ", viaService: 'proxy:443'":            "viaService cannot be used with cloudAuth",
		listed + ", followRedirects: true":              "followRedirects cannot be used with cloudAuth",
		own + ", headers: {' hOsT ': shop.appspot.com}": "headers cannot have a Host",
		own + ", headers: {authorization: x}":           "headers cannot have an Authorization",
		"cloudAuth: aws, url: '?', viaService: 'a:1'":   "viaService cannot be used with cloudAuth",

		own + ", followRedirects: false, insecureSkipVerify: false":        accepted,
		own + ", connectTo: restricted.googleapis.com":                     accepted,
		own + ", connectTo: '10.0.0.5:8443'" + caCert:                      accepted,
		own + ", connectTo: '?', headers: '?'" + caCert:                    accepted,
		listed + ", serverName: other.example.com" + caCert:                accepted,
		"cloudAuth: gcp, url: '?'":                                         accepted,
		"cloudAuth: '?', url: 'http://example.com', followRedirects: true": accepted,
	} {
		response, err := handler.Check(t.Context(), p.CheckRequest{Inputs: inputstest.Parse(t, given)})
		require.NoError(t, err)
		if want == accepted {
			assert.Empty(t, reasonsOf(response), given)
		} else {
			assert.Contains(t, reasonsOf(response), want, given)
		}
	}
	assert.Contains(t, cloudRefusals(t, nil, "{cloudAuthHosts: ['*']}"), "cloudAuthHosts entry 1 must be a host")
}
