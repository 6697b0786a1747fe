package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Helm runs the real helm, with a home of its own.
type Helm struct{ program, home string }

// NewHelm keeps its files in an empty folder. Commands act in the namespace of the access.
func NewHelm(dir string, access Access) (*Helm, error) {
	program, err := Find("helm")
	if err != nil {
		return nil, err
	}
	return &Helm{program, dir}, os.WriteFile(filepath.Join(dir, "kubeconfig"), []byte(access.Kubeconfig()), 0o600)
}

// Chart writes a chart with these files, by their paths in it, and returns its folder.
func (h *Helm) Chart(files map[string]string) (string, error) {
	dir, err := os.MkdirTemp(h.home, "chart-")
	if err != nil {
		return "", err
	}
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700); err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(dir, path), []byte(Untab(text)), 0o600); err != nil {
			return "", err
		}
	}
	return dir, os.WriteFile(filepath.Join(dir, "Chart.yaml"), []byte("{apiVersion: v2, name: sandbox, version: 1.0.0}"), 0o600)
}

// Command prepares a run of helm.
func (h *Helm) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(h.program, args...)
	cmd.Env = []string{"HOME=" + h.home, "KUBECONFIG=" + filepath.Join(h.home, "kubeconfig")}
	return cmd
}

// Run returns what helm printed. It is an error if helm fails.
func (h *Helm) Run(ctx context.Context, args ...string) (string, error) {
	process, err := StartCommand(h.Command(args...))
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, process.Kill)()
	if process.ExitCode() != 0 {
		return "", fmt.Errorf("helm %s failed: %s", args[0], process.Output())
	}
	return process.Output(), nil
}
