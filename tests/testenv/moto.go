package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// Moto starts moto, an AWS server by other authors, with these further variables. It returns its URL.
func Moto(t testing.TB, env ...string) string {
	t.Helper()
	port := Port(t)
	cmd := exec.CommandContext(t.Context(), Tool(t, "moto_server"), "-H", "127.0.0.1", "-p", strconv.Itoa(port))
	cmd.Env = append(os.Environ(), env...)
	Check(t, Start(t, cmd).Await(t.Context(), func() error {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", sandbox.Loopback(port))
		if err == nil {
			_ = conn.Close()
		}
		return err
	}))
	return "http://" + sandbox.Loopback(port)
}

// Boto runs the Python of moto's environment, which has boto3, and returns what it printed.
func Boto(t testing.TB, args ...string) []byte {
	t.Helper()
	python := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(Tool(t, "moto_server")), "python3"), args...)
	python.Stderr = os.Stderr
	output, err := python.Output()
	Check(t, err)
	return output
}
