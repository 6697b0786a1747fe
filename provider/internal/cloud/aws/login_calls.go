package aws

import (
	"context"
	"errors"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/sso"
	"github.com/aws/aws-sdk-go-v2/service/ssooidc"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// loginRetryer keeps the SDK's retries for the calls of a login, which knows of faults that look
// final and are not, such as STS failing to fetch an issuer's keys. Its pauses are cut short, so that
// a login that is really broken still stops a wait at once.
func loginRetryer() sdk.Retryer {
	return retry.NewStandard(func(o *retry.StandardOptions) {
		o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 250 * time.Millisecond, nil })
		o.RateLimiter = ratelimit.None
		o.Retryables = append([]retry.IsErrorRetryable{retry.IsErrorRetryableFunc(notForItsSource)}, o.Retryables...)
	})
}

// notForItsSource keeps each role in a chain from multiplying the attempts of the call below it.
func notForItsSource(err error) sdk.Ternary {
	if lastCall(err) != nil {
		return sdk.FalseTernary
	}
	return sdk.UnknownTernary
}

// requireKeys makes an outage of a login's 200 that holds no keys. Given one, the SDK's SSO provider
// panics on a goroutine of its own, and its token provider overwrites the user's cached token.
func requireKeys(stack *middleware.Stack) error {
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("RequireKeys",
		func(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
			out, metadata, err := next.HandleDeserialize(ctx, in)
			if response, ok := out.RawResponse.(*smithyhttp.Response); ok && err == nil && lacksKeys(out.Result) {
				err = &smithyhttp.ResponseError{Response: response, Err: errors.New("the answer holds no keys")}
			}
			return out, metadata, err
		}), middleware.Before)
}

func lacksKeys(result any) bool {
	switch result := result.(type) {
	case *sso.GetRoleCredentialsOutput:
		return result.RoleCredentials == nil
	case *ssooidc.CreateTokenOutput:
		return result.AccessToken == nil
	case *sts.AssumeRoleOutput:
		return result.Credentials == nil
	case *sts.AssumeRoleWithWebIdentityOutput:
		return result.Credentials == nil
	default:
		return false
	}
}
