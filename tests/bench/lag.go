package main

import (
	"net"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

const (
	lagSamples = 15
	// done is how the engine reports the resource "target", which it does after its checkpoint.
	done = " target created "
	// settle lets a waiter finish starting before the change is made.
	settle = time.Second
)

// lag is the time from the start of a change until the waiter prints its line. Samples are spread
// evenly over a span, so that no poller is met at one point of its cycle only.
func lag(waiter *process, line string, after, span time.Duration, sample int, change func()) time.Duration {
	time.Sleep(after + span*time.Duration(sample)/lagSamples)
	changedAt := time.Now()
	change()
	waiter.succeed()
	return waiter.printed(line, 1).Sub(changedAt)
}

// upToFirstLook returns once the wait has seen its target and found it not ready.
func (b *bench) upToFirstLook(kind, properties, status string, env ...string) *process {
	up := b.up(resource("target", kind, properties), env...)
	up.printed(status, 1)
	return up
}

func (b *bench) lagToReady() []row {
	measure := func(line string, start func(env string) *process) func(int) time.Duration {
		return func(sample int) time.Duration {
			namespace := b.newNamespace()
			check(b.createPod(namespace, 0))
			waiter := start(b.kubeconfig(b.cluster.Admin, namespace))
			return lag(waiter, line, settle, 0, sample, func() { check(b.makeReady(namespace, 0)) })
		}
	}
	ours, peer := medians(lagSamples,
		measure(done, func(env string) *process {
			return b.upToFirstLook("WaitForK8sCondition", "kind: Pod, name: "+podName(0), "not started", env)
		}),
		measure("condition met", func(env string) *process {
			return b.peer(env, "kubectl", "wait", "--for=condition=Ready", "pod/"+podName(0))
		}))
	return []row{{work: "lag, object turns Ready", unit: "ms", ours: ours, peer: peer, peerName: "kubectl wait", maxRatio: 2}}
}

func (b *bench) lagToCreation() []row {
	measure := func(line string, start func(env string) *process) func(int) time.Duration {
		return func(sample int) time.Duration {
			namespace := b.newNamespace()
			waiter := start(b.kubeconfig(b.cluster.Admin, namespace))
			return lag(waiter, line, settle, 500*time.Millisecond, sample, func() { check(b.createPod(namespace, 0)) })
		}
	}
	ours, peer := medians(lagSamples,
		measure(done, func(env string) *process {
			return b.upToFirstLook("WaitForK8sCondition", "kind: Pod, waitFor: [create], name: "+podName(0), "not found", env)
		}),
		measure("condition met", func(env string) *process {
			return b.peer(env, "kubectl", "wait", "--for=create", "pod/"+podName(0))
		}))
	return []row{{work: "lag, object is created later", unit: "ms", ours: ours, peer: peer, peerName: "kubectl wait", maxRatio: 1.0 / 5}}
}

func (b *bench) lagToOpenPort() []row {
	measure := func(line string, start func(address string) *process) func(int) time.Duration {
		return func(sample int) time.Duration {
			address := sandbox.Loopback(must(sandbox.FreePort()))
			var listener net.Listener
			took := lag(start(address), line, 2*time.Second, 2*time.Second, sample, func() { listener = must(net.Listen("tcp", address)) })
			check(listener.Close())
			return took
		}
	}
	ours, peer := medians(lagSamples,
		measure(done, func(address string) *process {
			return b.upToFirstLook("WaitForTcp", "address: '"+address+"'", "refused")
		}),
		// wait4x says nothing when it passes, so the shell does.
		measure("passed", func(address string) *process {
			return b.peer("WAIT4X="+must(sandbox.Find("wait4x")), "sh", "-c", `"$WAIT4X" --quiet tcp "$0" && echo passed`, address)
		}))
	return []row{{work: "lag, a port opens 2 to 4 s in", unit: "ms", ours: ours, peer: peer, peerName: "wait4x", maxRatio: 1.0 / 4}}
}
