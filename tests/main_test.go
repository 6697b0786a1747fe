// Package tests holds the end-to-end tests: the real Pulumi CLI and the built plugin, against the sandbox.
package tests

import (
	"testing"

	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }
