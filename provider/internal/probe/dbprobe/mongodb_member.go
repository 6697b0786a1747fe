package dbprobe

import (
	"context"
	"net"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/event"
	"go.mongodb.org/mongo-driver/v2/mongo"
	mongooptions "go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// ask logs in to one server. If that names another as the primary, it returns the address.
func (m mongoDB) ask(ctx context.Context, attempt *probe.Attempt, address probe.Address, settings mongoSettings) (mongoAnswer, string) {
	greetings := make(chan mongoGreeting, 1)
	client, err := mongo.Connect(m.clientOptions(attempt, address, settings, greetings))
	if err != nil {
		return mongoAnswer{Finding: attempt.Failure(err)}, ""
	}
	defer func() { _ = client.Disconnect(ctx) }()

	// Behind a load balancer the driver does not watch the server, and a command fails at once.
	if !settings.loadBalanced {
		greeting := mongoGreeting{err: context.DeadlineExceeded}
		select {
		case greeting = <-greetings:
		case <-ctx.Done():
		}
		if greeting.err != nil {
			return mongoFailure(greeting.err, attempt), ""
		}
		if found, usable := judgeGreeting(greeting.ServerDescription); !usable {
			return mongoAnswer{Finding: found, reached: true}, ""
		}
	}
	admin := client.Database("admin")
	run := func(command ...bson.E) *mongo.SingleResult { return admin.RunCommand(ctx, bson.D(command)) }

	// Its new name, hello, is unknown to some servers that are compatible with MongoDB.
	var member mongoMember
	if err := run(bson.E{Key: "isMaster", Value: 1}).Decode(&member); err != nil {
		return mongoFailure(err, attempt), ""
	}
	found, primary := member.judge(settings.replicaSet)
	if found.State != await.Ready {
		return mongoAnswer{Finding: found, reached: true}, primary
	}
	// A server answers both of the other commands without the login that it wants for anything else.
	if settings.login == nil {
		if err := run(bson.E{Key: "listDatabases", Value: 1}, bson.E{Key: "nameOnly", Value: true}).Err(); err != nil {
			return mongoFailure(err, attempt), ""
		}
	}
	var build struct{ Version string }
	if err := run(bson.E{Key: "buildInfo", Value: 1}).Decode(&build); err != nil {
		return mongoFailure(err, attempt), ""
	}
	return mongoAnswer{Finding: found, version: build.Version, reached: true}, primary
}

// mongoGreeting is the outcome of the driver's first look at a server. A command would wait out
// the attempt for a server that is down.
type mongoGreeting struct {
	event.ServerDescription
	err error
}

func (m mongoDB) clientOptions(attempt *probe.Attempt, address probe.Address, settings mongoSettings, greetings chan<- mongoGreeting) *mongooptions.ClientOptions {
	report := func(greeting mongoGreeting) {
		select {
		case greetings <- greeting:
		default:
		}
	}
	// TLS is the attempt's, since the driver's would also dial the certificate's OCSP responder.
	dial := mongoDialer(func(ctx context.Context) (net.Conn, error) {
		return attempt.Connect(ctx, address.String(), m.security.config(address.Host))
	})
	result := mongooptions.Client().SetHosts([]string{address.String()}).SetDialer(dial).SetAppName(applicationName).
		SetDirect(!settings.loadBalanced).SetLoadBalanced(settings.loadBalanced).
		SetRetryReads(false).SetMaxAdaptiveRetries(0).SetMaxPoolSize(1).SetMaxConnecting(1).
		SetServerSelectionTimeout(attempt.Limit()).SetConnectTimeout(attempt.Limit()).
		SetServerMonitoringMode(mongooptions.ServerMonitoringModePoll).
		SetLoggerOptions(mongooptions.Logger().SetSink(noLog{})).
		SetServerMonitor(&event.ServerMonitor{
			ServerHeartbeatSucceeded: func(e *event.ServerHeartbeatSucceededEvent) { report(mongoGreeting{ServerDescription: e.Reply}) },
			ServerHeartbeatFailed:    func(e *event.ServerHeartbeatFailedEvent) { report(mongoGreeting{err: e.Failure}) },
		})
	result.Auth = settings.login
	return result
}

type mongoDialer func(context.Context) (net.Conn, error)

func (dial mongoDialer) DialContext(ctx context.Context, _, _ string) (net.Conn, error) {
	return dial(ctx)
}

// noLog takes what MONGODB_LOG_ALL would have the driver print, which the engine would show unscrubbed.
type noLog struct{}

func (noLog) Info(int, string, ...any)    {}
func (noLog) Error(error, string, ...any) {}
