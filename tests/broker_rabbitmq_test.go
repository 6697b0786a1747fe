package tests

import (
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/brokers"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestRabbitMQ(t *testing.T) {
	t.Parallel()
	w := newBrokerWorld(t)
	rabbit, err := brokers.NewRabbitMQ(t.TempDir(), new(w.certificates()))
	testenv.Check(t, err)
	t.Cleanup(rabbit.Stop)
	balancer := servers.TCP(t, servers.Address(t), servers.Relay(rabbit.Address))
	w.expose(rabbit.Address)

	s := w.stack(brokers.RabbitMQPassword, `
		guest Amqp: url: "amqp://%[1]s/%%2f"
		legacy Amqp: url: "amqp://%[1]s/?auth_mechanism=amqplain&heartbeat=30"
		queue Amqp: url: "amqp://ann:wrong@%[3]s/shop", user: app, password: "${password}", queue: orders, minConsumers: 2
		exclusive Amqp: url: "amqp://%[1]s/shop", queue: replies
		certificate Amqp: url: "amqp://%[2]s", caCert: "${ca}", clientCert: "${cert}", clientKey: "${key}"
		tunnel Amqp: url: "amqp://localhost:1/shop", viaService: "broker:80", queue: orders`,
		rabbit.Address, rabbit.TLSAddress, balancer.Address())
	run := s.StartUp()
	run.AwaitMessage("guest", "connection refused")
	run.AwaitMessage("queue", "the connection was closed without an answer")
	run.AwaitMessage("tunnel", "the pod refuses connections on port 80")
	require.NoError(t, rabbit.Start(t.Context()))
	for _, name := range []string{"queue", "exclusive", "tunnel"} {
		run.AwaitMessage(name, "the queue does not exist")
	}

	application, err := amqp.Dial("amqp://" + rabbit.Address + "/shop")
	require.NoError(t, err)
	defer application.Close()
	channel := func() *amqp.Channel {
		opened, err := application.Channel()
		require.NoError(t, err)
		return opened
	}
	assertAbsent := func(queue string) {
		_, err := channel().QueueDeclarePassive(queue, false, false, false, false, nil)
		require.ErrorContains(t, err, "NOT_FOUND", "a probe declared the queue")
	}
	assertAbsent("orders")
	worker := channel()
	_, err = worker.QueueDeclare("replies", false, false, true, false, nil)
	require.NoError(t, err)
	_, err = worker.QueueDeclare("orders", true, false, false, false, amqp.Table{"x-queue-type": "quorum"})
	require.NoError(t, err)
	for _, seen := range []string{"0 of 2 consumers", "1 of 2 consumers"} {
		run.AwaitMessage("queue", seen)
		_, err = worker.Consume("orders", "", false, false, false, false, nil)
		require.NoError(t, err)
	}
	w.passes(s, run)
	assert.Equal(t, "the queue exists and has 2 consumers", s.Outputs("queue")["summary"])
	assert.Regexp(t, `^\d+\.\d+\.\d+$`, s.Outputs("tunnel")["serverVersion"])
	assert.Contains(t, rabbit.Output(), "user 'CN=client' authenticated")
	assert.NotContains(t, rabbit.Output(), "client unexpectedly closed TCP connection")
	balancer.AwaitIdle(t)

	// RabbitMQ takes 3 s to hang up on a wrong password, so "login" shows that it is asked to answer instead.
	w.fails(w.stack(brokers.RabbitMQPassword, `
		late Amqp: url: "amqp://%[1]s/shop", queue: typo, timeout: 1s
		login Amqp: url: "amqp://%[1]s/shop", user: app, password: "${password}x", attemptTimeout: 2s
		vhost Amqp: url: "amqp://%[1]s/elsewhere", attemptTimeout: 1m
		access Amqp: url: "amqp://%[1]s", user: app, password: "${password}", attemptTimeout: 1m
		consumers Amqp: url: "amqp://%[1]s/shop", queue: replies, minConsumers: 1, attemptTimeout: 1m
		untrusted Amqp: url: "amqps://%[2]s", attemptTimeout: 1m
		plain Amqp: url: "amqp://%[2]s", attemptTimeout: 1m
		secure Amqp: url: "amqps://%[1]s", attemptTimeout: 1m`, rabbit.Address, rabbit.TLSAddress),
		map[string]string{
			"login":     "the login was refused",
			"vhost":     "the virtual host does not exist",
			"access":    "the user may not use the virtual host",
			"consumers": "its consumers cannot be counted",
			"untrusted": "signed by an unknown authority",
			"plain":     "not in AMQP 0-9-1",
			"secure":    "does not speak TLS",
		})
	assertAbsent("typo")
}
