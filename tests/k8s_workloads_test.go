package tests

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func k8sRunPods(t *testing.T, ns *testenv.Namespace, namePrefix string, state sandbox.PodState) {
	ns.Cluster.Kubelet.AutoRun(t.Context(), ns.Name, state, func(pod *corev1.Pod) bool { return strings.HasPrefix(pod.Name, namePrefix) })
}

func TestKubernetesFailedJobStopsTheWaitAtOnce(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	k8sAddNode(ns, "a")
	ns.Apply(k8sJob(ns, "bad") + "\n---\n" + k8sJob(ns, "good"))
	stack := k8sStack(t, ns.Access, k8sWaits{
		"bad":      "kind: Job, name: bad",
		"all":      "kind: Job, labelSelector: suite=jobs",
		"either":   "kind: Job, labelSelector: suite=jobs, minReady: 1",
		"expected": "kind: Job, name: bad, condition: Failed",
	})
	run := stack.StartUp("--continue-on-error")
	run.AwaitMessage("bad", "not complete: 1 active")
	k8sRunPods(t, ns, "bad", sandbox.PodFailed)
	run.AwaitDone("expected")
	k8sRunPods(t, ns, "good", sandbox.PodSucceeded)
	result := run.Fail()

	assert.Regexp(t, `gave up after .* waiting for Job `+ns.Name+`/bad to be ready\nlast seen: failed: BackoffLimitExceeded`, result.Errors("bad"))
	assert.Contains(t, result.Errors("bad"), "container main exited with code 1")
	assert.Contains(t, result.Errors("all"), ns.Name+"/bad: failed: BackoffLimitExceeded")
	assert.Nil(t, stack.State().Resource("bad"))
	assert.Equal(t, []any{ns.Name + "/good"}, stack.Outputs("either")["objects"])
}

func TestKubernetesCleanedUpJobStaysReadyOnRefresh(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	k8sAddNode(ns, "a")
	k8sRunPods(t, ns, "migrate", sandbox.PodSucceeded)
	ns.Apply(k8sJob(ns, "migrate"))
	stack := k8sStack(t, ns.Access, k8sWaits{"named": "kind: Job, name: migrate", "selected": "kind: Job, labelSelector: suite=jobs"})
	stack.Up()
	before := stack.State().Resources

	background := metav1.DeletePropagationBackground
	require.NoError(t, ns.Cluster.Client.BatchV1().Jobs(ns.Name).Delete(t.Context(), "migrate", metav1.DeleteOptions{PropagationPolicy: &background}))
	result := stack.Refresh("--expect-no-changes")
	assert.Empty(t, result.Warnings("named"))
	assert.ElementsMatch(t, before, stack.State().Resources)
}

func TestKubernetesAvailableDeploymentIsNotReadyMidRollout(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	k8sAddNode(ns, "old")
	k8sRunPods(t, ns, "", sandbox.PodReady)
	ns.Apply(k8sWorkload(ns, "Deployment", "api", "replicas: 2,") + "\n---\n" + k8sWorkload(ns, "StatefulSet", "db", "replicas: 2,"))
	stack := k8sStack(t, ns.Access, k8sWaits{"first": "kind: Deployment, name: api", "db": "kind: sts, name: db"})
	stack.Up()
	assert.Equal(t, "2 of 2 replicas available", stack.Outputs("db")["summary"])

	ns.Patch(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: api}, spec: {template: {spec: {affinity: {nodeAffinity:
		{requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [new]}]}]}}}}}}}`)
	stack.SetProgram(k8sWaits{"available": "kind: deploy, name: api, condition: Available", "rolled": "kind: deployments.apps, name: api"}.program())
	run := stack.StartUp()
	run.AwaitDone("available")
	run.AwaitMessage("rolled", "1 of 2 replicas updated")
	finishAfter(t, stack, run, func() { k8sAddNode(ns, "new", func(node *sandbox.Node) { node.Labels["zone"] = "new" }) }, "rolled")
}

func TestKubernetesServiceGetsItsFirstReadyEndpoint(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	service := func(name, spec string) string {
		return "{apiVersion: v1, kind: Service, metadata: {name: " + name + "}, spec: {ports: [{port: 80}], " + spec + "}}\n---\n"
	}
	ns.Apply(service("web", "selector: {app: web}") + service("eager", "selector: {app: web}, publishNotReadyAddresses: true") +
		service("public", "selector: {app: web}, type: LoadBalancer") + service("alias", "type: ExternalName, externalName: example.com"))
	stack := k8sStack(t, ns.Access, k8sWaits{
		"web": "kind: svc, name: web", "eager": "kind: svc, name: eager", "public": "kind: svc, name: public", "alias": "kind: svc, name: alias",
	})
	run := stack.StartUp()
	run.AwaitDone("alias")
	run.AwaitMessage("web", "no endpoints")
	ns.Apply(k8sPod("web", "app: web", "nodeName: "+k8sAddNode(ns, "a")))
	ns.SetPod("web", sandbox.PodNotReady)
	run.AwaitMessage("web", "no endpoint is ready")
	run.AwaitMessage("eager", "no endpoint is ready")
	finishAfter(t, stack, run, func() {
		ns.SetPod("web", sandbox.PodReady)
		run.AwaitMessage("public", "has a ready endpoint; no address yet")
		ns.Patch("{apiVersion: v1, kind: Service, metadata: {name: public}, status: {loadBalancer: {ingress: [{ip: 203.0.113.7}]}}}")
	}, "web", "eager", "public")
}

func TestKubernetesDaemonSetPodOnOneNode(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	ready, late := k8sAddNode(ns, "ready"), ns.Name+"-late"
	k8sAddNode(ns, "stuck")
	runOn := func(node string) {
		ns.Cluster.Kubelet.AutoRun(t.Context(), ns.Name, sandbox.PodReady, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node })
	}
	runOn(ready)
	ns.Apply(k8sWorkload(ns, "DaemonSet", "agent", ""))
	stack := k8sStack(t, ns.Access, k8sWaits{"early": "kind: ds, name: agent, nodeName: " + ready, "late": "kind: ds, name: agent, nodeName: " + late})
	run := stack.StartUp()
	run.AwaitDone("early")
	run.AwaitMessage("late", "no pod on node "+late)
	k8sAddNode(ns, "late")
	run.AwaitMessage("late", "on node "+late+": not started")
	finishAfter(t, stack, run, func() { runOn(late) }, "late")
}

func TestKubernetesReadinessGateHoldsUntilItIsSet(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	ns.Apply(k8sPod("web", "", "readinessGates: [{conditionType: www.example.com/feature-1}]"))
	ns.SetPod("web", sandbox.PodReady)
	stack := k8sStack(t, ns.Access, k8sWaits{
		"ready": "kind: Pod, name: web, timeout: 2s",
		"gate":  "kind: Pod, name: web, timeout: 2s, condition: www.example.com/feature-1",
	})
	result := stack.UpFails()
	for _, name := range []string{"ready", "gate"} {
		assert.Contains(t, result.Errors(name), "readiness gate www.example.com/feature-1 is not set; a controller must set it")
	}
	assert.Contains(t, result.Errors("gate"), "no www.example.com/feature-1 condition; it has ")
	assert.Contains(t, result.Errors("gate"), "ContainersReady=True")

	ns.Patch(`{apiVersion: v1, kind: Pod, metadata: {name: web}, status: {conditions: [{type: www.example.com/feature-1, status: "True"}]}}`)
	ns.SetPod("web", sandbox.PodReady)
	stack.Up()
	assert.Equal(t, "www.example.com/feature-1=True", stack.Outputs("gate")["summary"])
}

func TestKubernetesErrorsNameTheCause(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	open := k8sAddNode(ns, "open")
	dedicated := k8sAddNode(ns, "db", func(node *sandbox.Node) {
		node.Labels["role"] = "db"
		node.Taints = []corev1.Taint{{Key: "dedicated", Value: "db", Effect: corev1.TaintEffectNoSchedule}}
	})
	scheduled := func(name, spec string) string {
		return "{apiVersion: v1, kind: Pod, metadata: {name: " + name + "}, spec: {containers: [{name: main, image: none}], " + spec + "}}\n---\n"
	}
	k8sRunPods(t, ns, "crash", sandbox.PodWaiting("CrashLoopBackOff", "back-off 5m0s restarting"))
	k8sRunPods(t, ns, "pull", sandbox.PodWaiting("ImagePullBackOff", `Back-off pulling image "none"`))
	ns.Apply(scheduled("tainted", "nodeSelector: {pool: "+ns.Name+", role: db}") +
		scheduled("picky", "nodeSelector: {pool: "+ns.Name+", disk: ssd}") +
		scheduled("affine", `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
			{nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [moon]}]}]}}}`) +
		k8sWorkload(ns, "Deployment", "crash", "") + "\n---\n" + k8sWorkload(ns, "DaemonSet", "pull", "") + "\n---\n" +
		"{apiVersion: v1, kind: Service, metadata: {name: front}, spec: {selector: {app: pull}, ports: [{port: 80}]}}\n---\n" +
		"{apiVersion: v1, kind: Service, metadata: {name: typo}, spec: {selector: {app: pul}, ports: [{port: 80}]}}")
	k8sAddPod(ns, "done", "", sandbox.PodSucceeded)

	// The first stack waits until the controllers have written what the second is to find.
	const stuck = ", waitFor: ['jsonpath={.status.containerStatuses[0].state.waiting.reason}']"
	stack := k8sStack(t, ns.Access, k8sWaits{
		"unschedulable": "kind: Pod, names: [tainted, picky, affine], condition: PodScheduled=False",
		"events":        "kind: Event, fieldSelector: involvedObject.name=tainted, waitFor: [create]",
		"crashing":      "kind: Pod, labelSelector: app=crash" + stuck,
		"pulling":       "kind: Pod, labelSelector: app=pull" + stuck,
	})
	stack.Up()

	cases := map[string]struct{ target, cause string }{
		"taint":    {"kind: Pod, name: tainted", "is unschedulable: node " + dedicated + " has the taint dedicated=db:NoSchedule, which the pod does not tolerate"},
		"warning":  {"kind: Pod, name: tainted", "Warning on Pod " + ns.Name + "/tainted: FailedScheduling"},
		"selector": {"kind: Pod, name: picky", "no node matches its node selector; the nearest, node " + dedicated + ", lacks the label disk=ssd"},
		"affinity": {"kind: Pod, name: affine", "no node matches its node affinity (zone In moon)"},
		"several":  {"kind: Pod, names: [picky, absent]", "Pod " + ns.Name + "/absent: not found"},
		"crash":    {"kind: Deployment, name: crash", "container main: CrashLoopBackOff: back-off 5m0s restarting"},
		"pull":     {"kind: Service, name: front", "container main: ImagePullBackOff"},
		"typo":     {"kind: Service, name: typo", "no pod matches the selector app=pul"},
		"daemon":   {"kind: DaemonSet, name: pull, nodeName: " + open, "ImagePullBackOff"},
		"skipped":  {"kind: DaemonSet, name: pull, nodeName: " + dedicated, "skips the node: node " + dedicated + " has the taint dedicated=db:NoSchedule"},
		"noNode":   {"kind: DaemonSet, name: pull, nodeName: nowhere", "node nowhere does not exist"},
		"finished": {"kind: Pod, name: done", "gave up after"},
		"patient":  {"kind: Pod, name: done, failFast: false", "timed out after 3s"},
	}
	waits := k8sWaits{}
	for name, c := range cases {
		waits[name] = c.target + ", timeout: 3s"
	}
	stack.SetProgram(waits.program())
	result := stack.UpFails("--parallel=32")
	for name, c := range cases {
		assert.Contains(t, result.Errors(name), c.cause, name)
	}
}

func TestKubernetesServiceWithOnlyAHostnameStopsAWaitForAnIP(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	ns.Apply(`{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, ports: [{port: 80}]},
		status: {loadBalancer: {ingress: [{hostname: lb.example.com}]}}}`)
	stack := k8sStack(t, ns.Access, nil)
	stack.SetProgram("resources: {ip: {type: wait:WaitForLoadBalancerIP, properties: {service: web}}}")
	message := stack.UpFails().Errors("ip")
	for _, part := range []string{"gave up after", "addressType", "hostname", "WaitForDns"} {
		assert.Contains(t, message, part)
	}
}
