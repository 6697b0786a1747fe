// Command pulumi-resource-wait is the plugin that the Pulumi engine starts.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/pulumi-wait/pulumi-wait/provider"
)

func main() {
	// The engine shows whatever a plugin writes to standard error, and libraries log what servers
	// send: net/http quotes the start of a response that it did not expect.
	log.SetOutput(io.Discard)

	if err := provider.New().Run(context.Background(), provider.Name, provider.Version); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
