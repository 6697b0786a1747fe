// Command baseline is a pulumi-go-provider plugin with no resources: the least that a start can cost.
package main

import (
	"context"
	"log"

	"github.com/pulumi/pulumi-go-provider/infer"
)

func main() {
	if err := infer.Provider(infer.Options{}).Run(context.Background(), "baseline", "0.1.0"); err != nil {
		log.Fatal(err)
	}
}
