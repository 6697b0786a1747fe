// Command pulumi-resource-wait is the plugin that the Pulumi engine starts.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"time"

	p "github.com/pulumi/pulumi-go-provider"

	"github.com/pulumi-wait/pulumi-wait/provider"
)

func main() {
	// The engine shows whatever a plugin writes to standard error, and libraries log what servers
	// send: net/http quotes the start of a response that it did not expect.
	log.SetOutput(io.Discard)

	// A plugin mostly waits, so it trades a little CPU for a smaller heap.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}

	plugin := provider.New()
	// A YAML program starts a second plugin for the schema alone, which then idles for the whole
	// update and would never collect the garbage of that one call.
	getSchema := plugin.GetSchema
	plugin.GetSchema = func(ctx context.Context, req p.GetSchemaRequest) (p.GetSchemaResponse, error) {
		defer time.AfterFunc(100*time.Millisecond, debug.FreeOSMemory)
		return getSchema(ctx, req)
	}
	if err := plugin.Run(context.Background(), provider.Name, provider.Version); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
