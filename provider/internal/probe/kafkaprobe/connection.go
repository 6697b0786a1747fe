package kafkaprobe

import (
	"encoding/binary"
	"io"
	"net"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// maxResponse leaves room for some 300,000 partitions.
const maxResponse = 16 << 20

// refusal is an answer that ends an attempt, in our own words.
type refusal struct{ await.Finding }

func (r refusal) Error() string { return r.Summary }

func refused(format string, args ...any) error { return refusal{await.Pending.Says(format, args...)} }

// refusedForGood is for an answer that more time alone will hardly change.
func refusedForGood(format string, args ...any) error {
	return refusal{probe.NeedsFix(format, args...)}
}

func notKafka() error { return refused("the answer is not in Kafka's protocol") }

// connection exchanges requests and responses with one broker.
type connection struct {
	net.Conn
	requests int32
	// versions holds the newest version that the broker takes of each kind of request.
	versions map[int16]int16
}

// greet learns the broker's versions, which it tells before any login.
func (c *connection) greet() error {
	response, err := send[*kmsg.ApiVersionsResponse](c, kmsg.NewPtrApiVersionsRequest())
	if err != nil {
		return err
	}
	if response.ErrorCode != 0 {
		return refused("the broker answers with %s", errorName(response.ErrorCode))
	}
	c.versions = map[int16]int16{}
	for _, offered := range response.ApiKeys {
		c.versions[offered.ApiKey] = offered.MaxVersion
	}
	// Before version 4, asking for a topic's metadata could create the topic.
	switch version, offered := c.versions[kmsg.Metadata.Int16()]; {
	case !offered:
		return refusedForGood("the port belongs to a KRaft controller, not to a broker")
	case version < 4:
		return refusedForGood("the broker is older than Kafka 0.11")
	}
	return nil
}

// send makes a request in the newest version that both sides know, or in version 0 before the greeting.
func send[Response kmsg.Response](c *connection, request kmsg.Request) (Response, error) {
	request.SetVersion(max(0, min(request.MaxVersion(), c.versions[request.Key()])))
	response := request.ResponseKind().(Response)
	c.requests++
	formatter := kmsg.NewRequestFormatter(kmsg.FormatterClientID("pulumi-wait"))
	if _, err := c.Write(formatter.AppendRequest(nil, request, c.requests)); err != nil {
		return response, err
	}
	return response, receive(c, c.requests, response)
}

// receive reads one response: its size, the number of its request, tags if it is flexible, and its body.
func receive(from io.Reader, request int32, response kmsg.Response) error {
	var header [8]byte
	got, err := io.ReadFull(from, header[:])
	size, number := int64(binary.BigEndian.Uint32(header[:4]))-4, int32(binary.BigEndian.Uint32(header[4:]))
	const tlsAlert = "\x15\x03"
	switch {
	case got >= len(tlsAlert) && string(header[:len(tlsAlert)]) == tlsAlert:
		return refusedForGood("the port expects TLS; set tls to true")
	case err != nil:
		return err
	case number != request || size < 0:
		return notKafka()
	case size > maxResponse:
		return refusedForGood("the answer is larger than the limit of 16 MiB")
	}
	body := kbin.Reader{Src: make([]byte, size)}
	if _, err := io.ReadFull(from, body.Src); err != nil {
		return err
	}
	if response.IsFlexible() {
		kmsg.SkipTags(&body)
	}
	if !body.Ok() || response.ReadFrom(body.Src) != nil {
		return notKafka()
	}
	return nil
}
