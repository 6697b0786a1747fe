package temporalprobe

import (
	"errors"
	"fmt"

	"google.golang.org/grpc/codes"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// failure says why a call failed, given its status and the connection's error, if it had one. The
// status message is left out, since it can hold a proxy's response body.
func (p Probe) failure(code codes.Code, broken error, attempt *probe.Attempt) await.Finding {
	switch {
	case code == codes.NotFound:
		return probe.Absent(noNamespace)
	case isDenial(code):
		return p.denied()
	case code == codes.Unimplemented:
		return await.Pending.Says("the server is no Temporal frontend")
	case code == codes.InvalidArgument:
		return probe.NeedsFix("the server refuses the name of the namespace or the task queue as invalid")
	case code == codes.ResourceExhausted:
		found := await.Pending.Says("the server is limiting requests")
		found.RetryAfter = await.APIPause
		return found
	case broken != nil:
		return attempt.Failure(broken)
	case code == codes.Unavailable:
		return attempt.Failure(errors.New("no Temporal frontend is available at the open port"))
	default:
		return attempt.Failure(fmt.Errorf("the call failed with status %s", code))
	}
}

func isDenial(code codes.Code) bool {
	return code == codes.Unauthenticated || code == codes.PermissionDenied
}

func (p Probe) denied() await.Finding {
	found := probe.NeedsFix("access was refused: the apiKey is wrong, or lacks permission")
	if p.APIKey == "" {
		found = probe.NeedsFix("access was refused: the server wants an apiKey, or a clientCert that has permission")
	}
	if p.Namespace == "" {
		found.Details = []string{"set namespace if the credentials are valid for one namespace only"}
	} else {
		found.Details = []string{"a server that checks permissions may also answer so for a namespace that does not exist"}
	}
	return found
}
