package grpcprobe

import (
	"context"
	"errors"
	"net"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// Client is a gRPC client for one attempt.
type Client struct {
	*grpc.ClientConn
	failure *atomic.Pointer[error]
}

// NewClient returns a client that dials through the attempt, and never retries.
func NewClient(attempt *probe.Attempt, address probe.Address, tls *probe.TLS) (Client, error) {
	security := watchedSecurity{insecure.NewCredentials(), new(atomic.Pointer[error])}
	if tls != nil {
		security.TransportCredentials = credentials.NewTLS(tls.Config(address.Host))
	}
	// "passthrough" leaves the name to the attempt, so gRPC neither caches it nor asks for TXT records.
	conn, err := grpc.NewClient("passthrough:///"+address.String(),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return attempt.Dial(ctx, "tcp", address.String())
		}),
		grpc.WithTransportCredentials(security),
		grpc.WithUserAgent("pulumi-wait"),
		grpc.WithDisableRetry(),
	)
	return Client{conn, security.failure}, err
}

// Broken returns the first error of a handshake or a read, or nil.
func (c Client) Broken() error {
	if cause := c.failure.Load(); cause != nil {
		return *cause
	}
	return nil
}

// watchedSecurity keeps the first error of a handshake or a read, which gRPC flattens into text.
type watchedSecurity struct {
	credentials.TransportCredentials
	failure *atomic.Pointer[error]
}

func (s watchedSecurity) ClientHandshake(ctx context.Context, authority string, raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := s.TransportCredentials.ClientHandshake(ctx, authority, raw)
	if err != nil {
		s.failure.CompareAndSwap(nil, &err)
		return nil, nil, err
	}
	return watchedConn{conn, s.failure}, info, nil
}

type watchedConn struct {
	net.Conn
	failure *atomic.Pointer[error]
}

func (c watchedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if err != nil && !errors.Is(err, net.ErrClosed) {
		c.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}
