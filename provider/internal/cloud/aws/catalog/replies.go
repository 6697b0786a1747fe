package catalog

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/aws"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
)

// maxBytes limits all the pages of a response together.
const maxBytes = 16 << 20

var (
	errTooLarge   = errors.New("the response is too large")
	errUnreadable = errors.New("the response is empty, cut off or not the service's")
)

// wholeReplies lets a success through only if it is a complete document. The SDK's decoders take an
// empty body, a web page and some cut-off lists for answers. It serves one call.
type wholeReplies struct {
	next sdk.HTTPClient
	room int
	// foreign means that the last reply was an error that cannot be the service's.
	foreign bool
}

func (c *wholeReplies) Do(request *http.Request) (*http.Response, error) {
	reply, err := c.next.Do(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, int64(c.room)+1))
	_ = reply.Body.Close()
	if err != nil {
		return nil, err
	}
	if c.room -= len(body); c.room < 0 {
		return nil, errTooLarge
	}
	if request.Method == http.MethodHead {
		c.foreign = !hasAWSHeader(reply.Header)
	} else {
		c.foreign = !json.Valid(body) && !isXML(body)
	}
	if c.foreign && reply.StatusCode < http.StatusMultipleChoices {
		return nil, errUnreadable
	}
	if c.foreign {
		body = nil
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, nil
}

// hasAWSHeader is the only evidence that a reply with no body has. S3 always sends a request id.
func hasAWSHeader(header http.Header) bool {
	for name := range header {
		if strings.HasPrefix(name, "X-Amz") {
			return true
		}
	}
	return false
}

// isXML reports whether the body is a whole XML document of a sane depth, and no web page.
func isXML(body []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(body))
	for depth, began := 0, false; depth <= expr.MaxDepth; {
		token, err := decoder.Token()
		if err != nil {
			return began && errors.Is(err, io.EOF)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !began && strings.EqualFold(token.Name.Local, "html") {
				return false
			}
			depth, began = depth+1, true
		case xml.EndElement:
			depth--
		}
	}
	return false
}
