//go:build !race

package expr_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// capMemory has the kernel end the test if the process takes more than 512 MiB.
func capMemory(t *testing.T) {
	var before syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_DATA, &before))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: min(512<<20, before.Cur), Max: before.Max}))
	t.Cleanup(func() { require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &before)) })
}
