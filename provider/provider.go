// Package provider is the Pulumi face of pulumi-wait: its settings, its resources, and the one
// lifecycle that they share. No other product code imports Pulumi.
package provider

import (
	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi-go-provider/infer"
	"github.com/pulumi/pulumi-go-provider/middleware"
	"github.com/pulumi/pulumi-go-provider/middleware/cancel"
	"github.com/pulumi/pulumi-go-provider/middleware/dispatch"
	"github.com/pulumi/pulumi-go-provider/middleware/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
)

// Name is the Pulumi package's name.
const Name = "wait"

// Version is stamped by release builds. A build from source gets no stamp, and needs a valid one.
var Version = "0.1.0"

var resources = []*resource{
	sleep,
	waitForLoadBalancerIP,
	waitForTransitGateway,
	waitForTransitGatewayAttachment,
	waitForK8sCondition,
	waitForTCP,
	waitForHTTP,
	waitForDNS,
	waitForGRPC,
	waitForDatabase,
}

// New returns the provider.
//
// The framework's infer package derives the schema from our structs, but does not run the
// lifecycle: its typed requests hide the unknowns, secret marks and old inputs that decide
// whether a wait runs, and its defaults would replace every wait when a token is rotated.
func New() p.Provider {
	shared := &clients{}
	lifecycles := map[tokens.Type]middleware.CustomResource{}
	described := make([]schema.Resource, len(resources))
	for i, r := range resources {
		lifecycles[r.token()] = &lifecycle{resource: r, clients: shared}
		described[i] = r
	}
	provider := p.Provider{CheckConfig: checkConfig, DiffConfig: diffConfig, Configure: shared.configure}
	provider = dispatch.Wrap(provider, dispatch.Options{Customs: lifecycles})
	provider = schema.Wrap(provider, schema.Options{Metadata: metadata(), Provider: infer.Config(Config{}), Resources: described})
	return cancel.Wrap(provider)
}
