package tests

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/ec2sim"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestLifecyclePlantedSecretsAppearNowhere(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const configToken, environmentToken = "planted-config-token", "planted-environment-token"
	const trigger, name = "planted-trigger", "planted-name"
	w.do.SetTokens(configToken, environmentToken)
	w.Setenv("DIGITALOCEAN_TOKEN", environmentToken)
	// Given as plain text, to show that the provider encrypts them of its own accord.
	w.SetConfig("wait:kubeconfig", w.proxy.Kubeconfig())
	w.SetSecret("token", configToken)
	w.SetSecret("trigger", trigger)
	w.SetSecret("name", name)
	w.SetSecret("gatewayId", ec2sim.GatewayID(1))
	w.ns.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {mode: fast}}")
	program := `
		config: {token: {type: string, secret: true}, trigger: {type: string, secret: true},
		  name: {type: string, secret: true}, gatewayId: {type: string, secret: true}}
		outputs: {released: "${nap.released}", objects: "${config.objects}", arn: "${gateway.arn}", summary: "${gateway.summary}"}
		resources:
		  explicit: {type: pulumi:providers:wait, properties: {digitaloceanToken: "${token}"}}
		  byConfig: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerName: web}, options: {provider: "${explicit}"}}
		  byEnvironment: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerName: web, triggers: {nested: ["${trigger}"]}}}
		  nap: {type: wait:Sleep, properties: {createDuration: 0, triggers: {password: "${trigger}"}}}
		  gateway: {type: wait:WaitForTransitGateway, properties: {transitGatewayId: "${gatewayId}"}}
		  config: {type: wait:WaitForK8sCondition, properties: {kind: ConfigMap, name: "${name}", select: {mode: .data.mode}}}`
	planted := []string{configToken, environmentToken, trigger, name, w.proxy.Token, ec2sim.GatewayID(1), w.Getenv("AWS_SECRET_ACCESS_KEY")}
	assertClean := func(result cli.Result) cli.Result {
		t.Helper()
		for _, secret := range planted {
			assert.NotContains(t, result.Output, secret)
			assert.NotContains(t, w.State().Raw, secret)
		}
		return result
	}

	w.SetProgram(program)
	assertClean(w.Succeed("up", "--diff"))
	assert.Equal(t, cli.Secret{Value: map[string]any{"mode": "fast"}}, w.Outputs("config")["values"])
	assert.Equal(t, firstIP, w.Outputs("byEnvironment")["ip"], "a result that tells nothing of a secret stays plain")
	assertClean(w.Refresh("--expect-no-changes", "--diff"))

	w.ns.Delete("{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}")
	w.ec2.Remove(ec2sim.GatewayID(1))
	assertClean(w.Refresh("--diff"))

	w.do.SetTokens()
	w.proxy.Intercept(func(out http.ResponseWriter, r *http.Request) bool {
		out.Header().Set("Content-Type", "application/json")
		out.WriteHeader(http.StatusInternalServerError)
		_ = json.NewEncoder(out).Encode(metav1.Status{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: http.StatusInternalServerError,
			Message: "echo " + r.Header.Get("Authorization") + " " + r.URL.Query().Get("fieldSelector"),
		})
		return true
	})
	w.SetProgram(strings.NewReplacer("loadBalancerName: web", "loadBalancerName: www",
		"{kind: ConfigMap,", "{timeout: 2s, kind: cm,", "{transitGatewayId:", "{timeout: 2s, states: [pending], transitGatewayId:").Replace(program))
	result := assertClean(w.UpFails("--diff"))
	assert.Contains(t, result.Errors("config"), "waiting for ConfigMap "+w.ns.Name+"/[secret]")
	assert.Contains(t, result.Errors("config"), "echo Bearer [secret] metadata.name=[secret]")
	assert.Contains(t, result.Errors("gateway"), "[secret]")
	assert.Contains(t, result.Errors("byConfig"), "401")
}

func TestLifecycleTurningAnInputSecretEncryptsItWithoutWaiting(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	program := func(value func(string) string) string {
		return "resources: {lb: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: " + value(dosim.ID(1)) +
			", triggers: {key: " + value("planted-trigger") + "}}}}"
	}
	w.SetProgram(program(func(text string) string { return text }))
	w.Up()
	assert.Contains(t, w.State().Raw, "planted-trigger")

	w.SetProgram(program(func(text string) string { return `{"fn::secret": ` + text + "}" }))
	w.withoutRequests(t, func() { w.Up() })
	assert.NotContains(t, w.State().Raw, "planted-trigger")
	assert.NotContains(t, w.State().Raw, dosim.ID(1))
}

func TestLifecycleServerTextPrintsAsText(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	widget, write := k8sWidget(ns)
	write(`status: {conditions: [{type: Ready, status: "False", message: "<{%fg 5%}>red<{%reset%}> \e[2J\e]0;title\a100%s\r\nerror: forged"}]}`)
	result := k8sStack(t, ns.Access, k8sWaits{"widget": widget + ", timeout: 2s"}).UpFails("--color=always")
	assert.Contains(t, result.Output, "last seen: Ready=False (red ]0;title100%s error: forged)")
	assert.NotContains(t, result.Output, "\x1b[2J")
	assert.NotContains(t, result.Output, "\a")
}
