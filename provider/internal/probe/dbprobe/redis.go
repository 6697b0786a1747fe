package dbprobe

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

const redisProduct = "Redis"

// The client logs addresses and replies to standard error, which the engine would show unscrubbed.
var silenceRedis = sync.OnceFunc(logging.Disable)

type redis struct {
	address        string
	tls            *tls.Config
	user, password string
	database       int
}

func newRedis(address *url.URL) (driver, error) {
	host, err := probe.ParseHost(address.Host)
	if err != nil {
		return nil, errOneHost
	}
	server := redis{address: host.OrPort("6379").String(), user: address.User.Username()}
	var hasPassword bool
	if server.password, hasPassword = address.User.Password(); !hasPassword {
		server.user, server.password = "", server.user // redis://password@host, as redis-cli reads it
	}
	number := cmp.Or(address.Query().Get("db"), strings.Trim(address.Path, "/"), "0")
	if server.database, err = strconv.Atoi(number); err != nil || server.database < 0 {
		return nil, errors.New(`must have a database number as its path, or none, such as "redis://:password@cache.example.com:6379/0"`)
	}
	mode := disabled
	if address.Scheme == "rediss" || address.Scheme == "valkeys" {
		mode = verifyIdentity
	}
	security, err := parseSecurity(address.Query(), mode)
	if err == nil && mode != disabled && security.mode < required {
		err = errors.New("has a scheme that asks for TLS and an option that turns it off; keep one")
	}
	server.tls = security.config(host.Host)
	return server, err
}

func (r redis) try(ctx context.Context, attempt *probe.Attempt, key string) (string, await.Finding) {
	// The client gets an open connection, since after a failed dial it would go on in the background.
	conn, err := attempt.Connect(ctx, r.address, r.tls)
	if err != nil {
		return "", attempt.Failure(err)
	}
	client := r.clientOver(conn)
	defer client.Close()

	found := await.Ready.Says(loggedIn)
	if key == "" {
		err = client.Ping(ctx).Err()
	} else {
		var count int64
		if count, err = client.Exists(ctx, key).Result(); err == nil && count == 0 {
			return "", await.Pending.Says("the key does not exist")
		}
		found = await.Ready.Says("the key exists")
	}
	if err != nil {
		return "", redisFailure(err, attempt)
	}
	// A user that may not run INFO has still logged in, and gets no version.
	info := client.InfoMap(ctx, "server")
	if _, refused := errors.AsType[goredis.Error](info.Err()); info.Err() != nil && !refused {
		return "", redisFailure(info.Err(), attempt)
	}
	return cmp.Or(info.Item("Server", "valkey_version"), info.Item("Server", "redis_version")), found
}

func (r redis) clientOver(conn net.Conn) *goredis.Client {
	silenceRedis()
	return goredis.NewClient(&goredis.Options{
		Addr:     r.address,
		Dialer:   func(context.Context, string, string) (net.Conn, error) { return conn, nil },
		Username: r.user,
		Password: r.password,
		DB:       r.database,
		// One plain connection, with no retries or time limits but the attempt's.
		Protocol:                 2,
		PoolSize:                 1,
		MaxRetries:               -1,
		ReadTimeout:              -1,
		WriteTimeout:             -1,
		DisableIdentity:          true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	})
}

// redisFailure goes by an error's first word. The rest may repeat the command, password included.
func redisFailure(err error, attempt *probe.Attempt) await.Finding {
	reply, ok := errors.AsType[goredis.Error](err)
	if !ok {
		if strings.HasPrefix(err.Error(), "redis: ") && !attempt.Expired() {
			return await.Pending.Says("the answer is not in Redis's protocol")
		}
		return attempt.Failure(err)
	}
	return await.Pending.Says("%s", redisRefusal(reply.Error()))
}

func redisRefusal(message string) string {
	switch code, rest, _ := strings.Cut(message, " "); {
	case code == "LOADING":
		return "the server is still loading its data"
	case code == "WRONGPASS", strings.HasPrefix(rest, "invalid password"):
		return loginRefused
	case code == "NOAUTH":
		return "the server wants a password"
	case code == "NOPERM":
		return "the user may not run the check: PING, or EXISTS on the key"
	case code == "MOVED", code == "ASK":
		return "the key belongs to another node of the cluster"
	case strings.HasPrefix(rest, "DB index"):
		return noDatabase
	case strings.HasPrefix(rest, "max number of clients"):
		return noRoom
	case strings.HasPrefix(rest, "AUTH"), strings.HasPrefix(rest, "Client sent AUTH"):
		return "the server has no password set, but one was given"
	default:
		return "the server answers with the error " + code
	}
}
