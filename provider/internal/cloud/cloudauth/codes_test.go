package cloudauth

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

func TestAnErrorShowsItsCodesAndNothingElse(t *testing.T) {
	for body, c := range map[string]struct {
		want  string
		state await.State
	}{
		`{"error": {"code": 403, "status": "PERMISSION_DENIED", "message": "x", "details": [{}, {"reason": "SERVICE_DISABLED"}]}}`: {want: " (PERMISSION_DENIED, SERVICE_DISABLED)"},
		`{"error": {"code": 403, "errors": [{"reason": "accessNotConfigured"}]}}`:                                                  {want: " (accessNotConfigured)"},
		`{"error": {"code": "Forbidden", "innererror": {"code": "ForbiddenByRbac"}}}`:                                              {want: " (Forbidden, ForbiddenByRbac)"},

		`{"__type": "com.amazonaws.a#AccessDeniedException"}`:                                     {want: " (AccessDeniedException)"},
		`<?xml version="1.0" encoding="utf-8"?><Error><Code>NoSuchBucket</Code></Error>`:          {want: " (NoSuchBucket)"},
		`<Response><Errors><Error><Code>InvalidVpcID.NotFound</Code></Error></Errors></Response>`: {want: " (InvalidVpcID.NotFound)"},
		`<ErrorResponse><Error><Code>ExpiredToken</Code></Error></ErrorResponse>`:                 {" (ExpiredToken)", await.Blocked},
		`{"error": {"code": "InvalidAuthenticationTokenTenant"}}`:                                 {" (InvalidAuthenticationTokenTenant)", await.Denied},

		`{"code": "Bearer abc"}`: {}, `{"code": "XopaqueTokenX"}`: {}, `{"code": "a\u001b[2J"}`: {}, `{"error": "text"}`: {}, "<html>": {}, "": {},
	} {
		found := (&Signer{secrets: []string{"opaqueToken", ""}}).Explain(await.Pending.Says("403"), nil, []byte(body))
		assert.Equal(t, "403"+c.want, found.Summary, body)
		assert.Equal(t, c.state, found.State, body)
	}
	header := http.Header{"X-Amzn-Errortype": {"ResourceNotFoundException:http://internal.invalid/"}, "X-Ms-Error-Code": {"AuthorizationPermissionMismatch"}}
	assert.Equal(t, []string{"ResourceNotFoundException", "AuthorizationPermissionMismatch"}, errorCodes(header, nil))
}
