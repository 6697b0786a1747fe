// Package grpcprobe waits for gRPC's standard health check to say SERVING.
package grpcprobe

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// Probe is a health check to make.
type Probe struct {
	Address probe.Address
	// Name stands for the address in messages.
	Name string
	// Service is empty for the server as a whole.
	Service string
	TLS     *probe.TLS
}

// Source returns the probe as a source.
func (p Probe) Source(options probe.Options) await.Source[struct{}] {
	goal := p.Name + " to be SERVING"
	if p.Service != "" {
		goal = fmt.Sprintf("%s at %s", p.Service, goal)
	}
	return probe.Source(goal, options, func(ctx context.Context, attempt *probe.Attempt) (struct{}, await.Finding) {
		return struct{}{}, p.try(ctx, attempt)
	})
}

func (p Probe) try(ctx context.Context, attempt *probe.Attempt) await.Finding {
	security := watchedSecurity{insecure.NewCredentials(), new(atomic.Pointer[error])}
	if p.TLS != nil {
		security.TransportCredentials = credentials.NewTLS(p.TLS.Config(p.Address.Host))
	}
	// "passthrough" leaves the name to the attempt, so gRPC neither caches it nor asks for TXT records.
	client, err := grpc.NewClient("passthrough:///"+p.Address.String(),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return attempt.Dial(ctx, "tcp", p.Address.String())
		}),
		grpc.WithTransportCredentials(security),
		grpc.WithUserAgent("pulumi-wait"),
		grpc.WithDisableRetry(),
	)
	if err != nil {
		return attempt.Failure(err)
	}
	defer client.Close()

	reply, err := health.NewHealthClient(client).Check(ctx, &health.HealthCheckRequest{Service: p.Service})
	if cause := security.failure.Load(); err != nil && cause != nil {
		return attempt.Failure(*cause)
	}
	switch code := status.Code(err); code {
	case codes.OK:
		if reply.GetStatus() == health.HealthCheckResponse_SERVING {
			return await.Ready.Says("SERVING")
		}
		return await.Pending.Says("%s", reply.GetStatus())
	case codes.NotFound:
		return await.Pending.Says("the health check does not know the service")
	case codes.Unimplemented:
		return probe.NeedsFix("the server has no grpc.health.v1 health check")
	case codes.Unauthenticated, codes.PermissionDenied:
		return probe.NeedsFix("the health check failed with status %s", code)
	case codes.Unavailable:
		return attempt.Failure(errors.New("no gRPC server is available at the open port"))
	default:
		// The status message is left out, since it can hold a proxy's response body.
		return attempt.Failure(fmt.Errorf("the health check failed with status %s", code))
	}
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
