package main

import (
	"fmt"
	"strings"
)

const sideBySide = 64

// cost is what some waiting took. Memory is the highest that was read.
type cost struct{ megabytes, cpuSeconds, requests float64 }

// costOfWaits runs the named resources, which are pending once each has printed status, until
// release makes them pass.
func (b *bench) costOfWaits(kind, namespace string, waits map[string]string, status string, release func()) cost {
	proxy := must(b.cluster.StartProxy())
	defer proxy.Stop()
	var program strings.Builder
	var references []string
	for name, properties := range waits {
		program.WriteString(resource(name, kind, properties))
		references = append(references, `"${`+name+`.ready}"`)
	}
	// A last Sleep keeps the plugin alive, so that its counters can be read after the waits.
	program.WriteString(resource("hold", "Sleep", "createDuration: 1h, triggers: {all: ["+strings.Join(references, ", ")+"]}"))

	up := b.up(program.String(), b.kubeconfig(proxy.Access, namespace))
	defer up.interrupt()
	up.printed(status, len(waits))
	b.until(func() bool { return watches(proxy) >= len(waits) })
	waiting := megabytes(up.plugins()...)
	release()
	up.printed("sleeping", 1)
	return cost{max(waiting, megabytes(up.plugins()...)), cpuSeconds(up.plugins()...), float64(len(proxy.Requests()))}
}

func (b *bench) costOfNamedWaits(count int) cost {
	namespace, waits := b.newNamespace(), map[string]string{}
	forPods(namespace, count, b.createPod)
	for i := range count {
		waits[fmt.Sprint("wait", i)] = "kind: Pod, name: " + podName(i)
	}
	return b.costOfWaits("WaitForK8sCondition", namespace, waits, "not started", func() { forPods(namespace, count, b.makeReady) })
}

func (b *bench) costOfSelector(pods int) cost {
	namespace := b.newNamespace()
	forPods(namespace, pods, b.createPod)
	waits := map[string]string{"all": "kind: Pod, labelSelector: app=bench"}
	return b.costOfWaits("WaitForK8sCondition", namespace, waits, fmt.Sprintf("0 of %d ready", pods), func() { forPods(namespace, pods, b.makeReady) })
}

func (b *bench) costOfKubectl(count int) cost {
	namespace, proxy := b.newNamespace(), must(b.cluster.StartProxy())
	defer proxy.Stop()
	forPods(namespace, count, b.createPod)
	env := b.kubeconfig(proxy.Access, namespace)
	b.peer(env, "kubectl", "api-resources").succeed()
	warming := len(proxy.Requests())

	var waiters []*process
	for i := range count {
		waiters = append(waiters, b.peer(env, "kubectl", "wait", "--for=condition=Ready", "--timeout=10m", "pod/"+podName(i)))
	}
	b.until(func() bool { return watches(proxy) >= count })
	var total cost
	for _, waiter := range waiters {
		total.megabytes += megabytes(waiter.PID())
	}
	forPods(namespace, count, b.makeReady)
	for _, waiter := range waiters {
		waiter.succeed()
		total.cpuSeconds += (waiter.cmd.ProcessState.UserTime() + waiter.cmd.ProcessState.SystemTime()).Seconds()
	}
	total.requests = float64(len(proxy.Requests()) - warming)
	return total
}

func (b *bench) manyKubernetesWaits() []row {
	const work, peerName = "64 Kubernetes waits: ", "64 kubectl"
	ours, peer := medianCosts(pairs, func() cost { return b.costOfNamedWaits(sideBySide) }, func() cost { return b.costOfKubectl(sideBySide) })
	return []row{
		{work: work + "memory", unit: "MB", ours: ours.megabytes, peer: peer.megabytes, peerName: peerName, maxRatio: 1.0 / 15},
		{work: work + "CPU", unit: "s", ours: ours.cpuSeconds, peer: peer.cpuSeconds, peerName: peerName, maxRatio: 1.0 / 12},
		{work: work + "requests", ours: ours.requests, peer: peer.requests, peerName: peerName, max: 140},
	}
}

func (b *bench) scaleInWaits() []row {
	return tenfold("640 Kubernetes waits", 10*sideBySide, b.costOfNamedWaits)
}

func (b *bench) scaleInPods() []row {
	return tenfold("10,000 pods turning Ready", 10_000, b.costOfSelector)
}

func tenfold(work string, size int, measure func(int) cost) []row {
	small, large := medianCosts(3, func() cost { return measure(size / 10) }, func() cost { return measure(size) })
	return tenfoldRows(work+": ", small, large)
}

func tenfoldRows(work string, small, large cost) []row {
	return []row{
		{work: work + "memory", unit: "MB", ours: large.megabytes, peer: small.megabytes, peerName: "a tenth", maxRatio: 10},
		{work: work + "CPU", unit: "s", ours: large.cpuSeconds, peer: small.cpuSeconds, peerName: "a tenth", maxRatio: 10},
	}
}
