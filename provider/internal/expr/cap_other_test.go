//go:build race || !linux

package expr_test

import "testing"

// capMemory does nothing: the cap is Linux's, and the race detector's own memory would exceed it.
func capMemory(*testing.T) {}
