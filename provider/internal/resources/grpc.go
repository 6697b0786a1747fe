package resources

import (
	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/grpcprobe"
)

// WaitForGRPC is wait:index:WaitForGrpc.
var WaitForGRPC = lifecycle.Definition[grpcArgs, grpcResults]{
	Name:        "WaitForGrpc",
	Description: "Waits until a server's standard gRPC health check (`grpc.health.v1.Health/Check`) says `SERVING`.",
	Example: lifecycle.Example{
		{Name: "address", Value: "orders.example.com:443"},
		{Name: "service", Value: "shop.v1.Orders"},
		{Name: "tls", Value: true},
	},
	Plan: planGRPC,
}.Resource()

type grpcArgs struct {
	Address string `pulumi:"address,optional"`
	Service string `pulumi:"service,optional"`
	TLS     *bool  `pulumi:"tls,optional"`
	TLSArgs
	RouteArgs
	AttemptArgs
}

func (g *grpcArgs) Annotate(a infer.Annotator) {
	a.Describe(&g.Address, "Where to connect, as `host:port`. With `viaService` it is optional, and only names the server to TLS.")
	a.Describe(&g.Service, "The gRPC service to ask about, such as `shop.v1.Orders`. By default, the server as a whole.")
	a.Describe(&g.TLS, "Whether to use TLS. Any of the TLS inputs turns it on.")
}

type grpcResults struct{}

func planGRPC(args grpcArgs, check *inputs.Checker) lifecycle.Plan[grpcResults] {
	address := parseEndpoint(args.Address, args.RouteArgs, check)
	wanted := grpcprobe.Probe{Service: args.Service, TLS: args.parseIf(args.TLS, check)}
	return planProbe(args.AttemptArgs, args.RouteArgs, check, func(via route) await.Source[grpcResults] {
		wanted.Address, wanted.Name = via.endpoint(address)
		return await.Map(wanted.Source(via.Options), func(struct{}) grpcResults { return grpcResults{} })
	})
}
