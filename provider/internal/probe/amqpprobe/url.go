package amqpprobe

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

const (
	exampleURL = `such as "amqps://user:password@mq.example.com:5671/vhost"`
	// MaxName is the most bytes that the protocol carries in the name of a queue or a virtual host.
	MaxName = 255
)

// Broker is what a URL says.
type Broker struct {
	// Address has no port if the URL has none.
	Address probe.Address
	// Secure is true for amqps.
	Secure         bool
	VirtualHost    string
	User, Password string
	// Mechanisms are the SASL mechanisms that the URL asks for, best first.
	Mechanisms []string
}

// ParseURL reads an AMQP URL. Its errors repeat no part of it, which the library's do.
func ParseURL(text string) (Broker, error) {
	address, err := url.Parse(text)
	// A raw /, ? or # in a password ends the host early, and the rest of the login lands behind it.
	if err != nil || strings.Contains(text, "#") || strings.Contains(address.EscapedPath()+address.RawQuery, "@") {
		return Broker{}, errors.New("must be a URL with any special characters percent-encoded, " + exampleURL +
			"; or give the login as user and password, which need no encoding")
	}
	broker := Broker{Secure: address.Scheme == "amqps", User: address.User.Username()}
	if address.Scheme != "amqp" && !broker.Secure {
		return Broker{}, errors.New("must start with amqp:// or amqps://, " + exampleURL)
	}
	if broker.Address, err = probe.ParseHost(address.Host); err != nil {
		return Broker{}, errors.New("must have one host, and no port outside 1 to 65535, " + exampleURL)
	}
	broker.Password, _ = address.User.Password()
	// As in RabbitMQ's Go and Python clients, a final slash alone means the default virtual host.
	broker.VirtualHost = cmp.Or(strings.TrimPrefix(address.Path, "/"), "/")
	if len(broker.VirtualHost) > MaxName {
		return Broker{}, errors.New("has a virtual host that is longer than the limit of 255 bytes")
	}
	broker.Mechanisms, err = parseOptions(address.RawQuery)
	return broker, err
}

// parseOptions returns the mechanisms. Options that tune a long-lived connection mean nothing here.
func parseOptions(query string) ([]string, error) {
	options, err := url.ParseQuery(strings.ToLower(query))
	if err != nil {
		return nil, errors.New(`must have options of the form "?heartbeat=30&auth_mechanism=plain"`)
	}
	for name := range options {
		for _, word := range []string{"ssl", "tls", "cert", "keyfile", "verify", "server_name"} {
			// Ignoring it could send the password with less protection than was asked for.
			if strings.Contains(name, word) {
				return nil, errors.New("has a TLS option; use amqps:// with the inputs caCert, clientCert, clientKey, " +
					"serverName or insecureSkipVerify instead, " + exampleURL)
			}
		}
	}
	var mechanisms []string
	for _, name := range options["auth_mechanism"] {
		if name = strings.ToUpper(name); name != plain && name != amqPlain && name != external {
			return nil, errors.New(`must have an auth_mechanism of plain, amqplain or external, such as "?auth_mechanism=external"`)
		}
		mechanisms = append(mechanisms, name)
	}
	return mechanisms, nil
}
