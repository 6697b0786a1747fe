package provider

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoOutputHidesAnEchoedInput(t *testing.T) {
	for _, r := range resources {
		seen := map[string]bool{}
		for _, f := range r.inputs.plus(r.outputs).fields {
			assert.False(t, seen[f.name], "%s has %s twice", r.name, f.name)
			seen[f.name] = true
		}
	}
}

func TestOnlyTheDocumentedInputsChangeWithoutAWait(t *testing.T) {
	var tuning []string
	for _, r := range resources {
		for _, f := range r.inputs.fields {
			if f.tuning && !slices.Contains(tuning, f.name) {
				tuning = append(tuning, f.name)
			}
		}
	}
	assert.ElementsMatch(t, []string{
		"timeout", "stableFor", "pollInterval", "attemptTimeout", "rewaitOnDrift", "failFast", "drainOnDestroy", "clientCert", "clientKey",
		"createDuration", "destroyDuration",
	}, tuning)
}
