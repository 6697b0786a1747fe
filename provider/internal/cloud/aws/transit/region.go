// Package transit waits for AWS transit gateways and their attachments, with one poller for all
// the waits on an account and region.
package transit

import (
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

// Region is what the waits on one account and region share.
type Region struct {
	session *aws.Session
	api     api
	poller  *batch.Poller[query, view]
	// filtersFail is set once a missing id has failed a filtered call.
	filtersFail atomic.Bool
}

// RegionOf returns the one Region of a session.
func RegionOf(session *aws.Session) *Region {
	return aws.Shared(session, func(session *aws.Session) *Region {
		r := &Region{session: session, api: newAPI(ec2.NewFromConfig(session.Config()))}
		r.poller = batch.NewPoller(r.fetch)
		return r
	})
}
