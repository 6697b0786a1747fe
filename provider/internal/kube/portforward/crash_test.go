package portforward

import (
	"net"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// faultyConn panics on its first write.
type faultyConn struct {
	net.Conn
	once sync.Once
}

func (c *faultyConn) Write(data []byte) (int, error) {
	c.once.Do(func() { panic("planted") })
	return c.Conn.Write(data)
}

func TestAPanicInATunnelFailsOnlyItsWait(t *testing.T) {
	near, far := net.Pipe()
	defer far.Close()
	_, err := startTunnel(t.Context(), &faultyConn{Conn: near}, podPort{})
	var broken *probe.RouteError
	require.ErrorAs(t, err, &broken)
	assert.Equal(t, await.Crashed, broken.Finding.State)
	assert.Contains(t, broken.Finding.Summary, "planted")
}
