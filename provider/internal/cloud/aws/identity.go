package aws

import (
	"context"
	"sync/atomic"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

// roleSessionName is what CloudTrail shows for the calls of an assumed role.
const roleSessionName = "pulumi-wait"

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
		id.signing = sdk.NewCredentialsCache(assumeRole(loaded, id.roleARN, settings.AssumeRoleExternalID))
	}
	return id
}

func assumeRole(config sdk.Config, roleARN, externalID string) sdk.CredentialsProvider {
	return stscreds.NewAssumeRoleProvider(sts.NewFromConfig(config), roleARN, func(o *stscreds.AssumeRoleOptions) {
		o.RoleSessionName = roleSessionName
		if externalID != "" {
			o.ExternalID = &externalID
		}
	})
}

func (id *identity) retrieve(ctx context.Context) (sdk.Credentials, *Failure) {
	source, err := id.chain.Retrieve(ctx)
	if err != nil {
		return sdk.Credentials{}, id.chainFailure(err)
	}
	id.chainWorked.Store(true)
	keys, err := id.signing.Retrieve(ctx)
	if err != nil {
		failure := stsFailure(err, "AssumeRole", !source.CanExpire)
		if failure.Cause != ExpiredKeys && failure.Cause != Misconfigured {
			failure.Details = append(failure.Details, "the role is "+id.roleARN+"; its trust policy must admit the caller, with awsAssumeRoleExternalId if it asks for one")
		}
		return sdk.Credentials{}, failure
	}
	return keys, nil
}
