package kafkaprobe

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

func TestBrokerLists(t *testing.T) {
	for text, want := range map[string]struct {
		addresses string
		security  Security
	}{
		"a:1":                                 {"[a:1]", Security{}},
		"A, b:2,\r\n[::1]:3,a:9092,":          {"[a:9092 b:2 [::1]:3]", Security{}},
		"bootstrap.servers=a:1,b:2":           {"[a:1 b:2]", Security{}},
		"kafka://a:1/":                        {"[a:1]", Security{}},
		"PLAINTEXT://a:1":                     {"[a:1]", Security{Plaintext: true}},
		"kafka+ssl://a:1,kafka+ssl://b:2":     {"[a:1 b:2]", Security{TLS: true}},
		"sasl_plaintext://a:1":                {"[a:1]", Security{Plaintext: true, Login: true}},
		"SASL_SSL://a:1,b:2,SASL_SSL://c:3\n": {"[a:1 b:2 c:3]", Security{TLS: true, Login: true}},
	} {
		addresses, security, err := ParseBrokers([]string{text})
		require.NoError(t, err, text)
		assert.Equal(t, want.addresses, fmt.Sprint(addresses), text)
		assert.Equal(t, want.security, security, text)
	}
	for text, want := range map[string]string{
		" , ":                           "must not be empty",
		"kafka://ann:can,ary@canary:1":  "must hold no login",
		"INTERNAL://canary:1":           "must have no scheme but",
		"SSL://canary:1,PLAINTEXT://b":  "must have the same scheme",
		"PLAINTEXT://:9092":             "must list hosts",
		"canary:65536":                  "must list hosts",
		"canary:2181/kafka":             "must list hosts",
		"canary,9092":                   "must list hosts",
		"canary:1;b:2":                  "must list hosts",
		strings.Repeat("canary,", 1001): "limit of 1,000",
	} {
		_, _, err := ParseBrokers([]string{text})
		require.ErrorContains(t, err, want, text)
		assert.NotContains(t, err.Error(), "canary")
	}
}

func TestTopicLists(t *testing.T) {
	topics, err := ParseTopics([]string{"b.v1, A_1", "b.v1", "__consumer_offsets"})
	require.NoError(t, err)
	assert.Equal(t, []string{"A_1", "__consumer_offsets", "b.v1"}, topics)
	for _, bad := range []string{"my topic", "orders-*", "..", "é", ",", strings.Repeat("t", 250)} {
		_, err := ParseTopics([]string{bad})
		assert.ErrorContains(t, err, `such as ["orders"`, bad)
	}
}

func FuzzParseBrokers(f *testing.F) {
	for _, seed := range []string{"a:1, b", "SASL_SSL://[::1]:9092/", "kafka://ann:canary@a", "bootstrap.servers=a:1\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		addresses, _, err := ParseBrokers([]string{text})
		if err != nil {
			assert.NotContains(t, err.Error(), "canary")
			return
		}
		assert.NotEmpty(t, addresses)
		for _, address := range addresses {
			_, err := probe.ParseAddress(address.String())
			assert.NoError(t, err)
		}
	})
}
