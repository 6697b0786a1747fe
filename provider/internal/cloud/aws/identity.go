package aws

import (
	"context"
	"errors"
	"sync/atomic"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// identity is where the keys for a region's requests come from.
type identity struct {
	// chain is what the SDK found, and signing is that or the role assumed with it.
	chain, signing sdk.CredentialsProvider
	roleARN        string
	chainWorked    atomic.Bool
}

func newIdentity(loaded sdk.Config, settings Settings) *identity {
	id := &identity{chain: loaded.Credentials, signing: loaded.Credentials, roleARN: settings.AssumeRoleARN}
	if id.roleARN != "" {
		client := sts.NewFromConfig(loaded)
		id.signing = sdk.NewCredentialsCache(stscreds.NewAssumeRoleProvider(client, id.roleARN, func(o *stscreds.AssumeRoleOptions) {
			o.RoleSessionName = "pulumi-wait"
			if settings.AssumeRoleExternalID != "" {
				o.ExternalID = &settings.AssumeRoleExternalID
			}
		}))
	}
	return id
}

// retrieve never quotes the SDK's errors: one of them holds the output of a credential_process.
func (id *identity) retrieve(ctx context.Context) (sdk.Credentials, *Failure) {
	if _, err := id.chain.Retrieve(ctx); err != nil {
		return sdk.Credentials{}, id.chainFailure(err)
	}
	id.chainWorked.Store(true)
	keys, err := id.signing.Retrieve(ctx)
	if err != nil {
		found := Classify(err, "sts:AssumeRole")
		found.Details = append(found.Details, "the role is "+id.roleARN+"; its trust policy must admit the caller, with awsAssumeRoleExternalId if it asks for one")
		return sdk.Credentials{}, found
	}
	return keys, nil
}

func (id *identity) chainFailure(err error) *Failure {
	comesFrom := func(provider sdk.CredentialsProvider) bool { return sdk.IsCredentialsProvider(id.chain, provider) }
	call := lastCall(err)
	_, onNetwork := apihttp.NetworkCause(err)
	switch {
	// The instance metadata service is the SDK's last resort, so it is what fails when nothing is set.
	case call != nil && call.ServiceID == imds.ServiceID && !id.chainWorked.Load():
		return &Failure{Finding: await.Blocked.Says("no AWS credentials: set the provider's awsProfile, or awsAccessKey and awsSecretKey, or the AWS environment variables")}
	case comesFrom((*processcreds.Provider)(nil)):
		return &Failure{Finding: await.Blocked.Says("the AWS profile's credential_process gave no credentials: run it by hand to see why")}
	case call != nil && call.ServiceID == sts.ServiceID:
		return Classify(err, "sts:"+call.OperationName)
	case comesFrom((*ssocreds.Provider)(nil)) && !onNetwork:
		return &Failure{Finding: await.Blocked.Says("the AWS profile's SSO session is missing or expired: run aws sso login")}
	case call != nil:
		return Classify(err, "the AWS credential source")
	default:
		return &Failure{Finding: await.Blocked.Says("cannot read the AWS credentials that the profile or environment names")}
	}
}

// lastCall returns the innermost API call behind an error, since a role's source has calls of its own.
func lastCall(err error) (last *smithy.OperationError) {
	for {
		call, ok := errors.AsType[*smithy.OperationError](err)
		if !ok {
			return last
		}
		last, err = call, call.Err
	}
}
