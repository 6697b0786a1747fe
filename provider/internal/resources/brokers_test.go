package resources

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs/inputstest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
)

func TestBrokerInputs(t *testing.T) {
	const valid = ""
	for r, cases := range map[*lifecycle.Resource]map[string]string{
		WaitForAMQP: {
			`url: "amqps://mq/%2f", password: " ", serverName: mq, minConsumers: 0`: valid,
			`url: "?", caCert: "?", queue: "?", minConsumers: 2`:                    valid,
			`url: "amqp://mq", serverName: "?", minConsumers: "?"`:                  valid,
			`url: "mq:5672", password: canary`:                                      "url must start with amqp://",
			`url: "amqp://ann:canary@mq", clientKey: canary`:                        "clientKey needs clientCert",
			`url: "amqp://mq", minConsumers: 1`:                                     "minConsumers needs queue",
			`url: "amqp://mq", queue: q, minConsumers: -1`:                          "minConsumers must be 0 or more",
			`url: "amqp://mq", queue: " "`:                                          "queue must not be empty",
			`url: "amqp://mq", queue: ` + strings.Repeat("q", 256):                  "queue is longer than the limit of 255 bytes",
		},
		WaitForKafka: {
			`brokers: "SASL_SSL://a:1,b:2", user: u, password: p, saslMechanism: scram_sha_512`: valid,
			`viaService: "kafka:9092", topics: "a,b", tls: true`:                                valid,
			`brokers: "?", topics: "?", minBrokers: "?", saslMechanism: "?"`:                    valid,
			`brokers: "SASL_SSL://a", tls: "?", user: "?", password: "?"`:                       valid,
			`brokers: "PLAINTEXT://a", caCert: "?"`:                                             valid,
			`topics: [a]`:                                                                       "brokers or viaService is required",
			`brokers: []`:                                                                       "brokers must not be empty",
			`brokers: "kafka://ann:canary@a:1"`:                                                 "brokers must hold no login",
			`brokers: a, topics: ["a b"]`:                                                       "topics must have names of",
			`brokers: a, minBrokers: 0`:                                                         "minBrokers must be 1 or more",
			`brokers: "SSL://a", tls: false`:                                                    "tls is false, but the scheme in brokers asks for TLS",
			`brokers: "PLAINTEXT://a", tls: true`:                                               "brokers has a scheme without TLS",
			`brokers: "SASL_SSL://a"`:                                                           "needs user and password",
			`brokers: a, saslMechanism: PLAIN`:                                                  "saslMechanism needs user and password",
			`brokers: a, saslMechanism: GSSAPI`:                                                 "must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512",
			`brokers: a, user: canary`:                                                          "user needs password",
			`brokers: a, password: canary`:                                                      "password needs user",
		},
		WaitForTemporal: {
			`address: t, taskQueue: q, workerIdentity: "^v2", apiKey: "Bearer k", tls: false`: valid,
			`viaService: "t:grpc", taskQueue: "?", workerIdentity: w, apiKey: "?"`:            valid,
			`namespace: shop`:                               "address or viaService is required",
			`address: "https://ann:canary@t:7233"`:          "address must be a host and a port",
			`address: t, workerIdentity: w`:                 "workerIdentity needs taskQueue",
			`address: t, taskQueue: q, workerIdentity: "("`: "workerIdentity is not a valid regular expression",
			`address: t, apiKey: "canary\r\nx: y"`:          "apiKey must be one line of ASCII text",
		},
	} {
		for given, want := range cases {
			problems, name := problemsWith(t, r, inputstest.Parse(t, given)), fmt.Sprintf("%s{%s}", r.Name, given)
			assert.Equal(t, want == valid, problems == "", "%s: %s", name, problems)
			assert.Contains(t, problems, want, name)
			assert.NotContains(t, problems, "canary", name)
		}
	}
}
