package httpprobe

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const maxNesting = 200

var errTooDeep = errors.New("the body is nested deeper than the limit of 200 levels")

// reply is a response as the criteria see it.
type reply struct {
	status int
	body   []byte
	// variables has no "json" unless the body is JSON. With null in its place, an expression
	// such as !has(json.error) could pass on a proxy's HTML page.
	variables map[string]any
}

func newReply(response *http.Response) *reply {
	headers := map[string]any{}
	for name, values := range response.Header {
		joined := strings.Join(values, ", ")
		headers[name], headers[strings.ToLower(name)] = joined, joined
	}
	return &reply{
		status:    response.StatusCode,
		variables: map[string]any{"status": int64(response.StatusCode), "headers": headers},
	}
}

func (r *reply) readBody(response *http.Response, asJSON bool) error {
	var err error
	if r.body, err = readText(response); err != nil {
		return err
	}
	r.variables["body"] = string(r.body)
	if !asJSON {
		return nil
	}
	if nestsTooDeep(r.body) {
		return errTooDeep
	}
	// This decoder keeps whole numbers whole, so that json.count % 2 works.
	var document any
	if json.Unmarshal(r.body, &document) == nil {
		r.variables["json"] = document
	}
	return nil
}

// nestsTooDeep goes before the decoder, whose own limit would make a deep body look like no JSON.
func nestsTooDeep(text []byte) bool {
	if text = bytes.TrimSpace(text); len(text) == 0 || text[0] != '[' && text[0] != '{' {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= maxNesting; i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > maxNesting
}

// but is a finding for a response whose status is not what is wrong with it.
func (r *reply) but(state await.State, format string, args ...any) await.Finding {
	return state.Says("%s, but %s", statusLine(r.status), fmt.Sprintf(format, args...))
}

// statusLine uses the standard's words, since the server's own could be anything.
func statusLine(status int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
}
