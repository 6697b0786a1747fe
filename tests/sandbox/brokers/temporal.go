package brokers

import (
	"context"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// Temporal is a real Temporal server, in the development mode of its CLI, with the namespace "default".
type Temporal struct {
	Address string
	server
}

// NewTemporal reserves the server's address.
func NewTemporal(dir string) (*Temporal, error) {
	t := &Temporal{server: server{dir: dir}}
	if _, err := sandbox.Find("temporal"); err != nil {
		return nil, err
	}
	return t, reserve(&t.Address)
}

// Start starts the server, and waits until it listens. It is not serving yet then.
func (t *Temporal) Start(ctx context.Context) error {
	// The server would otherwise report its version to its makers.
	env := []string{"TEMPORAL_VERSION_CHECK_DISABLED=1"}
	return t.start(ctx, listening(t.Address), env, "temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", portOf(t.Address))
}
