package aws

import (
	"errors"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sso"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const noCredentials = "no AWS credentials: set the provider's awsProfile, or awsAccessKey and awsSecretKey, or the AWS environment variables"

// chainFailure finds the link of the chain that broke: a profile's role may rest on another
// profile, and that on a login. The SDK's errors are never quoted, since one of them holds the
// output of a credential_process.
func (id *identity) chainFailure(err error) *Failure {
	if _, cancelled := errors.AsType[*sdk.RequestCanceledError](err); cancelled {
		return &Failure{Finding: await.Unreachable.Says("the AWS login did not answer in time")}
	}
	call := lastCall(err)
	if call == nil {
		return id.sourceFailure(err)
	}
	failure := Classify(call, "the AWS credential source")
	switch {
	// The instance metadata service is the SDK's last resort, so it is what fails when nothing is set.
	case call.ServiceID == imds.ServiceID && !id.chainWorked.Load() && failure.Summary != Throttled:
		return misconfigured(noCredentials)
	case failure.Cause == Misconfigured:
		return failure
	case !wasSent(call):
		return id.sourceFailure(err)
	case call.ServiceID == sts.ServiceID:
		return stsFailure(call, call.OperationName, true)
	case !isSignIn(call.ServiceID):
		return failure
	case failure.Cause == NoAnswer:
		return Classify(call, "AWS's sign-in service")
	case call.ServiceID == sso.ServiceID && failure.Cause == Forbidden:
		return misconfigured("AWS SSO gives this user no access to the profile's sso_role_name in its sso_account_id")
	default:
		return id.sourceFailure(err)
	}
}

// sourceFailure blames the start of the chain, for what failed before any role could be assumed.
func (id *identity) sourceFailure(err error) *Failure {
	var sources []sdk.CredentialSource
	if chain, ok := id.chain.(sdk.CredentialProviderSource); ok {
		sources = chain.ProviderSources()
	}
	has := func(source sdk.CredentialSource) bool { return slices.Contains(sources, source) }
	profile := "the AWS profile"
	if has(sdk.CredentialSourceProfileSourceProfile) {
		profile = "the AWS source_profile"
	}
	_, noKeys := errors.AsType[*credentials.StaticCredentialsEmptyError](err)
	switch {
	case has(sdk.CredentialSourceProcess):
		return misconfigured("%s's credential_process gave no credentials: run it by hand to see why", profile)
	case has(sdk.CredentialSourceSSO), has(sdk.CredentialSourceSSOLegacy):
		return misconfigured("%s's SSO session is missing or expired: run aws sso login", profile)
	case has(sdk.CredentialSourceLogin):
		return misconfigured("%s's login session is missing or expired: run aws login", profile)
	case has(sdk.CredentialSourceProfileSTSWebIDToken), has(sdk.CredentialSourceEnvVarsSTSWebIDToken):
		return misconfigured("cannot read the AWS credentials that AWS_WEB_IDENTITY_TOKEN_FILE or %s's web_identity_token_file names", profile)
	case noKeys:
		return misconfigured(noCredentials)
	default:
		return misconfigured("cannot read the AWS credentials that the profile or environment names")
	}
}

// stsFailure is for a role that could not be assumed. A denial may heal as a trust policy spreads,
// but nothing that STS says of the request itself will.
func stsFailure(err error, operation string, fixedKeys bool) *Failure {
	action := "sts:" + operation
	failure := Classify(err, action)
	switch code := ErrorCode(err); {
	case code == "InvalidIdentityToken", code == "IDPRejectedClaim":
		return misconfigured("AWS refused the web identity token (%s) for %s: check its audience, and that IAM has an OIDC provider for its issuer", code, action)
	case code == "RegionDisabledException":
		return misconfigured("STS is not activated in this region (%s)", code)
	case failure.Cause == ExpiredKeys && operation == "AssumeRoleWithWebIdentity":
		return misconfigured("the web identity token has expired (%s) for %s", code, action)
	case failure.Cause == ExpiredKeys && fixedKeys:
		failure.State = await.Blocked
		failure.Details = append(failure.Details, "they are the ones that "+action+" was signed with; log in again")
	case failure.Cause == Rejected:
		return misconfigured("AWS answered %s to %s: check the role's ARN and settings", code, action)
	}
	return failure
}

func misconfigured(format string, args ...any) *Failure {
	return &Failure{Cause: Misconfigured, Finding: await.Blocked.Says(format, args...)}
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
