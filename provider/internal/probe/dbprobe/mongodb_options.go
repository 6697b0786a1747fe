package dbprobe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	mongooptions "go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/dns"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

const mongoPort = "27017"

// mongoDB is a deployment, as its URL describes it.
type mongoDB struct {
	target   target
	seeds    []probe.Address
	security security
	// seedList is set for mongodb+srv, whose one seed is a name to look up.
	seedList *dns.ParseHostsOptions
}

// mongoSettings are the options that matter to one login.
type mongoSettings struct {
	login                *mongooptions.Credential
	replicaSet           string
	direct, loadBalanced bool
}

func newMongoDB(to target) (driver, error) {
	var server mongoDB
	var err error
	if server.seeds, err = to.addresses(mongoPort); err != nil {
		return nil, err
	}
	if server.security, err = to.takeSecurity(); err != nil {
		return nil, err
	}
	if to.scheme.name == seedListScheme {
		if _, err := netip.ParseAddr(server.seeds[0].Host); err == nil || len(to.hosts) > 1 || strings.Contains(to.hosts[0], ":") {
			return nil, errors.New(`must have one host name and no port after mongodb+srv://, such as "mongodb+srv://cluster0.example.mongodb.net"`)
		}
		to.options.take("srvmaxhosts")
		server.seedList = &dns.ParseHostsOptions{SRVServiceName: to.options.take("srvservicename"), StopOnErr: true}
		if suffix := to.options.take("srvallowedhostssuffix"); suffix != "" {
			if server.seedList.AllowedHostsSuffix, err = dns.NormalizeSRVAllowedHostsSuffix(suffix); err != nil {
				return nil, errors.New(`has an srvAllowedHostsSuffix that is no domain such as "example.com"`)
			}
		}
	}
	if mechanism := to.options.take("authmechanism"); !strings.EqualFold(mechanism, "DEFAULT") { // as Compass writes it
		to.options.add("authMechanism", mechanism)
	}
	server.target = to
	_, err = server.settings(nil)
	return server, err
}

// settings has the driver read the options, after any from DNS. It gets a stand-in for the hosts, since
// it would look up a mongodb+srv name even in a preview, with no time limit.
func (m mongoDB) settings(published []string) (mongoSettings, error) {
	to, login := m.target, ""
	if to.password != "" {
		login = ":" + escaped(to.password)
	}
	if to.user != "" {
		login = escaped(to.user) + login + "@"
	} else if login != "" {
		return mongoSettings{}, errors.New("has no user for the password; put one in it, or set user")
	}
	query := strings.Join(append(published, to.options.encode()), "&")
	parsed := mongooptions.Client().ApplyURI("mongodb://" + login + "host/" + escaped(to.database) + "?" + query)
	if err := parsed.Validate(); err != nil {
		return mongoSettings{}, mongoOptionError(err, to.options)
	}
	if parsed.Auth != nil {
		// The others fetch credentials from elsewhere, or need a C library.
		parsed.Auth.AuthMechanism = strings.ToUpper(parsed.Auth.AuthMechanism)
		if !slices.Contains([]string{"", "SCRAM-SHA-1", "SCRAM-SHA-256", "PLAIN", "MONGODB-X509"}, parsed.Auth.AuthMechanism) {
			return mongoSettings{}, errors.New("has an authMechanism that is not supported; use SCRAM-SHA-256, SCRAM-SHA-1, PLAIN or MONGODB-X509")
		}
	}
	return mongoSettings{
		login: parsed.Auth, replicaSet: *cmp.Or(parsed.ReplicaSet, new("")),
		direct: *cmp.Or(parsed.Direct, new(false)), loadBalanced: *cmp.Or(parsed.LoadBalanced, new(false)),
	}, nil
}

// mongoOptionError does not pass on the driver's words, some of which quote a value.
func mongoOptionError(err error, given options) error {
	complaint := squeezed(strings.ReplaceAll(err.Error(), " ", ""))
	if strings.Contains(complaint, "requiredfor") {
		return errors.New("has an authMechanism that needs a user and a password; put them in it, or set user and password")
	}
	const example = `write options such as "?replicaSet=rs0&authSource=admin"`
	for _, o := range given {
		if name := squeezed(o.name); strings.Contains(complaint, `"`+name+`"`) || len(name) > 4 && strings.Contains(complaint, name) {
			return fmt.Errorf("has an option that MongoDB does not take as it is given: %s; %s", o.label(), example)
		}
	}
	return errors.New("has options that MongoDB does not take together, or with that login; " + example)
}

// lookUp returns the hosts and options that DNS publishes for a mongodb+srv name. The driver's
// resolver checks that they lie in the name's own domain.
func (m mongoDB) lookUp(ctx context.Context) (seeds []probe.Address, published []string, err error) {
	var textErr error
	resolver := dns.Resolver{
		LookupSRV: func(service, protocol, name string) (string, []*net.SRV, error) {
			return net.DefaultResolver.LookupSRV(ctx, service, protocol, name)
		},
		LookupTXT: func(name string) (records []string, err error) {
			records, textErr = net.DefaultResolver.LookupTXT(ctx, name)
			return records, textErr
		},
	}
	name := m.seeds[0].Host
	found := target{}
	if found.hosts, err = resolver.ParseHosts(name, *m.seedList); err != nil {
		return nil, nil, err
	}
	if published, err = resolver.GetConnectionArgsFromTXT(name); err != nil {
		return nil, nil, err
	}
	// The driver goes on without the record, and would then log in to the wrong database.
	if failure, ok := errors.AsType[*net.DNSError](textErr); ok && !failure.IsNotFound {
		return nil, nil, failure
	}
	found.hosts = found.hosts[:min(len(found.hosts), maxHosts)]
	if seeds, err = found.addresses(mongoPort); err != nil {
		return nil, nil, dns.ErrInvalidSRVTarget
	}
	return seeds, published, nil
}
