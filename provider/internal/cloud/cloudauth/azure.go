package cloudauth

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/userfile"
)

const azureCloud = "Azure"

// The variables that prove a service principal's identity to Pulumi's Azure providers.
const (
	armCertificate = "ARM_CLIENT_CERTIFICATE_PATH"
	armSecret      = "ARM_CLIENT_SECRET"
	armToken       = "ARM_OIDC_TOKEN"
	armTokenFile   = "ARM_OIDC_TOKEN_FILE_PATH"
)

func (l *Logins) azureTokens(service azureService) *tokenCache {
	return l.cache(service.authority+service.audience, azureCloud, service.logIn)
}

func (s azureService) logIn(ctx context.Context, via *exchange) (token, *await.Finding) {
	authority := cmp.Or(variable("AZURE_AUTHORITY_HOST"), s.authority)
	if !strings.HasPrefix(authority, "https://") {
		return token{}, new(await.Blocked.Says("AZURE_AUTHORITY_HOST must be a URL such as %s", s.authority))
	}
	credential, source, failure := findAzureCredential(azcore.ClientOptions{
		Cloud:     cloud.Configuration{ActiveDirectoryAuthorityHost: authority},
		Transport: via.client(),
		// The loop tries again, and meanwhile shows why.
		Retry: policy.RetryOptions{MaxRetries: -1},
	})
	if failure != nil {
		return token{}, failure
	}
	granted, err := credential.GetToken(ctx, policy.TokenRequestOptions{Scopes: []string{s.audience + "/.default"}})
	if _, tried := errors.AsType[*azidentity.AuthenticationFailedError](err); tried {
		return token{}, via.failure(source)
	}
	if err != nil {
		return token{}, new(await.Blocked.Says("no Azure credentials for %s: set ARM_CLIENT_ID and ARM_TENANT_ID with %s or %s, or run az login",
			s.audience, armSecret, armToken))
	}
	return token{value: granted.Token, expiry: granted.ExpiresOn}, nil
}

// findAzureCredential turns instance discovery off throughout. That would only ask Microsoft's
// public login whether it knows the AZURE_AUTHORITY_HOST that the user chose.
func findAzureCredential(options azcore.ClientOptions) (credential azcore.TokenCredential, source string, failure *await.Finding) {
	tenant, client := variable("ARM_TENANT_ID"), variable("ARM_CLIENT_ID")
	proofs := slices.DeleteFunc([]string{armCertificate, armSecret, armToken, armTokenFile}, func(name string) bool { return variable(name) == "" })
	var err error
	switch managed, _ := strconv.ParseBool(variable("ARM_USE_MSI")); {
	case len(proofs) > 0 && (tenant == "" || client == ""):
		return nil, "", new(await.Blocked.Says("the Azure credentials are incomplete: %s needs ARM_CLIENT_ID and ARM_TENANT_ID", proofs[0]))
	case len(proofs) > 0:
		source = "ARM_TENANT_ID, ARM_CLIENT_ID and " + proofs[0]
		credential, err = servicePrincipal(tenant, client, proofs[0], options)
	case managed:
		identity := &azidentity.ManagedIdentityCredentialOptions{ClientOptions: options}
		if source = "the managed identity that ARM_USE_MSI asks for"; client != "" {
			identity.ID = azidentity.ClientID(client)
		}
		credential, err = azidentity.NewManagedIdentityCredential(identity)
	default:
		source = "the AZURE_ variables, a managed identity or az login"
		credential, err = azidentity.NewDefaultAzureCredential(
			&azidentity.DefaultAzureCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true, TenantID: tenant})
	}
	if err != nil {
		failure = unusable(azureCloud, source)
	}
	return credential, source, failure
}

func servicePrincipal(tenant, client, proof string, options azcore.ClientOptions) (azcore.TokenCredential, error) {
	value := variable(proof)
	switch proof {
	case armSecret:
		return azidentity.NewClientSecretCredential(tenant, client, value,
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
	case armCertificate:
		content, readErr := os.ReadFile(userfile.ExpandHome(value))
		chain, key, err := azidentity.ParseCertificates(content, []byte(os.Getenv("ARM_CLIENT_CERTIFICATE_PASSWORD")))
		if err = errors.Join(readErr, err); err != nil {
			return nil, err
		}
		return azidentity.NewClientCertificateCredential(tenant, client, chain, key,
			&azidentity.ClientCertificateCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
	case armTokenFile:
		content, err := os.ReadFile(userfile.ExpandHome(value))
		if err != nil {
			return nil, err
		}
		value = strings.TrimSpace(userfile.Text(content))
	}
	return azidentity.NewClientAssertionCredential(tenant, client, func(context.Context) (string, error) { return value, nil },
		&azidentity.ClientAssertionCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
}
