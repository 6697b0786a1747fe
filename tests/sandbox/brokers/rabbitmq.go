package brokers

import (
	"context"
	"fmt"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// RabbitMQPassword is the password of the user "app". It has every character that a URL must encode.
const RabbitMQPassword = "canary/?#@:% mq"

// "guest" may use both virtual hosts, "app" only "shop", and "client" logs in with a certificate.
const rabbitMQDefinitions = `{
	"vhosts": [{"name": "/"}, {"name": "shop"}],
	"users": [
		{"name": "guest", "password": "guest", "tags": []},
		{"name": "app", "password": "` + RabbitMQPassword + `", "tags": []},
		{"name": "CN=client", "password_hash": "", "tags": []}
	],
	"permissions": [
		{"user": "guest", "vhost": "/", "configure": ".*", "read": ".*", "write": ".*"},
		{"user": "guest", "vhost": "shop", "configure": ".*", "read": ".*", "write": ".*"},
		{"user": "app", "vhost": "shop", "configure": "^orders", "read": "^orders", "write": "^orders"},
		{"user": "CN=client", "vhost": "/", "configure": "", "read": "", "write": ""}
	]
}`

// RabbitMQ is a real RabbitMQ node, with a port mapper (epmd) of its own.
type RabbitMQ struct {
	Address string
	// TLSAddress demands a client certificate.
	TLSAddress string
	server
	epmd string
}

// NewRabbitMQ writes the node's settings into dir, and reserves its addresses. Without certificates it has no TLS.
func NewRabbitMQ(dir string, certificates *Certificates) (*RabbitMQ, error) {
	r := &RabbitMQ{server: server{dir: dir}}
	if _, err := sandbox.Find("rabbitmq-server"); err != nil {
		return nil, err
	}
	if err := reserve(&r.Address, &r.TLSAddress, &r.epmd); err != nil {
		return nil, err
	}
	settings := fmt.Sprintf(`
listeners.tcp.default = %s
definitions.import_backend = local_filesystem
definitions.local.path = %s/definitions.json
auth_mechanisms.1 = PLAIN
auth_mechanisms.2 = AMQPLAIN
auth_mechanisms.3 = EXTERNAL
cluster_name = sandbox
log.console = true
log.file = false
`, r.Address, dir)
	files := map[string]string{"definitions.json": rabbitMQDefinitions, "enabled_plugins": "[rabbitmq_auth_mechanism_ssl].", "rabbitmq-env.conf": ""}
	if certificates != nil {
		files["cert.pem"], files["key.pem"], files["ca.pem"] = certificates.Cert, certificates.Key, certificates.CA
		settings += fmt.Sprintf(`
listeners.ssl.default = %[1]s
ssl_options.certfile = %[2]s/cert.pem
ssl_options.keyfile = %[2]s/key.pem
ssl_options.cacertfile = %[2]s/ca.pem
ssl_options.verify = verify_peer
ssl_options.fail_if_no_peer_cert = true
`, r.TLSAddress, dir)
	}
	files["rabbitmq.conf"] = settings
	return r, r.write(files)
}

// Start starts the node, and waits until it has finished starting.
func (r *RabbitMQ) Start(ctx context.Context) error {
	// Left to itself, Erlang starts an epmd that listens on every interface and outlives the node.
	env := []string{"ERL_EPMD_ADDRESS=127.0.0.1", "ERL_EPMD_PORT=" + portOf(r.epmd)}
	if err := r.start(ctx, listening(r.epmd), env, "epmd"); err != nil {
		return err
	}
	env = append(env,
		// One scheduler that does not spin, and the distribution on loopback.
		"ERL_AFLAGS=+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
		"RABBITMQ_NODENAME=rabbit@localhost",
		"RABBITMQ_CONF_ENV_FILE="+r.dir+"/rabbitmq-env.conf",
		"RABBITMQ_CONFIG_FILE="+r.dir+"/rabbitmq.conf",
		"RABBITMQ_ENABLED_PLUGINS_FILE="+r.dir+"/enabled_plugins",
		"RABBITMQ_MNESIA_BASE="+r.dir+"/data",
		"RABBITMQ_LOG_BASE="+r.dir+"/log",
		// The script then turns into the node, which so gets the signal when its parent dies.
		"RABBITMQ_ALLOW_INPUT=true",
	)
	// Were it not named here, the node would try out a distribution port on every interface. Its
	// syslog client opens a socket even when it is not used.
	return r.start(ctx, r.logged("Server startup complete"), env, "rabbitmq-server", "-noinput", "-sname", "rabbit@localhost",
		"-syslog", "protocol", "{rfc3164,udp,[{ip,{127,0,0,1}}]}")
}
