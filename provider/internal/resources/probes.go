package provider

import (
	"cmp"
	"context"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/portforward"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// AttemptArgs belong to every probe.
type AttemptArgs struct {
	AttemptTimeout string `pulumi:"attemptTimeout,optional" wait:"tuning"`
}

// Annotate describes the inputs.
func (t *AttemptArgs) Annotate(a infer.Annotator) {
	a.Describe(&t.AttemptTimeout, "The time limit of each attempt, from looking up the name to the end of the answer. Defaults to `5s`.")
}

func (t AttemptArgs) options(check *checker) probe.Options {
	return probe.Options{AttemptTimeout: check.positiveDuration("attemptTimeout", t.AttemptTimeout)}
}

// RouteArgs belong to every probe that opens a TCP connection.
type RouteArgs struct {
	ViaService string `pulumi:"viaService,optional"`
}

// Annotate describes the inputs.
func (r *RouteArgs) Annotate(a infer.Annotator) {
	a.Describe(&r.ViaService, "Connect through the Kubernetes API server's port-forward to a ready pod of this Service, "+
		"written as `namespace/name:port` or `name:port`. The port is the Service's, by number or name. "+
		"Needs `get` on `services`, `list` on `pods` and `create` on `pods/portforward`.")
}

// route is how a probe reaches its server.
type route struct {
	probe.Options
	// service is nil for a direct connection.
	service *portforward.Target
}

// tunnel names the Service for messages, and is empty for a direct connection.
func (r route) tunnel() string {
	if r.service == nil {
		return ""
	}
	return r.service.String()
}

// endpoint returns the address to connect to, and its name for messages. Through a Service
// nothing is dialled, and the address only names the server to TLS.
func (r route) endpoint(given probe.Address) (address probe.Address, name string) {
	if r.service == nil {
		return given, given.String()
	}
	return cmp.Or(given, probe.Address{Host: r.service.Host(), Port: "443"}), r.tunnel()
}

// parseEndpoint reads the address of a probe that needs it only without viaService.
func parseEndpoint(text string, via RouteArgs, check *checker) probe.Address {
	if text == "" {
		if via.ViaService == "" {
			check.refuse("address", `or viaService is required, such as "db.example.com:5432"`)
		}
		return probe.Address{}
	}
	address, err := probe.ParseAddress(text)
	check.accept("address", err)
	return address
}

// planProbe plans a probe that connects directly, or through the Service if one is given.
func planProbe[Results any](attempt AttemptArgs, via RouteArgs, check *checker, source func(route) await.Source[Results]) plan[Results] {
	options := attempt.options(check)
	if via.ViaService == "" {
		return plan[Results]{onCreate: func(context.Context, *clients) await.Source[Results] { return source(route{Options: options}) }}
	}
	given, err := portforward.ParseTarget(via.ViaService)
	check.accept("viaService", err)
	return plan[Results]{
		place: func(c *clients) (place, error) { return c.kubePlace(given.Namespace == "") },
		onCreate: func(_ context.Context, c *clients) await.Source[Results] {
			return kube.Open(c.cluster, given.String(), func(client *kube.Client) await.Source[Results] {
				service := given
				service.Namespace = cmp.Or(given.Namespace, client.Namespace)
				options.Route, options.MinPause = portforward.NewRoute(client, service), portforward.Pause
				return source(route{options, &service})
			})
		},
	}
}
