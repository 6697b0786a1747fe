package main

import (
	"os"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/auto/optup"
)

// TestUp runs the example beside it through the Automation API, which needs no language host.
func TestUp(t *testing.T) {
	stack, err := auto.SelectStackLocalSource(t.Context(), os.Getenv("PULUMI_STACK"), ".", auto.Program(program))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := stack.Up(t.Context(), optup.ProgressStreams(os.Stdout)); err != nil {
		t.Fatal(err)
	}
}
