// Package brokers runs real RabbitMQ, Kafka and Temporal servers on loopback, for the tests and the
// benchmarks. Each takes several CPU seconds to start, so a test starts one once and asks it everything.
package brokers

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// Certificates are PEM texts: a server's certificate and key, and the authority that signs its clients'.
type Certificates struct{ Cert, Key, CA string }

// server is the processes of one broker, and the directory that is their home.
type server struct {
	dir       string
	processes []*sandbox.Process
}

// reserve gives each address a loopback port on which nothing listens yet.
func reserve(addresses ...*string) error {
	for _, address := range addresses {
		port, err := sandbox.FreePort()
		if err != nil {
			return err
		}
		*address = sandbox.Loopback(port)
	}
	return nil
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

func (s *server) write(files map[string]string) (err error) {
	for name, content := range files {
		path := filepath.Join(s.dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	}
	return err
}

// start runs a program until ready returns nil. None of the caller's settings reach it.
func (s *server) start(ctx context.Context, ready func() error, env []string, name string, args ...string) error {
	path, err := sandbox.Find(name)
	if err != nil {
		return err
	}
	cmd := exec.Command(path, args...)
	cmd.Dir = s.dir
	cmd.Env = append([]string{"HOME=" + s.dir, "LANG=C.UTF-8", "PATH=" + filepath.Dir(path) + ":" + os.Getenv("PATH")}, env...)
	process, err := sandbox.StartCommand(cmd)
	if err != nil {
		return err
	}
	s.processes = append(s.processes, process)
	return process.Await(ctx, ready)
}

// Output is what the broker has logged.
func (s *server) Output() string { return s.processes[len(s.processes)-1].Output() }

// Stop kills the broker.
func (s *server) Stop() {
	for _, process := range slices.Backward(s.processes) {
		process.Kill()
	}
}

func (s *server) logged(text string) func() error {
	return func() error {
		if !strings.Contains(s.Output(), text) {
			return fmt.Errorf("the log does not say %q", text)
		}
		return nil
	}
}

func listening(address string) func() error {
	return func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}
