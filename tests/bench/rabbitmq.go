package main

import (
	"os"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/brokers"
)

func (b *bench) lagToRabbitMQ() []row {
	rabbit := must(brokers.NewRabbitMQ(must(os.MkdirTemp(b.scratch, "")), nil))
	defer rabbit.Stop()
	check(rabbit.Start(b.ctx))
	return b.lagToServer("RabbitMQ", rabbit.Address, "WaitForAmqp", "rabbitmq", func(address string) string {
		return "amqp://guest:guest@" + address + "/"
	})
}
