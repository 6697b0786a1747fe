//go:build !linux

package sandbox

import "syscall"

// Only Linux can do this. Elsewhere a child outlives a parent that is killed before it can clean up.
func signalOnParentDeath(*syscall.SysProcAttr, syscall.Signal) {}
