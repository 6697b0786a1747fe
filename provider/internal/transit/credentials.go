package transit

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloudhttp"
)

// identity is where the keys for a region's requests come from.
type identity struct {
	// chain is what the SDK found, and signing is that or the role assumed with it.
	chain, signing aws.CredentialsProvider
	roleARN        string
	chainWorked    atomic.Bool
}

func newIdentity(loaded aws.Config, settings Settings) *identity {
	id := &identity{chain: loaded.Credentials, signing: loaded.Credentials, roleARN: settings.AssumeRoleARN}
	if id.roleARN != "" {
		client := sts.NewFromConfig(loaded, settings.pinSTS)
		id.signing = aws.NewCredentialsCache(stscreds.NewAssumeRoleProvider(client, id.roleARN, func(o *stscreds.AssumeRoleOptions) {
			o.RoleSessionName = "pulumi-wait"
			if settings.AssumeRoleExternalID != "" {
				o.ExternalID = &settings.AssumeRoleExternalID
			}
		}))
	}
	return id
}

// check fetches the keys ahead of a request, so that their absence is not mistaken for an outage.
// The SDK's errors are never quoted: one of them holds the output of a credential_process.
func (id *identity) check(ctx context.Context) *trouble {
	if _, err := id.chain.Retrieve(ctx); err != nil {
		return id.chainTrouble(err)
	}
	id.chainWorked.Store(true)
	if _, err := id.signing.Retrieve(ctx); err != nil {
		found := classify(err, "sts:AssumeRole")
		found.Details = append(found.Details, "the role is "+id.roleARN+"; its trust policy must admit the caller, with awsAssumeRoleExternalId if it asks for one")
		return found
	}
	return nil
}

func (id *identity) chainTrouble(err error) *trouble {
	comesFrom := func(provider aws.CredentialsProvider) bool { return aws.IsCredentialsProvider(id.chain, provider) }
	call, wasCalled := errors.AsType[*smithy.OperationError](err)
	_, onNetwork := cloudhttp.NetworkCause(err)
	switch {
	// The instance metadata service is the SDK's last resort, so it is what fails when nothing is set.
	case comesFrom((*ec2rolecreds.Provider)(nil)) && !id.chainWorked.Load():
		return &trouble{Finding: await.Blocked.Says("no AWS credentials: set the provider's awsProfile, or awsAccessKey and awsSecretKey, or the AWS environment variables")}
	case comesFrom((*processcreds.Provider)(nil)):
		return &trouble{Finding: await.Blocked.Says("the AWS profile's credential_process gave no credentials: run it by hand to see why")}
	case wasCalled && call.ServiceID == sts.ServiceID:
		return classify(err, "sts:"+call.OperationName)
	case comesFrom((*ssocreds.Provider)(nil)) && !onNetwork:
		return &trouble{Finding: await.Blocked.Says("the AWS profile's SSO session is missing or expired: run aws sso login")}
	case wasCalled:
		return classify(err, "the AWS credential source")
	default:
		return &trouble{Finding: await.Blocked.Says("cannot read the AWS credentials that the profile or environment names")}
	}
}

// pinSTS makes awsEndpoint beat AWS_ENDPOINT_URL_STS, which the SDK would prefer.
func (s Settings) pinSTS(o *sts.Options) {
	if s.Endpoint != "" {
		o.BaseEndpoint = &s.Endpoint
	}
}

// pinProfileRole does the same for the client that the SDK builds for a profile's role_arn.
func (s Settings) pinProfileRole(o *stscreds.AssumeRoleOptions) {
	if client, ok := o.Client.(*sts.Client); ok {
		o.Client = sts.New(client.Options(), s.pinSTS)
	}
}
