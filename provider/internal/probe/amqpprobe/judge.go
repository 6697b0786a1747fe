package amqpprobe

import (
	"fmt"
	"slices"
	"strings"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

func judgeConsumers(count, least int) await.Finding {
	if count < least {
		return await.Pending.Says("the queue has %d of %s", count, consumers(least))
	}
	return await.Ready.Says("the queue exists and has %s", consumers(count))
}

func judgeQueueRefusal(refusal *amqp.Error, minConsumers int) await.Finding {
	switch code := refusal.Code; {
	case code == amqp.NotFound && mentions(refusal, "is down or inaccessible", "has crashed", "stopped by supervisor", "failed to perform"):
		return await.Pending.Says("the queue is unavailable: its node or its process is down")
	case code == amqp.NotFound:
		return probe.Absent("the queue does not exist")
	case code == amqp.ResourceLocked && minConsumers == 0:
		return await.Ready.Says("the queue exists, and is exclusive to another connection")
	case code == amqp.ResourceLocked:
		return probe.NeedsFix("the queue is exclusive to another connection, so its consumers cannot be counted")
	case code == amqp.AccessRefused:
		return probe.NeedsFix("the user has no permission on the queue")
	default:
		return judgeRefusal(refusal)
	}
}

// judgeRefusal uses our own words, since the broker's repeat the user and the virtual host.
func judgeRefusal(refusal *amqp.Error) await.Finding {
	switch code := refusal.Code; {
	case code == amqp.AccessRefused:
		return probe.NeedsFix("the login was refused: unknown user or wrong password")
	case code == amqp.NotAllowed && mentions(refusal, "is reached", "has reached"):
		return await.Pending.Says("the broker's limit of connections or channels is reached")
	case code == amqp.NotAllowed && strings.HasSuffix(refusal.Reason, " not found"):
		return probe.Absent("the virtual host does not exist")
	case code == amqp.NotAllowed:
		return probe.NeedsFix("the user may not use the virtual host")
	case code == amqp.InternalError && strings.HasSuffix(refusal.Reason, " is down"):
		return await.Pending.Says("the virtual host is down")
	case code == amqp.ConnectionForced:
		return await.Pending.Says("the broker ended the connection, as it does when it shuts down")
	default:
		return await.Pending.Says("the broker answers with reply code %d", code)
	}
}

// mentions tells apart the causes that RabbitMQ gives one code. It picks words, never a verdict.
func mentions(refusal *amqp.Error, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(refusal.Reason, phrase) })
}

func consumers(count int) string {
	if count == 1 {
		return "1 consumer"
	}
	return fmt.Sprintf("%d consumers", count)
}
