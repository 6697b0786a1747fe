package amqpprobe

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

var goodURLs = map[string]Broker{
	"amqp://mq":                       {Address: probe.Address{Host: "mq"}, VirtualHost: "/"},
	"amqp://mq/":                      {Address: probe.Address{Host: "mq"}, VirtualHost: "/"},
	"amqp://mq//":                     {Address: probe.Address{Host: "mq"}, VirtualHost: "/"},
	"amqp://mq:1/%2f":                 {Address: probe.Address{Host: "mq", Port: "1"}, VirtualHost: "/"},
	"amqp://[::1]/%2Fa%20b":           {Address: probe.Address{Host: "::1"}, VirtualHost: "/a b"},
	"AMQPS://MQ.test/Shop":            {Address: probe.Address{Host: "mq.test"}, VirtualHost: "Shop", Secure: true},
	"amqp://a%40b:p%2F:@q@mq":         {Address: probe.Address{Host: "mq"}, VirtualHost: "/", User: "a@b", Password: "p/:@q"},
	"amqp://mq?heartbeat=5&x=y":       {Address: probe.Address{Host: "mq"}, VirtualHost: "/"},
	"amqp://mq?auth_mechanism=Plain&": {Address: probe.Address{Host: "mq"}, VirtualHost: "/", Mechanisms: []string{plain}},
}

var badURLs = map[string]string{
	"canary:5672":                           "must start with amqp://",
	"amqp+ssl://canary:5671":                "must start with amqp://",
	"https://ann:canary@mq:15672":           "must start with amqp://",
	"amqp://":                               "must have one host",
	"amqp://ann:canary@/shop":               "must have one host",
	"amqp://ann:canary@mq:0":                "must have one host",
	"amqp://ann:canary@a,b:5672":            "must have one host",
	"amqp://ann:canary%@mq":                 "percent-encoded",
	"amqp://ann:canary/x@mq":                "percent-encoded",
	"amqp://ann:123/canary@mq":              "percent-encoded",
	"amqp://ann:123?canary=x@mq":            "percent-encoded",
	"amqp://ann:123#canary@mq":              "percent-encoded",
	"amqps://mq?cacertfile=canary":          "has a TLS option",
	"amqp://mq?SSL=canary":                  "has a TLS option",
	"amqp://mq?auth_mechanism=canary":       "must have an auth_mechanism of",
	"amqp://mq?canary;b":                    "must have options of the form",
	"amqp://mq/" + strings.Repeat("v", 256): "limit of 255 bytes",
}

func TestURLs(t *testing.T) {
	for text, want := range goodURLs {
		got, err := ParseURL(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range badURLs {
		_, err := ParseURL(text)
		require.ErrorContains(t, err, want, text)
		assert.NotContains(t, err.Error(), "canary")
	}
}

func TestTheDefaultPortGoesByTLS(t *testing.T) {
	broker := Broker{Address: probe.Address{Host: "mq"}}
	assert.Equal(t, "mq:5672", Probe{Broker: broker}.address())
	assert.Equal(t, "mq:5671", Probe{Broker: broker, TLS: &probe.TLS{}}.address())
}

func FuzzParseURL(f *testing.F) {
	for text := range goodURLs {
		f.Add(text)
	}
	for text := range badURLs {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		broker, err := ParseURL(text)
		if err != nil {
			assert.NotContains(t, err.Error(), "canary")
			return
		}
		_, err = probe.ParseAddress(Probe{Broker: broker}.address())
		assert.NoError(t, err)
		assert.NotEmpty(t, broker.VirtualHost)
	})
}
