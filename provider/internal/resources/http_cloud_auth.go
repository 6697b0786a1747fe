package resources

import (
	"context"
	"net/url"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/cloudauth"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/connections"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/httpprobe"
)

// planSignedHTTP plans a WaitForHttp with cloudAuth.
func planSignedHTTP(args httpArgs, wanted httpprobe.Probe, check *inputs.Checker) lifecycle.Plan[httpResults] {
	options := args.options(check)
	cloud := cloudauth.Cloud(check.Keyword("cloudAuth", args.CloudAuth, "aws", "gcp", "azure"))
	destination := cloudauth.Destination{
		URL: wanted.URL, Headers: wanted.Headers, ConnectHost: wanted.ConnectTo.Host, ConnectPort: wanted.ConnectTo.Port,
		FollowRedirects: args.FollowRedirects, ViaService: args.ViaService != "", InsecureSkipVerify: args.InsecureSkipVerify,
		CACert: args.CACert != "", ServerName: args.ServerName != "",
	}
	if wanted.URL == nil { // It is unknown, or has been refused.
		destination.URL = &url.URL{Scheme: "https"}
	}
	refuse := func(refusals []cloudauth.Refusal, restingOn ...string) {
		for _, refusal := range refusals {
			check.IfKnown(restingOn...).Refuse(refusal.Property, "%s", refusal.Reason)
		}
	}
	refuse(destination.Refusals(), "cloudAuth")

	return lifecycle.Plan[httpResults]{
		CheckSettings: func(c *connections.Clients) {
			if wanted.URL != nil && strings.EqualFold(args.CloudAuth, string(cloud)) {
				refuse(destination.Untrusted(cloud, c.CloudAuthHosts), "connectTo")
			}
		},
		OnCreate: func(_ context.Context, c *connections.Clients) await.Source[httpResults] {
			signer, refusal := c.CloudAuth.Signer(cloud, destination)
			if refusal != nil {
				return await.Fixed[httpResults]("a request with cloudAuth", await.Blocked.Says("%s %s", refusal.Property, refusal.Reason))
			}
			wanted.Signer = signer
			return httpSource(wanted, options)
		},
	}
}
