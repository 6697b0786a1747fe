package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestKubernetesDeletionPassesOnlyWhenThePodIsGone(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	pod := k8sPod("web", "app: web", "nodeName: "+k8sAddNode(ns, "a"), "terminationGracePeriodSeconds: 600")
	finalizers := func(list string) {
		ns.Patch("{apiVersion: v1, kind: Pod, metadata: {name: web, finalizers: " + list + "}}")
	}
	ns.Apply(pod)
	finalizers("[example.com/backup]")
	ns.Delete(pod)

	stack := k8sStack(t, ns.Access, k8sWaits{
		"hasty":  "kind: Pod, name: web, waitFor: [delete], timeout: 2s",
		"exists": "kind: Pod, name: web, waitFor: [create], timeout: 2s",
	})
	result := stack.UpFails()
	assert.Regexp(t, `/web has \dm.* of its grace period left`, result.Errors("hasty"))
	assert.Contains(t, result.Errors("hasty"), "stays until a controller removes the finalizer example.com/backup")
	assert.Contains(t, result.Errors("exists"), "last seen: terminating", "a terminating object passes no criterion")

	stack.SetProgram(k8sWaits{"named": "kind: Pod, name: web, waitFor: [delete]", "selected": "kind: Pod, labelSelector: app=web, waitFor: [DELETE]"}.program())
	run := stack.StartUp()
	run.AwaitMessage("named", "terminating with a grace period of 600s")
	run.AwaitMessage("selected", "1 left")
	require.NoError(t, ns.Cluster.Kubelet.FinishPod(t.Context(), ns.Name, "web"))
	run.AwaitMessage("named", "terminating, held by finalizer example.com/backup")
	finishAfter(t, stack, run, func() { finalizers("null") }, "named", "selected")
	assert.Equal(t, []any{}, stack.Outputs("named")["objects"])
}

func TestKubernetesDestroyGateHoldsBackAnUpstreamDeletion(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	service := "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}"
	ns.Apply(service)
	proxy := ns.Proxy()
	stack := k8sStack(t, proxy.Access, nil)
	stack.SetProgram(`
		resources:
		  cluster: {type: wait:Sleep, properties: {createDuration: 0}}
		  gate:
		    type: wait:WaitForK8sCondition
		    properties: {kind: Service, waitFor: [delete], when: Destroy}
		    options: {dependsOn: ["${cluster}"]}`)
	stack.Up()
	stack.Refresh("--expect-no-changes")
	assert.Empty(t, proxy.Requests(), "a destroy gate looks at nothing before its deletion")

	run := stack.Start("destroy", "--skip-preview")
	run.AwaitMessage("gate", "exists, and is not being deleted")
	assert.Empty(t, run.SoFar().Step("cluster").Op, "the upstream resource must not be touched yet")
	ns.Delete(service)
	assert.True(t, run.Succeed().Step("cluster").Done)
	assert.Empty(t, stack.State().Resources)
}
