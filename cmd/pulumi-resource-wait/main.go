// Command pulumi-resource-wait is the plugin that the Pulumi engine starts.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	p "github.com/pulumi/pulumi-go-provider"

	"github.com/pulumi-wait/pulumi-wait/cmd/pulumi-resource-wait/heap"
	"github.com/pulumi-wait/pulumi-wait/provider"
)

func main() {
	heap.StartCollector()

	// The engine shows whatever a plugin writes to standard error, and libraries log what servers
	// send: net/http quotes the start of a response that it did not expect.
	log.SetOutput(io.Discard)

	plugin := provider.New()
	// A YAML program starts a second plugin for the schema alone, which then idles.
	getSchema := plugin.GetSchema
	plugin.GetSchema = func(ctx context.Context, req p.GetSchemaRequest) (p.GetSchemaResponse, error) {
		defer heap.ReleaseSoon()
		return getSchema(ctx, req)
	}
	if err := plugin.Run(context.Background(), provider.Name, provider.Version); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
