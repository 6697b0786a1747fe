// Package dbprobe waits for PostgreSQL, MySQL or Redis to take a real login and answer a query.
//
// The URL is a secret in all its parts. Servers repeat the user and the database when they refuse
// a login, so a refusal is put in our own words, and any other text is scrubbed.
package dbprobe

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

const (
	applicationName = "pulumi-wait"
	exampleURL      = `such as "postgres://user:password@db.example.com:5432/app"`
)

// driver speaks to one kind of server.
type driver interface {
	// try logs in, runs the check if there is one, and returns the server's version.
	try(ctx context.Context, attempt *probe.Attempt, check string) (string, await.Finding)
}

// Server is a database and a login for it.
type Server struct {
	// Product is PostgreSQL, MySQL or Redis.
	Product string

	driver   driver
	scrubber scrub.Scrubber
}

// SpeaksSQL reports whether the server's check is a query, and not a key.
func (s Server) SpeaksSQL() bool { return s.Product != redisProduct }

// ParseURL reads a connection URL. Its errors repeat no part of it.
func ParseURL(text string) (Server, error) {
	address, err := url.Parse(text)
	if err != nil || passwordSpills(address) {
		return Server{}, errors.New("must be a URL with any special characters in the password percent-encoded, " + exampleURL)
	}
	// SQLAlchemy names its driver in the scheme, as in postgresql+psycopg.
	address.Scheme, _, _ = strings.Cut(address.Scheme, "+")
	var server Server
	var open func(*url.URL) (driver, error)
	switch address.Scheme {
	case "postgres", "postgresql":
		server.Product, open = "PostgreSQL", newPostgres
	case "mysql", "mariadb":
		server.Product, open = "MySQL", newMySQL
	case "redis", "rediss", "valkey", "valkeys":
		server.Product, open = redisProduct, newRedis
	default:
		return Server{}, errors.New("must start with postgres://, mysql://, redis:// or rediss://, " + exampleURL)
	}
	for host := range strings.SplitSeq(address.Host, ",") {
		if _, err := probe.ParseHost(host); err != nil {
			return Server{}, errors.New("must have a host, and no port outside 1 to 65535, " + exampleURL)
		}
	}
	password, _ := address.User.Password()
	server.scrubber = scrub.Scrubber{}.WithParts(strings.TrimPrefix(address.String(), address.Scheme)).
		With(address.User.Username(), password, address.Hostname(), strings.TrimPrefix(address.Path, "/"))
	server.driver, err = open(address)
	return server, err
}

// passwordSpills reports a raw /, ? or # in a password. It ends the host early, so that a part of
// the login would be taken for the host, and sent to a resolver.
func passwordSpills(address *url.URL) bool {
	firstOption, _, _ := strings.Cut(address.RawQuery, "=")
	return address.Fragment != "" || strings.Contains(address.EscapedPath()+firstOption, "@")
}

// Probe is a server, and what it must hold.
type Probe struct {
	Server Server
	// Check is a query that has passed CheckQuery, or a Redis key, or empty.
	Check string
	// Tunnel, if set, names where the route leads.
	Tunnel string
}

// Source returns the probe as a source, whose result is the server's version.
func (p Probe) Source(options probe.Options) await.Source[string] {
	return probe.Source(p.goal(), options, func(ctx context.Context, attempt *probe.Attempt) (string, await.Finding) {
		version, found := p.Server.driver.try(ctx, attempt, p.Check)
		if found.State != await.Ready {
			found.Summary = p.Server.scrubber.Line(found.Summary)
		}
		for i, detail := range found.Details {
			found.Details[i] = p.Server.scrubber.Line(detail)
		}
		return version, found
	})
}

func (p Probe) goal() string {
	subject := p.Server.Product
	if p.Tunnel != "" {
		subject += " at " + p.Tunnel
	}
	switch {
	case p.Check == "":
		return subject + " to accept a login"
	case p.Server.SpeaksSQL():
		return subject + " to pass the query"
	default:
		return subject + " to have the key " + p.Check
	}
}

// What servers of all kinds say, in our own words.
const (
	loggedIn     = "logged in"
	loginRefused = "the login was refused: unknown user or wrong password"
	noDatabase   = "the database does not exist"
	noAccess     = "the user may not use the database"
	noRoom       = "the server has too many connections"
)
