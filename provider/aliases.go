package provider

import (
	"github.com/pulumi-wait/pulumi-wait/provider/internal/connections"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/resources"
)

// Go programs may name these types.
type (
	// Config holds the provider's settings.
	Config = connections.Config
	// AttemptArgs belong to every probe.
	AttemptArgs = resources.AttemptArgs
	// RouteArgs belong to every probe that opens a TCP connection.
	RouteArgs = resources.RouteArgs
	// TLSArgs belong to every probe that can speak TLS.
	TLSArgs = resources.TLSArgs
)
