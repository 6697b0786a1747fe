package loadbalancer

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
)

const hidden = hostnameAnnotation + ": App.Example.com"

func withID(n int) string { return idAnnotation + ": " + dosim.ID(n) }

// service writes the Service web, given its annotations and the entries of its status.
func service(annotations, ingress string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: Service, metadata: {name: web, annotations: {%s}},
  spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}, status: {loadBalancer: {ingress: [%s]}}}`, annotations, ingress)
}

func parse(t *testing.T, manifest string) *kube.Object {
	object := &kube.Object{}
	require.NoError(t, yaml.Unmarshal([]byte(manifest), &object.Object))
	return object
}

func TestJudgeObject(t *testing.T) {
	const (
		v4, v6, name = "{ip: " + someIPv4 + "}", "{ip: '" + someIPv6 + "'}", "{hostname: elb.example.com}"
		all          = name + "," + v6 + "," + v4
	)
	for title, c := range map[string]struct {
		kind     Kind
		manifest string
		wanted   AddressType
		state    await.State
		text     string
	}{
		"ipv4 listed last":        {Service, service("", all), IPv4, await.Ready, someIPv4},
		"ipv6":                    {Service, service("", all), IPv6, await.Ready, someIPv6},
		"dual":                    {Service, service("", all), Dual, await.Ready, someIPv4},
		"hostname":                {Service, service("", all), Hostname, await.Ready, "elb.example.com"},
		"any prefers ipv4":        {Service, service("", all), Any, await.Ready, someIPv4},
		"any takes a hostname":    {Service, service("", name), Any, await.Ready, "elb.example.com"},
		"ipv6 is no ipv4":         {Service, service("", v6), IPv4, await.Pending, "has only " + someIPv6},
		"dual lacks ipv6":         {Service, service("", v4), Dual, await.Pending, "not an IPv4 and an IPv6"},
		"dual lacks ipv4":         {Service, service("", v6), Dual, await.Pending, "not an IPv4 and an IPv6"},
		"an IP is no hostname":    {Service, service("", v4), Hostname, await.Pending, "not a hostname"},
		"empty and odd entries":   {Service, service("", "{}, 7, {ip: 7}, {ip: pending}"), Any, await.Pending, "no address yet"},
		"a hostname alone":        {Service, service("", name), IPv4, await.Failed, "addressType: hostname, and a WaitForDns"},
		"another cloud's name":    {Service, service(hidden, name), IPv4, await.Failed, "WaitForDns"},
		"the id comes late":       {Service, service(hidden, "{hostname: app.example.com}"), IPv4, await.Pending, "no load balancer id yet"},
		"a malformed id":          {Service, service(hidden+", "+idAnnotation+": ../droplets", ""), IPv4, await.Pending, "is not a UUID"},
		"disowned":                {Service, service(disownAnnotation+": 'true'", ""), IPv4, await.Pending, "disowned"},
		"DigitalOcean names none": {Service, service(withID(1), ""), Hostname, await.Failed, hostnameAnnotation},
		"another type":            {Service, "spec: {type: NodePort}", IPv4, await.Failed, "spec.type to LoadBalancer"},
		"a class":                 {Service, "spec: {type: LoadBalancer, loadBalancerClass: example.com/lb}", IPv4, await.Pending, "example.com/lb"},
		"an Ingress":              {Ingress, "status: {loadBalancer: {ingress: [" + v4 + "]}}", IPv4, await.Ready, someIPv4},
		"an Ingress with a name":  {Ingress, "status: {loadBalancer: {ingress: [" + name + "]}}", IPv4, await.Failed, "as service"},
		"being deleted": {
			Ingress, "{metadata: {deletionTimestamp: '2026-01-02T03:04:05Z'}, status: {loadBalancer: {ingress: [" + v4 + "]}}}",
			IPv4, await.Pending, "being deleted",
		},
		"a Gateway":             {Gateway, "status: {addresses: [{value: " + someIPv4 + "}]}", IPv4, await.Ready, someIPv4},
		"a Gateway's hostname":  {Gateway, "status: {addresses: [{type: Hostname, value: gw.example.com}]}", Any, await.Ready, "gw.example.com"},
		"a Gateway's own names": {Gateway, "status: {addresses: [{type: NamedAddress, value: reserved}]}", Any, await.Pending, "no address yet"},
		"a refused Gateway": {
			Gateway, "status: {conditions: [{type: Accepted, status: 'False', message: no such class}]}",
			IPv4, await.Pending, "Accepted is False: no such class",
		},
	} {
		t.Run(title, func(t *testing.T) {
			assertSeen(t, judgeObject(c.kind, parse(t, c.manifest), c.wanted).observation, c.state, c.text)
		})
	}
}

func TestAStatusGivesEveryResult(t *testing.T) {
	object := parse(t, service(withID(1), "{ip: '2001:DB8:0::7'}, {ip: 203.0.113.7, hostname: a.example.com}, {ip: 203.0.113.8}, {ip: 203.0.113.7}"))
	assert.Equal(t, Result{
		Addresses{someIPv4, someIPv6, "a.example.com", []string{someIPv6, someIPv4, "203.0.113.8"}}, someIPv6, dosim.ID(1),
	}, judgeObject(Service, object, IPv6).Result)
}

func TestWhenAServiceCannotDoWithoutDigitalOcean(t *testing.T) {
	for title, c := range map[string]struct {
		manifest string
		wanted   AddressType
		needed   bool
	}{
		"a hidden IP":               {service(hidden+", "+withID(1), "{hostname: app.example.com}"), IPv4, true},
		"one that will be hidden":   {service(hidden, ""), Dual, true},
		"a status that lacks IPv6":  {service(withID(1), "{ip: "+someIPv4+"}"), IPv6, true},
		"an empty status":           {service(withID(1), ""), IPv4, false},
		"a hostname that will show": {service(hidden+", "+withID(1), ""), Hostname, false},
		"any address will do":       {service(hidden+", "+withID(1), ""), Any, false},
	} {
		found := judgeObject(Service, parse(t, c.manifest), c.wanted).lead
		require.NotNil(t, found, title)
		assert.Equal(t, c.needed, found.needed != "", title)
	}
}

func TestAHostnameComesOnlyFromTheStatus(t *testing.T) {
	found := &lead{id: dosim.ID(1), hostname: "app.example.com"}
	assertSeen(t, found.judge([]balancerInfo{{Status: "active", IP: someIPv4}}, Hostname), await.Pending, "no hostname yet")
	assertSeen(t, found.judge([]balancerInfo{{Status: "errored"}}, Hostname), await.Failed, "errored")
}

func TestTheDisownHintGoesByTheControllersSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"it is disowned": {"true", "True", "TRUE", "t", "T", "1"}, "cannot read": {"yes", " true", ""}, "[]": {"false", "F", "0"},
	} {
		for _, written := range spellings {
			assert.Contains(t, fmt.Sprint(obstacles(parse(t, service(fmt.Sprintf("%s: %q", disownAnnotation, written), "")))), want, written)
		}
	}
}
