package dbprobe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// pgx would send the options below to the server as settings, which then refuses the login. The
// names are squeezed.
const (
	// clientOptions tune libpq, JDBC, Prisma, Supabase or pgx in ways that mean nothing to one short login.
	clientOptions = "keepalives keepalivesidle keepalivesinterval keepalivescount tcpusertimeout fallbackapplicationname " +
		"sslcompression sslkeylogfile sslrenegotiationlimit gsslib gssdelegation loadbalancehosts " +
		"preparethreshold tcpkeepalive sockettimeout logintimeout rewritebatchedinserts stringtype " +
		"connectionlimit pooltimeout pgbouncer supa statementcachesize uselibpqcompat " +
		"poolmaxconns poolminconns poolmaxconnlifetime poolmaxconnidletime defaultqueryexecmode statementcachecapacity"
	// unsupportedOptions are libpq's ways to check or prove who is who that pgx lacks.
	unsupportedOptions = "gssencmode requirepeer oauthissuer oauthclientid oauthclientsecret oauthscope scramclientkey scramserverkey"
	pgxTLSOptions      = "sslmode sslcert sslkey sslcertmode sslrootcert sslnegotiation sslpassword sslsni"
)

func newPostgres(to target) (driver, error) {
	server := postgres{searchPath: to.options.take("currentschema")}
	if schema := to.options.take("schema"); schema != "" { // Prisma's is one name, in its exact case.
		server.searchPath = `"` + strings.ReplaceAll(schema, `"`, `""`) + `"`
	}
	hosts, addresses, err := takePostgresHosts(&to)
	if err != nil {
		return nil, err
	}
	security, err := takePostgresTLS(&to)
	if err != nil {
		return nil, err
	}
	if err := dropClientOptions(&to.options); err != nil {
		return nil, err
	}
	if server.config, err = parsePostgres(to, hosts); err != nil {
		return nil, err
	}
	security.apply(server.config)
	server.options = to.options
	server.config.RuntimeParams["application_name"] = cmp.Or(server.config.RuntimeParams["application_name"], applicationName)
	server.config.MaxProtocolMessageBodyLen = maxMessage
	server.hosts, server.config.LookupFunc = lookupIn(server.config, addresses)
	return server, nil
}

// takePostgresHosts returns the hosts as a URL has them, and any addresses that stand in for them.
func takePostgresHosts(to *target) (hosts string, addresses []string, err error) {
	if hostaddr := to.options.take("hostaddr"); hostaddr != "" {
		addresses = strings.Split(hostaddr, ",")
	}
	named := slices.ContainsFunc(to.options, func(o option) bool { return o.value != "" && (o.name == "host" || o.name == "service") })
	if len(to.hosts) == 0 && !named {
		if to.hosts = addresses; addresses == nil {
			return "", nil, errHost
		}
	}
	var encoded []string
	for _, host := range to.hosts {
		if port, portOnly := strings.CutPrefix(host, ":"); portOnly && named {
			encoded = append(encoded, ":"+escaped(port))
			continue
		}
		address, err := probe.ParseHost(strings.TrimSuffix(host, ":"))
		if strings.HasPrefix(host, "/") { // the folder of a Unix socket
			address.Host, address.Port, _ = strings.Cut(host, ":")
		} else if err != nil {
			return "", nil, errHost
		}
		// The parser takes brackets around any host, and decodes what is in them.
		encoded = append(encoded, strings.TrimSuffix("["+escaped(address.Host)+"]:"+escaped(address.Port), ":"))
	}
	return strings.Join(encoded, ","), addresses, nil
}

func dropClientOptions(given *options) error {
	given.take(strings.Fields(clientOptions)...)
	if mode := given.take("gssencmode"); mode != "disable" && mode != "prefer" {
		given.add("gssencmode", mode)
	}
	// JDBC spells these in its own way.
	given.add("application_name", given.take("applicationname"))
	given.add("connect_timeout", given.take("connecttimeout"))
	given.add("channel_binding", given.take("channelbinding"))
	// Most languages encode a blank as a plus sign, which libpq keeps. Around a switch it can mean nothing else.
	given.add("options", strings.NewReplacer("+-c+", " -c ", "-c+", "-c ", "+-", " -").Replace(given.take("options")))
	for _, o := range *given {
		if strings.Contains(o.name, ".") { // a setting of an extension or an application
			continue
		}
		if slices.Contains(strings.Fields(unsupportedOptions), squeezed(o.name)) || o.mayMeanTLS() && !slices.Contains(strings.Fields(pgxTLSOptions), o.name) {
			return fmt.Errorf("has an option that is not supported: %s; remove it", o.label())
		}
	}
	return nil
}

// parsePostgres leaves the rest to pgx, which also knows the PG* variables and ~/.pgpass.
func parsePostgres(to target, hosts string) (*pgconn.Config, error) {
	all := slices.Clone(to.options)
	all.add("user", to.user)
	all.add("password", to.password)
	config, err := pgconn.ParseConfig("postgres://" + hosts + "/" + escaped(to.database) + "?" + all.encode())
	invalid, ok := errors.AsType[*pgconn.ParseConfigError](err)
	if !ok {
		return config, err
	}
	invalid.ConnString = "" // so that only the complaint is searched
	for _, o := range to.options {
		if slices.Contains(strings.FieldsFunc(invalid.Error(), func(r rune) bool { return strings.ContainsRune(` :"()`, r) }), o.name) {
			return nil, fmt.Errorf(`has an option that PostgreSQL does not take with that value: %s; write options such as "?sslmode=verify-full"`, o.label())
		}
	}
	return nil, errors.New("has an option that PostgreSQL does not take, or names a certificate file that cannot be read; " +
		`write options such as "?sslmode=verify-full&sslrootcert=ca.pem"`)
}

// lookupIn counts the hosts, and resolves none: the attempt does, or has a route that needs no name.
func lookupIn(config *pgconn.Config, addresses []string) (int, pgconn.LookupFunc) {
	hosts := []pgconn.FallbackConfig{{Host: config.Host, Port: config.Port}}
	for _, fallback := range config.Fallbacks {
		hosts = append(hosts, pgconn.FallbackConfig{Host: fallback.Host, Port: fallback.Port})
	}
	hosts = slices.Compact(hosts) // Each is there twice if it may be tried with TLS and without.
	return len(hosts), func(_ context.Context, host string) ([]string, error) {
		if at := slices.IndexFunc(hosts, func(h pgconn.FallbackConfig) bool { return h.Host == host }); at >= 0 && at < len(addresses) {
			host = cmp.Or(addresses[at], host)
		}
		return []string{host}, nil
	}
}
