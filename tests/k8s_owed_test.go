package tests

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// The engine stores the error of a failed update in plain text.
func TestAnOwedWaitStoresNoLogAndNoSecretData(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	k8sAddNode(ns, "a")
	ns.Cluster.Kubelet.SetLog(ns.Name, "main", sandbox.Log{Current: "cannot log in with " + planted + "\n"})
	ns.Cluster.Kubelet.AutoRun(t.Context(), ns.Name, sandbox.PodFailed, podsOf("migrate"))
	applyAll(ns, k8sJob(ns, "migrate"), object("Secret", "login", "", "stringData: {password: "+planted+"}"))
	const login = "kind: Secret, name: login, secretKeys: [password], select: {raw: '{.data.password}'}"
	stack := k8sStack(t, ns.Access, k8sWaits{
		"job": "kind: Job, name: migrate, waitFor: [create]", "login": login,
		"gate": "kind: Job, name: migrate, waitFor: [delete], when: destroy",
	})
	stack.Up()
	assertNothingStored := func() {
		t.Helper()
		assert.NotContains(t, stack.State().Raw, planted)
		assert.NotContains(t, stack.State().Raw, base64.StdEncoding.EncodeToString([]byte(planted)))
	}

	stack.SetProgram(k8sWaits{
		"job": "kind: Job, name: migrate, logLines: 1", "login": login + ", failWhen: 'has(object.data)'",
		"gate": "kind: Job, name: migrate",
	}.program())
	stack.Setenv("PULUMI_WAIT_SKIP", "gate")
	result := stack.UpFails("--continue-on-error")
	assert.Contains(t, result.Errors("job"), "| cannot log in with "+planted)
	assert.Contains(t, result.Errors("login"), "failWhen is true")
	assert.Contains(t, result.Errors("gate"), "gave up", "it has never waited, so it has no results to hand on")
	assertNothingStored()

	stack.Setenv("PULUMI_WAIT_SKIP", "job,login")
	assert.Contains(t, stack.UpFails("--continue-on-error").Warnings("login"), "skipped")
	assertNothingStored()
}
