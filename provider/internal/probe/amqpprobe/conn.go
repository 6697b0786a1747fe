package amqpprobe

import (
	"net"
	"sync/atomic"
)

// watchedConn keeps the error that ended its reads, which the library flattens into text.
type watchedConn struct {
	net.Conn
	closed  atomic.Bool
	failure atomic.Pointer[error]
}

func (c *watchedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if err != nil && !c.closed.Load() {
		c.failure.Store(&err)
	}
	return n, err
}

func (c *watchedConn) Close() error {
	c.closed.Store(true)
	return c.Conn.Close()
}

// broken is nil if the library gave up on a connection that was still sound.
func (c *watchedConn) broken() error {
	if cause := c.failure.Load(); cause != nil {
		return *cause
	}
	return nil
}
