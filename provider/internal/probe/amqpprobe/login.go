package amqpprobe

import (
	"cmp"

	amqp "github.com/rabbitmq/amqp091-go"
)

const (
	plain    = "PLAIN"
	amqPlain = "AMQPLAIN"
	external = "EXTERNAL"
	// guest is the user and the password that clients send when they are given none.
	guest = "guest"
)

func (p Probe) config() amqp.Config {
	config := amqp.Config{
		Vhost:      p.Broker.VirtualHost,
		Locale:     "en_US",
		Properties: amqp.Table{"product": "pulumi-wait", "connection_name": "pulumi-wait"},
	}
	user, password := cmp.Or(p.Broker.User, guest), cmp.Or(p.Broker.Password, guest)
	known := map[string]amqp.Authentication{
		plain:    &amqp.PlainAuth{Username: user, Password: password},
		amqPlain: &amqp.AMQPlainAuth{Username: user, Password: password},
		external: &amqp.ExternalAuth{},
	}
	for _, name := range p.mechanisms() {
		config.SASL = append(config.SASL, withRefusals{known[name], config.Properties})
	}
	return config
}

func (p Probe) mechanisms() []string {
	switch {
	case len(p.Broker.Mechanisms) > 0:
		return p.Broker.Mechanisms
	case p.Broker.User == "" && p.Broker.Password == "" && p.TLS != nil && p.TLS.Client != nil:
		return []string{external, plain, amqPlain}
	default:
		return []string{plain, amqPlain}
	}
}

// withRefusals asks the broker to say so when it refuses a login. RabbitMQ otherwise stays silent for
// 3 s and hangs up, which costs time and looks like any broken connection. The library overwrites
// the capabilities that it is given, and Response is the one call between that and sending them.
type withRefusals struct {
	amqp.Authentication
	properties amqp.Table
}

func (w withRefusals) Response() string {
	if capabilities, ok := w.properties["capabilities"].(amqp.Table); ok {
		capabilities["authentication_failure_close"] = true
	}
	return w.Authentication.Response()
}
