package kafkaprobe

import (
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

// judge goes by one broker's metadata alone. Its lists are in no fixed order.
func judge(metadata *kmsg.MetadataResponse, minBrokers int, topics []string) await.Finding {
	if metadata.ErrorCode != 0 {
		return await.Pending.Says("the broker answers with %s", errorName(metadata.ErrorCode))
	}
	live := map[int32]bool{}
	for _, broker := range metadata.Brokers {
		live[broker.NodeID] = true
	}
	var problems []await.Finding
	if least := max(minBrokers, 1); len(live) < least {
		problems = append(problems, await.Pending.Says("the cluster has %d of %s", len(live), count(least, "broker")))
	}
	reported, partitions := byName(metadata.Topics), 0
	for _, name := range topics {
		if found := judgeTopic(name, reported[name], live); found.State != await.Ready {
			problems = append(problems, found)
		}
		partitions += len(reported[name].Partitions)
	}
	switch {
	case len(problems) > 0:
		return combine(problems)
	case len(topics) == 0:
		return await.Ready.Says("%s", count(len(live), "broker"))
	default:
		return await.Ready.Says("%s; %s with %s, each with a leader",
			count(len(live), "broker"), count(len(topics), "topic"), count(partitions, "partition"))
	}
}

func byName(topics []kmsg.MetadataResponseTopic) map[string]kmsg.MetadataResponseTopic {
	named := map[string]kmsg.MetadataResponseTopic{}
	for _, topic := range topics {
		if topic.Topic != nil {
			named[*topic.Topic] = topic
		}
	}
	return named
}

func isMissing(topic kmsg.MetadataResponseTopic) bool {
	return topic.Topic == nil || topic.ErrorCode == kerr.UnknownTopicOrPartition.Code
}

func judgeTopic(name string, topic kmsg.MetadataResponseTopic, live map[int32]bool) await.Finding {
	switch code := topic.ErrorCode; {
	case isMissing(topic):
		return probe.Absent("the topic %s does not exist", name)
	case code == kerr.TopicAuthorizationFailed.Code:
		return probe.NeedsFix("the user lacks the Describe permission on the topic %s", name)
	case code != 0 && code != kerr.LeaderNotAvailable.Code:
		return await.Pending.Says("the broker answers for the topic %s with %s", name, errorName(code))
	case code != 0, len(topic.Partitions) == 0:
		return await.Pending.Says("the topic %s has no leaders yet", name)
	}
	var leaderless []int32
	for _, partition := range topic.Partitions {
		// A follower that is down does not keep a leader from serving.
		sound := partition.ErrorCode == 0 || partition.ErrorCode == kerr.ReplicaNotAvailable.Code
		if !sound || partition.Leader < 0 || !live[partition.Leader] {
			leaderless = append(leaderless, partition.Partition)
		}
	}
	if len(leaderless) == 0 {
		return await.Finding{State: await.Ready}
	}
	return await.Pending.Says("the topic %s has no leader for %d of %s, such as partition %d",
		name, len(leaderless), count(len(topic.Partitions), "partition"), slices.Min(leaderless))
}

// combine puts the first problem in the summary, and the others in the details.
func combine(problems []await.Finding) await.Finding {
	found := problems[0]
	for _, other := range problems[1:] {
		found.Details = append(found.Details, other.Summary)
		found.NeedsFix = found.NeedsFix || other.NeedsFix
	}
	if len(problems) > 1 {
		found.Summary += fmt.Sprintf(" (and %d more)", len(problems)-1)
	}
	return found
}

func errorName(code int16) string {
	if known := kerr.TypedErrorForCode(code); known != nil && known.Code == code {
		return known.Message
	}
	return fmt.Sprintf("error code %d", code)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
