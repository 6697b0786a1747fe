package soak

import (
	"errors"
	"net"
	"net/url"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/brokers"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// slowBrokers are the resources that only the full run has, since their servers take long to start.
var slowBrokers = []string{"WaitForAmqp", "WaitForTemporal"}

func (w *world) addKafka(t *testing.T) service {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1))
	require.NoError(t, err)
	t.Cleanup(cluster.Close)
	admin, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...))
	require.NoError(t, err)
	t.Cleanup(admin.Close)

	return w.addService(t, "Kafka", cluster.ListenAddrs()[0], func(address string, id int) target {
		name := nameOf(id)
		return target{resource: "WaitForKafka", inputs: object{"brokers": []any{address}, "topics": []any{name}}, set: func(s state) error {
			create, remove := kmsg.NewPtrCreateTopicsRequest(), kmsg.NewPtrDeleteTopicsRequest()
			create.Topics = []kmsg.CreateTopicsRequestTopic{{Topic: name, NumPartitions: 1, ReplicationFactor: 1}}
			remove.TopicNames, remove.Topics = []string{name}, []kmsg.DeleteTopicsRequestTopic{{Topic: &name}}
			_, err := admin.Request(t.Context(), pick[kmsg.Request](s, create, remove))
			return err
		}}
	})
}

func (w *world) addRabbitMQ(t *testing.T) {
	server, err := brokers.NewRabbitMQ(t.TempDir(), nil)
	testenv.Check(t, err)
	t.Cleanup(server.Stop)
	testenv.Check(t, server.Start(t.Context()))
	urlOf := func(address string) string {
		return (&url.URL{Scheme: "amqp", User: url.UserPassword("app", brokers.RabbitMQPassword), Host: address, Path: "/shop"}).String()
	}
	admin, err := amqp.Dial(urlOf(server.Address))
	require.NoError(t, err)
	t.Cleanup(func() { _ = admin.Close() })
	w.secrets = append(w.secrets, "canary")

	w.addService(t, "RabbitMQ", server.Address, func(address string, id int) target {
		queue := "orders-" + nameOf(id)
		return target{resource: "WaitForAmqp", inputs: object{"url": urlOf(address), "queue": queue, "pollInterval": "400ms"}, set: func(s state) error {
			channel, err := admin.Channel()
			if err != nil {
				return err
			}
			if s.ready {
				_, err = channel.QueueDeclare(queue, true, false, false, false, nil)
			} else {
				_, err = channel.QueueDelete(queue, false, false, false)
			}
			return errors.Join(err, channel.Close())
		}}
	})
}

func (w *world) addTemporal(t *testing.T) {
	server, err := brokers.NewTemporal(t.TempDir())
	testenv.Check(t, err)
	t.Cleanup(server.Stop)
	testenv.Check(t, server.Start(t.Context()))
	w.addSwitched(t, "Temporal", server.Address, "WaitForTemporal", func(address string) object {
		return object{"address": address, "namespace": "default"}
	})
}

// addSwitched is for a server whose own state cannot change fast enough. Each wait gets a port that leads to
// the server while the target is ready, and otherwise accepts connections only to hang up or say something else.
func (w *world) addSwitched(t *testing.T, name, backend, resource string, inputsFor func(address string) object) {
	w.addService(t, name, backend, func(address string, id int) target {
		var ports states
		port := servers.TCP(t, "127.0.0.1:0", func(conn net.Conn) {
			pick(ports.of(nameOf(id)), servers.Relay(address), func(net.Conn) {}, servers.Greet("SSH-2.0-other\r\n"))(conn)
		})
		inputs := inputsFor(port.Address())
		inputs["pollInterval"] = "400ms"
		return target{resource: resource, inputs: inputs, set: ports.setter(id)}
	})
}
