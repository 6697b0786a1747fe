// Command baseline is a pulumi-go-provider plugin with no resources: the least that a start can cost.
// Its garbage collector is tuned like ours.
package main

import (
	"context"
	"log"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/cmd/pulumi-resource-wait/heap"
)

func main() {
	heap.StartCollector()
	if err := infer.Provider(infer.Options{}).Run(context.Background(), "baseline", "0.1.0"); err != nil {
		log.Fatal(err)
	}
}
