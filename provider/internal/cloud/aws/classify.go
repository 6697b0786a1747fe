package aws

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Throttled is the summary of a look that AWS throttled.
const Throttled = "AWS is throttling requests"

// Failure is why a call gave no answer.
type Failure struct {
	await.Finding
	// Rest is how long AWS asked its callers to stay away.
	Rest time.Duration
}

// Classify goes by the error's code before its status, which AWS does not document. It never uses
// the message, which can echo keys.
func Classify(err error, action string) *Failure {
	status, rest := 0, time.Duration(0)
	if refusal, ok := errors.AsType[*smithyhttp.ResponseError](err); ok && refusal.Response != nil && refusal.Response.Response != nil {
		status, rest = refusal.HTTPStatusCode(), apihttp.RetryAfter(refusal.Response.Header)
	}
	code := ErrorCode(err)
	_, isThrottle := retry.DefaultThrottleErrorCodes[code]
	cause, onNetwork := apihttp.NetworkCause(err)

	var found await.Finding
	switch {
	case isThrottle || status == http.StatusTooManyRequests:
		found = await.Unreachable.Says(Throttled)
	case code == "RequestExpired" || strings.HasPrefix(code, "ExpiredToken"):
		found = await.Denied.Says("the AWS credentials have expired, or the clock is wrong (%s)", code)
	case refusesKeys(code) || status == http.StatusUnauthorized:
		found = await.Denied.Says("AWS refused the credentials (%s) for %s", orStatus(code, status), action)
	case code == "UnauthorizedOperation" || strings.HasPrefix(code, "AccessDenied") || status == http.StatusForbidden:
		found = await.Denied.Says("AWS denied %s (%s)", action, orStatus(code, status))
	case status >= http.StatusMultipleChoices:
		found = await.Unreachable.Says("AWS answered %s to %s", orStatus(code, status), action)
	case onNetwork:
		found = await.Unreachable.Says("cannot reach AWS: %s", cause)
	default:
		found = await.Unreachable.Says("AWS's answer is empty or unreadable")
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		if address, isURL := apihttp.ParseBaseURL(request.URL); isURL {
			found.Details = []string{action + " was sent to " + address.Host}
		}
	}
	return &Failure{found, rest}
}

func refusesKeys(code string) bool {
	return code == "AuthFailure" || code == "InvalidClientTokenId" || code == "SignatureDoesNotMatch"
}

// ErrorCode returns an API error's code, if it looks like one and so is safe to print.
func ErrorCode(err error) string {
	refusal, ok := errors.AsType[smithy.APIError](err)
	if !ok || refusal.ErrorCode() == "UnknownError" || !madeOf(strings.ToLower(refusal.ErrorCode()), letters+".") {
		return ""
	}
	return refusal.ErrorCode()
}

func orStatus(code string, status int) string {
	if code != "" {
		return code
	}
	return strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status))
}
