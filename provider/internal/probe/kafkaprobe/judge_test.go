package kafkaprobe

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

func healthyMetadata() *kmsg.MetadataResponse {
	return &kmsg.MetadataResponse{
		Brokers: []kmsg.MetadataResponseBroker{{NodeID: 0}, {NodeID: 7}},
		Topics: []kmsg.MetadataResponseTopic{{
			Topic:      new("orders"),
			Partitions: []kmsg.MetadataResponseTopicPartition{{Partition: 1, Leader: 7}, {Partition: 0, Leader: 0}},
		}},
	}
}

func TestJudge(t *testing.T) {
	type metadata = kmsg.MetadataResponse
	const passes = "2 brokers; 1 topic with 2 partitions, each with a leader"
	const leaderless = "the topic orders has no leader for 1 of 2 partitions, such as partition 1"
	for _, c := range []struct {
		want   string
		change func(*metadata)
	}{
		{passes, func(*metadata) {}},
		{passes, func(m *metadata) { m.Topics[0].Partitions[0].ErrorCode = kerr.ReplicaNotAvailable.Code }},
		{leaderless, func(m *metadata) { m.Topics[0].Partitions[0].Leader = -1 }},
		{leaderless, func(m *metadata) { m.Topics[0].Partitions[0].Leader = 3 }},
		{leaderless, func(m *metadata) { m.Topics[0].Partitions[0].ErrorCode = kerr.ListenerNotFound.Code }},
		{"the topic orders has no leaders yet", func(m *metadata) { m.Topics[0].Partitions = nil }},
		{"the topic orders has no leaders yet", func(m *metadata) { m.Topics[0].ErrorCode = kerr.LeaderNotAvailable.Code }},
		{"the topic orders does not exist", func(m *metadata) { m.Topics = nil }},
		{"the topic orders does not exist", func(m *metadata) { m.Topics[0].Topic = new("Orders") }},
		{"the broker answers for the topic orders with error code 9999", func(m *metadata) { m.Topics[0].ErrorCode = 9999 }},
		{"the broker answers with REBOOTSTRAP_REQUIRED", func(m *metadata) { m.ErrorCode = kerr.RebootstrapRequired.Code }},
		{"the cluster has 1 of 2 brokers (and 1 more)", func(m *metadata) { m.Brokers[1].NodeID = 0 }},
		{"the cluster has 0 of 2 brokers (and 1 more)", func(m *metadata) { *m = metadata{} }},
	} {
		given := healthyMetadata()
		c.change(given)
		found := judge(given, 2, []string{"orders"})
		assert.Equal(t, c.want, found.Summary)
		assert.Equal(t, c.want == passes, found.State == await.Ready, c.want)
	}
	assert.Equal(t, "the cluster has 0 of 1 broker", judge(&metadata{}, 0, nil).Summary)
}

func FuzzReceive(f *testing.F) {
	for _, version := range []int16{4, 12} {
		seed := healthyMetadata()
		seed.Version = version
		body := []byte{0, 0, 0, 1}
		if seed.IsFlexible() {
			body = append(body, 0)
		}
		body = seed.AppendTo(body)
		f.Add(slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body), seed.IsFlexible())
	}
	f.Add([]byte("HTTP/1.1 400 Bad Request\r\n\r\n"), false)
	f.Fuzz(func(t *testing.T, sent []byte, flexible bool) {
		metadata := &kmsg.MetadataResponse{Version: 4}
		if flexible {
			metadata.Version = 12
		}
		if receive(bytes.NewReader(sent), 1, metadata) == nil && judge(metadata, 1, []string{"orders"}).State == await.Ready {
			assert.Contains(t, string(sent), "orders")
		}
	})
}
