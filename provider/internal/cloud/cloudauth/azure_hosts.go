package cloudauth

import (
	"net/http"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
)

const storageAudience = "https://storage.azure.com"

// azureService is what a token is for, and who grants it.
type azureService struct {
	audience, authority string
}

// azureClouds has the domains of the services that Microsoft alone runs. Web apps, API Management,
// Relay and the like are not among them, since they hand each request to a customer's code.
var azureClouds = []struct {
	of *cloud.Configuration
	// Each of these is the audience for the hosts under it.
	services []string
	storage  string
}{
	{&cloud.AzurePublic, []string{"management.azure.com", "vault.azure.net", "managedhsm.azure.net", "graph.microsoft.com"}, "core.windows.net"},
	{&cloud.AzureGovernment, []string{"management.usgovcloudapi.net", "vault.usgovcloudapi.net", "graph.microsoft.us"}, "core.usgovcloudapi.net"},
	{&cloud.AzureChina, []string{"management.chinacloudapi.cn", "vault.azure.cn", "microsoftgraph.chinacloudapi.cn"}, "core.chinacloudapi.cn"},
}

// azureServiceAt gives a host that it does not know a token for that host alone. One for Resource
// Manager would let it do all that the user can.
func azureServiceAt(host string) (service azureService, known bool) {
	for _, c := range azureClouds {
		if at := slices.IndexFunc(c.services, func(domain string) bool { return host == domain || isUnder(host, domain) }); at >= 0 {
			return azureService{"https://" + c.services[at], c.of.ActiveDirectoryAuthorityHost}, true
		}
		for kind := range strings.FieldsSeq("blob dfs file queue table") {
			if isUnder(host, kind+"."+c.storage) {
				return azureService{storageAudience, c.of.ActiveDirectoryAuthorityHost}, true
			}
		}
	}
	return azureService{"https://" + host, cloud.AzurePublic.ActiveDirectoryAuthorityHost}, false
}

// headers are those without which the service takes no token.
func (s azureService) headers() http.Header {
	if s.audience == storageAudience {
		return http.Header{"X-Ms-Version": {"2023-11-03"}}
	}
	return http.Header{}
}
