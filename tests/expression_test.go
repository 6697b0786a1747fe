package tests

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestAFalseExpressionShowsWhatItReadOfAResponse(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"version": "v8", "note": "planted"}`)
	}))
	defer server.Close()
	result := testenv.NewStack(t, fmt.Sprintf(`
		resources:
		  plain: {type: wait:WaitForHttp, properties: {url: %[1]s, timeout: 4s, expression: "json.version == 'v9'"}}
		  body: {type: wait:WaitForHttp, properties: {url: %[1]s, timeout: 4s, expression: "body.contains('v9')"}}
		  secret: {type: wait:WaitForHttp, properties: {url: %[1]s, timeout: 4s, expression: "json.note == 'done'", headers: {X-Key: hunter2}}}`,
		server.URL)).StartUp("--continue-on-error").Fail()
	assert.Contains(t, result.Errors("plain"), `json.version is "v8"`)
	assert.Contains(t, result.Errors("body"), "body is not shown")
	assert.Contains(t, result.Errors("secret"), "expression is false: json.note == 'done'\n")
	assert.NotContains(t, result.Output, "planted")
}
