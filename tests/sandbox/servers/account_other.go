//go:build !linux

package servers

import "syscall"

// Only Linux has user namespaces. Elsewhere PostgreSQL will say that it does not run as root.
func inUserNamespace() *syscall.SysProcAttr { return nil }
