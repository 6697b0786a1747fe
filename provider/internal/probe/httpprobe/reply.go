package httpprobe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// maxBody counts the bytes after decompression.
const maxBody = 4 << 20

var errTooLarge = errors.New("the body is larger than the limit of 4 MiB")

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
	if response.ContentLength > maxBody {
		return errTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	if err != nil {
		return err
	}
	if len(body) > maxBody {
		return errTooLarge
	}
	r.body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	r.variables["body"] = string(r.body)
	// This decoder keeps whole numbers whole, so that json.count % 2 works.
	var document any
	if asJSON && json.Unmarshal(r.body, &document) == nil {
		r.variables["json"] = document
	}
	return nil
}

// but is a finding for a response whose status is not what is wrong with it.
func (r *reply) but(state await.State, format string, args ...any) await.Finding {
	return state.Says("%s, but %s", statusLine(r.status), fmt.Sprintf(format, args...))
}

// statusLine uses the standard's words, since the server's own could be anything.
func statusLine(status int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
}
