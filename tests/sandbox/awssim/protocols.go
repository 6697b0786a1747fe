package awssim

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

// protocol holds the formats of a result (operation, body) and of an error (code, message).
type protocol struct{ contentType, result, refusal string }

const xmlError = `<Error><Code>%s</Code><Message>%s</Message></Error>`

var (
	ec2Query = protocol{"text/xml", `<%[1]sResponse>%[2]s</%[1]sResponse>`, `<Response><Errors>` + xmlError + `</Errors></Response>`}
	awsQuery = protocol{"text/xml", `<%[1]sResponse><%[1]sResult>%[2]s</%[1]sResult></%[1]sResponse>`, `<ErrorResponse>` + xmlError + `</ErrorResponse>`}
	restXML  = protocol{"text/xml", `%[2]s`, awsQuery.refusal}
	s3XML    = protocol{"application/xml", `%[2]s`, xmlError}
	anyJSON  = protocol{"application/json", `%[2]s`, `{"__type": %q, "message": %q}`}
)

func protocolOf(r *http.Request, call Call) protocol {
	switch {
	case call.Service == "ec2":
		return ec2Query
	case call.Service == "s3":
		return s3XML
	case call.Service == "route53", call.Service == "cloudfront":
		return restXML
	case r.Form.Has("Action"):
		return awsQuery
	default:
		return anyJSON
	}
}

// write puts the signature into an error's message, as AWS does when it refuses one.
func (reply Reply) write(w http.ResponseWriter, r *http.Request, call Call) {
	p := protocolOf(r, call)
	status, body := cmp.Or(reply.Status, http.StatusOK), reply.Body
	if reply.Code != "" {
		status = cmp.Or(reply.Status, http.StatusBadRequest)
		body = fmt.Sprintf(p.refusal, reply.Code, simhttp.BodyMark+" "+r.Header.Get("Authorization"))
	} else if !reply.Raw {
		body = fmt.Sprintf(p.result, call.Operation, body)
	}
	w.Header().Set("Content-Type", p.contentType)
	for name, value := range reply.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(status)
	_, _ = fmt.Fprint(w, body)
}
