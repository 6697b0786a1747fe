package servers

import (
	"os"
	"path/filepath"
	"syscall"
)

const nobody = 65534

// account is who runs PostgreSQL, which will not run as root. Tests do, in many CI containers.
type account int

const (
	ourselves account = iota
	nobodyOnTheHost
	// nobodyInANamespace has none of root's privileges, but can read a program in root's home.
	nobodyInANamespace
)

func unprivileged(program string) account {
	if os.Geteuid() != 0 {
		return ourselves
	}
	for path := program; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o001 == 0 {
			return nobodyInANamespace
		}
	}
	return nobodyOnTheHost
}

func (a account) attributes() *syscall.SysProcAttr {
	switch a {
	case nobodyOnTheHost:
		return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	case nobodyInANamespace:
		return inUserNamespace()
	default:
		return nil
	}
}

// give makes the account the owner of a file of ours.
func (a account) give(path string) error {
	if a != nobodyOnTheHost {
		return nil
	}
	return os.Chown(path, nobody, nobody)
}
