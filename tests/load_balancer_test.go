package tests

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

const (
	lbHidden = "service.beta.kubernetes.io/do-loadbalancer-hostname: app.example.com"
	lbID     = "kubernetes.digitalocean.com/load-balancer-id: "
)

func lbService(name, annotations, ingress string) string {
	return cloudIDs(fmt.Sprintf(`---
{apiVersion: v1, kind: Service, metadata: {name: %s, annotations: {%s}},
  spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}, status: {loadBalancer: {ingress: [%s]}}}
`, name, annotations, ingress))
}

const lbIngress = `---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: site}, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}},
  status: {loadBalancer: {ingress: [{hostname: elb.example.com}]}}}
`

const lbGateway = `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: gateways.gateway.networking.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, for tests"}},
  spec: {group: gateway.networking.k8s.io, scope: Namespaced, names: {kind: Gateway, plural: gateways}, versions: [{name: v1, served: true,
    storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, status: {addresses: [{value: "2001:db8::9"}]}}
`

func lbStack(t *testing.T, program string) (*testenv.Stack, *testenv.Namespace, *dosim.Sim) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	s := testenv.NewStack(t, cloudIDs(program))
	s.SetSecret("wait:kubeconfig", ns.Kubeconfig())
	return s, ns, useDigitalOcean(t, s)
}

func TestLoadBalancerEveryTargetGivesItsAddress(t *testing.T) {
	s, ns, sim := lbStack(t, `
		resources:
		  byId: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: " LB1 ", addressType: Dual}}
		  byName: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerName: web}}
		  hidden: {type: wait:WaitForLoadBalancerIP, properties: {service: hidden}}
		  plain: {type: wait:WaitForLoadBalancerIP, properties: {service: plain, addressType: any}}
		  ingress: {type: wait:WaitForLoadBalancerIP, properties: {ingress: site, addressType: hostname}}
		  gateway: {type: wait:WaitForLoadBalancerIP, properties: {gateway: edge, addressType: ipv6}}`)
	web := dosim.LoadBalancer{ID: dosim.ID(1), Name: "web", Status: dosim.New, IP: "203.0.113.7"}
	sim.Put(web)

	run := s.StartUp()
	run.AwaitMessage("hidden", "Service not found")
	ns.Apply(lbService("hidden", lbHidden+", "+lbID+"LB1", "") + lbService("plain", "", "{ip: 198.51.100.1}, {ip: 198.51.100.2}") + lbIngress + lbGateway)
	for _, resource := range []string{"byId", "byName", "hidden"} {
		run.AwaitMessage(resource, "is new")
	}
	web.Status, web.IPv6 = dosim.Active, "2001:db8::7"
	sim.Put(web)
	run.Succeed()

	for resource, hostname := range map[string]string{"byId": "", "byName": "", "hidden": "app.example.com"} {
		assertCloudOutputs(t, s, resource, map[string]any{
			"ip": web.IP, "ipv6": web.IPv6, "hostname": hostname, "ips": []any{web.IP, web.IPv6}, "address": web.IP, "resolvedId": web.ID,
		})
	}
	assertCloudOutputs(t, s, "plain", map[string]any{"address": "198.51.100.1", "ips": []any{"198.51.100.1", "198.51.100.2"}, "resolvedId": ""})
	assertCloudOutputs(t, s, "ingress", map[string]any{"address": "elb.example.com", "ip": "", "ips": []any{}})
	assertCloudOutputs(t, s, "gateway", map[string]any{"address": "2001:db8::9", "ip": ""})

	// The controller writes the status only after the wait has passed, which must not count as drift.
	ns.Apply(lbService("hidden", lbHidden+", "+lbID+"LB1", "{hostname: app.example.com}"))
	s.Refresh("--expect-no-changes")
}

func TestLoadBalancerFailuresNameTheWayOut(t *testing.T) {
	s, ns, sim := lbStack(t, `
		resources:
		  slow: {type: wait:WaitForLoadBalancerIP, properties: {service: slow, timeout: 6s}}
		  errored: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: LB2}}
		  twins: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerName: twin}}
		  global: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: LB3}}
		  internal: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: LB4, addressType: ipv6}}
		  clusterIp: {type: wait:WaitForLoadBalancerIP, properties: {service: inner}}
		  otherCloud: {type: wait:WaitForLoadBalancerIP, properties: {ingress: site}}`)
	sim.Put(
		dosim.LoadBalancer{ID: dosim.ID(1), Status: dosim.New},
		dosim.LoadBalancer{ID: dosim.ID(2), Status: dosim.Errored},
		dosim.LoadBalancer{ID: dosim.ID(3), Name: "twin", Status: dosim.Active, Type: "GLOBAL"},
		dosim.LoadBalancer{ID: dosim.ID(4), Name: "twin", Status: dosim.Active, IP: "10.0.0.5", Network: "INTERNAL"},
	)
	ns.Apply(lbService("slow", lbID+"LB1", "") + lbIngress + `---
{apiVersion: v1, kind: Service, metadata: {name: inner}, spec: {clusterIP: None}}
---
{apiVersion: v1, kind: Event, metadata: {name: slow.1}, type: Warning, reason: SyncLoadBalancerFailed, message: currently being created,
  involvedObject: {kind: Service, name: slow, namespace: ` + ns.Name + `}}`)

	result := s.UpFails()
	assertCloudFailures(t, s, result, map[string][]string{
		"slow": {
			"timed out after 6s waiting for Service " + ns.Name + "/slow to have an IPv4 address",
			"last seen: load balancer is new", "LB1", "Warning SyncLoadBalancerFailed: currently being created", "history:",
		},
		"errored":    {"gave up", "is errored", "recreate it"},
		"twins":      {"gave up", "2 load balancers are named twin", "loadBalancerId", "LB3", "LB4"},
		"global":     {"gave up", "GLOBAL", "WaitForHttp"},
		"internal":   {"gave up", "IPv4 only", "addressType: ipv4"},
		"clusterIp":  {"gave up", "type ClusterIP", "spec.type to LoadBalancer"},
		"otherCloud": {"gave up", "elb.example.com", "addressType: hostname", "WaitForDns"},
	})
	assert.Contains(t, result.Statuses("slow"), "currently being created")
}

func TestLoadBalancerNeedsATokenOnlyForAHiddenIP(t *testing.T) {
	s, ns, sim := lbStack(t, `
		resources:
		  plain: {type: wait:WaitForLoadBalancerIP, properties: {service: plain}}
		  hidden: {type: wait:WaitForLoadBalancerIP, properties: {service: hidden}}`)
	s.Setenv("DIGITALOCEAN_TOKEN", "")
	ns.Apply(lbService("plain", lbID+"LB1", "") + lbService("hidden", lbHidden, ""))

	run := s.StartUp("--continue-on-error")
	run.AwaitMessage("plain", "no address yet")
	ns.Apply(lbService("plain", lbID+"LB1", "{ip: 203.0.113.7}"))
	assertCloudFailures(t, s, run.Fail(), map[string][]string{"hidden": {"gave up", "DIGITALOCEAN_TOKEN", "do-loadbalancer-hostname"}})
	assertCloudOutputs(t, s, "plain", map[string]any{"ip": "203.0.113.7", "resolvedId": dosim.ID(1)})
	assert.Zero(t, sim.Requests())
}

func TestLoadBalancerImportIDs(t *testing.T) {
	s, ns, sim := lbStack(t, "")
	sim.Put(dosim.LoadBalancer{ID: dosim.ID(1), Status: dosim.Active, IP: "203.0.113.7"})
	ns.Apply(lbService("web", "", "{ip: 198.51.100.1}"))
	s.SetProgram(cloudIDs(fmt.Sprintf(`
		resources:
		  byId: {type: wait:WaitForLoadBalancerIP, properties: {loadBalancerId: LB1}, options: {import: LB1}}
		  service: {type: wait:WaitForLoadBalancerIP, properties: {service: %[1]s/web}, options: {import: service/%[1]s/web}}
		  ingress: {type: wait:WaitForLoadBalancerIP, get: {id: ingress/%[1]s/site, state: {addressType: any}}}
		  gateway: {type: wait:WaitForLoadBalancerIP, get: {id: Gateway/%[1]s/edge, state: {addressType: any}}}`, ns.Name)))
	ns.Apply(lbIngress + lbGateway)

	s.Up()
	for resource, address := range map[string]string{"byId": "203.0.113.7", "service": "198.51.100.1", "ingress": "elb.example.com", "gateway": "2001:db8::9"} {
		assertCloudOutputs(t, s, resource, map[string]any{"address": address})
	}
	s.Preview("--expect-no-changes")
}

func TestLoadBalancerRefreshKeepsTheIPThatAnyFound(t *testing.T) {
	s, ns, sim := lbStack(t, `
		resources:
		  hidden: {type: wait:WaitForLoadBalancerIP, properties: {service: hidden, addressType: any}}
		  moved: {type: wait:WaitForLoadBalancerIP, properties: {service: moved, addressType: any}}`)
	sim.Put(dosim.LoadBalancer{ID: dosim.ID(1), Status: dosim.Active, IP: "203.0.113.7"})
	ns.Apply(lbService("hidden", lbHidden+", "+lbID+"LB1", "") + lbService("moved", "", "{ip: 198.51.100.1}"))
	s.Up()
	hiddenAt := func(ip string) map[string]any {
		return map[string]any{"ip": ip, "ips": []any{ip}, "address": ip, "hostname": "app.example.com", "ready": true}
	}

	ns.Apply(lbService("hidden", lbHidden+", "+lbID+"LB1", "{hostname: app.example.com}"))
	s.Setenv("DIGITALOCEAN_TOKEN", "")
	s.Refresh("--expect-no-changes")
	assertCloudOutputs(t, s, "hidden", hiddenAt("203.0.113.7"))

	s.Setenv("DIGITALOCEAN_TOKEN", dosim.Token)
	sim.Put(dosim.LoadBalancer{ID: dosim.ID(1), Status: dosim.Active, IP: "203.0.113.8"})
	ns.Apply(lbService("moved", "", "{hostname: elb.example.com}"))
	s.Refresh()
	assertCloudOutputs(t, s, "hidden", hiddenAt("203.0.113.8"))
	assertCloudOutputs(t, s, "moved", map[string]any{"ip": "198.51.100.1", "address": "198.51.100.1", "hostname": "", "ready": false})

	s.Up()
	assertCloudOutputs(t, s, "moved", map[string]any{"ip": "", "address": "elb.example.com", "ready": true})
}
