package resources

import (
	"context"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws/transit"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/connections"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
)

// regionalWait is a wait from the transit package.
type regionalWait[R any] interface {
	Goal() string
	Source(context.Context, *transit.Region) await.Source[R]
}

// inRegion opens a wait in the named region, or else the provider's.
func inRegion[R, Results any](name string, wait regionalWait[R], convert func(R) Results) lifecycle.Opener[Results] {
	return func(ctx context.Context, c *connections.Clients) await.Source[Results] {
		session, err := c.AWS.Session(ctx, name)
		if err != nil {
			return await.Fixed[Results](wait.Goal(), await.Blocked.Says("%s", err))
		}
		return await.Map(wait.Source(ctx, transit.RegionOf(session)), convert)
	}
}

// regionOf returns the one region that the region input and the ARNs agree on, or "".
func regionOf(check *inputs.Checker, input string, arns ...namedRef) string {
	region, from := inputs.ParseGiven(check, "region", input, aws.ParseRegion), "region"
	for _, ref := range arns {
		if region == "" {
			region, from = ref.Region, ref.input
		} else if ref.Region != "" && ref.Region != region {
			check.Refuse(ref.input, "is in %s, but %s says %s; an ARN needs no region beside it", ref.Region, from, region)
		}
	}
	return region
}

// namedRef is an id or ARN, and the input that it came from.
type namedRef struct {
	input string
	transit.Ref
}

func parseRef(check *inputs.Checker, input, value string, parse func(string) (transit.Ref, error)) namedRef {
	return namedRef{input, inputs.ParseGiven(check, input, value, parse)}
}
