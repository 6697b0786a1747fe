package loadbalancer

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

// The annotations of DigitalOcean's cloud controller.
const (
	idAnnotation       = "kubernetes.digitalocean.com/load-balancer-id"
	hostnameAnnotation = "service.beta.kubernetes.io/do-loadbalancer-hostname"
	disownAnnotation   = "service.kubernetes.io/do-loadbalancer-disown"
)

// verdict is what an object says by itself.
type verdict struct {
	observation
	// lead is set if DigitalOcean knows more, or will once the Service has its id.
	lead *lead
}

// lead is the way from a Service to DigitalOcean's API.
type lead struct {
	id, hostname string
	// needed, if set, says why the status will not show the address.
	needed string
}

// judgeObject takes nil for an object that does not exist.
func judgeObject(kind Kind, object *kube.Object, wanted AddressType) verdict {
	says := func(found await.Finding, details ...string) verdict {
		found.Details = details
		return verdict{observation: observation{Finding: found}}
	}
	if object == nil {
		return says(await.Finding{State: await.Pending, Summary: string(kind) + " not found", Absent: true})
	}
	has := addressesOf(kind, object)
	var cloud *lead
	if kind == Service {
		cloud = leadOf(object, has, wanted)
	}
	switch serviceType := cmp.Or(field.Of(object).Text("spec", "type"), "ClusterIP"); {
	// Its address is about to be released, and a replacement will get another.
	case object.GetDeletionTimestamp() != nil:
		return says(await.Pending.Says("%s is being deleted", kind))
	case kind == Service && serviceType != "LoadBalancer":
		return says(await.Failed.Says("Service has the type %s, so it gets no load balancer", serviceType),
			"set its spec.type to LoadBalancer, or wait for its endpoints with a WaitForK8sCondition")
	case has.meeting(wanted) != "":
		passed := says(await.Ready.Says("%s has %s", kind, has.list()))
		passed.Result = Result{Addresses: has, Address: has.meeting(wanted)}
		if cloud != nil {
			passed.Result.ID = cloud.id
		}
		return passed
	case cloud == nil && wanted.needsIP() && has.Hostname != "" && len(has.IPs) == 0:
		return says(await.Failed.Says("%s has only the hostname %s, and no IP address", kind, has.Hostname), hostnameAdvice(kind)...)
	case cloud == nil:
		return says(await.Pending.Says("%s %s", kind, has.lack(wanted)), obstacles(object)...)
	case wanted == Hostname && cloud.hostname == "":
		return says(await.Failed.Says("a DigitalOcean load balancer has no hostname"),
			"use addressType: ipv4, or give the Service the annotation "+hostnameAnnotation)
	}
	waiting := says(await.Pending.Says("Service %s", has.lack(wanted)), obstacles(object)...)
	if cloud.id == "" {
		waiting.Summary = "Service has no load balancer id yet"
	}
	waiting.lead = cloud
	return waiting
}

// leadOf returns nil for a Service that shows no sign of being on DigitalOcean.
func leadOf(service *kube.Object, has Addresses, wanted AddressType) *lead {
	id, _ := digitalocean.ParseID(annotation(service, idAnnotation))
	hostname := strings.ToLower(annotation(service, hostnameAnnotation))
	// A chart may set the annotations of several clouds. Then the status is not the one named here.
	if id == "" && (hostname == "" || !has.empty() && !strings.EqualFold(has.Hostname, hostname)) {
		return nil
	}
	found := &lead{id: id, hostname: cmp.Or(has.Hostname, hostname)}
	switch {
	case !wanted.needsIP():
	case hostname != "":
		found.needed = "the annotation " + hostnameAnnotation + " keeps the IP out of the Service's status, so only DigitalOcean's API has it"
	case !has.empty():
		found.needed = "the Service " + has.lack(wanted) + ", so only DigitalOcean's API can tell more"
	}
	return found
}

// judge applies DigitalOcean's answer about the annotated id.
func (l *lead) judge(matches []balancerInfo, wanted AddressType) observation {
	if len(matches) == 0 {
		found := await.Pending.Says("the Service's load balancer is not found at DigitalOcean")
		found.Details = []string{"it was deleted and the Service has yet to get another, or the token is another team's"}
		return observation{Finding: found}
	}
	if wanted != Hostname {
		seen := judgeBalancer(matches[0], wanted)
		seen.Result.Hostname = l.hostname
		return seen
	}
	// The API has no hostname to give, but can still tell that none will come.
	found := judgeBalancer(matches[0], Any).Finding
	if found.State == await.Ready {
		found = await.Pending.Says("load balancer is active, but the Service has no hostname yet")
	}
	return observation{Finding: found}
}

func hostnameAdvice(kind Kind) []string {
	advice := []string{"use addressType: hostname, and a WaitForDns for the addresses behind it"}
	if kind != Service {
		advice = append(advice, "on DigitalOcean, give the controller's LoadBalancer Service as service to get the IP")
	}
	return advice
}

// obstacles are the signs on an object that no controller may be at work on it.
func obstacles(object *kube.Object) []string {
	var signs []string
	if written := annotation(object, idAnnotation); written != "" {
		if _, ok := digitalocean.ParseID(written); !ok {
			signs = append(signs, "its annotation "+idAnnotation+" is not a UUID: "+written)
		}
	}
	// The controller reads it in this way, and gives up on the Service if it cannot.
	if written, set := object.GetAnnotations()[disownAnnotation]; set {
		if disowned, err := strconv.ParseBool(written); err != nil {
			signs = append(signs, fmt.Sprintf("its annotation %s is %q, which DigitalOcean cannot read as true or false", disownAnnotation, written))
		} else if disowned {
			signs = append(signs, "it is disowned ("+disownAnnotation+"), so DigitalOcean creates and updates nothing")
		}
	}
	if class := field.Of(object).Text("spec", "loadBalancerClass"); class != "" {
		signs = append(signs, "only a controller for its loadBalancerClass "+class+" will serve it")
	}
	for _, condition := range field.Of(object).Each("status", "conditions") {
		if condition.Text("status") != "True" {
			signs = append(signs, condition.Text("type")+" is "+condition.Text("status")+": "+
				cmp.Or(condition.Text("message"), condition.Text("reason")))
		}
	}
	return signs
}

func addressesOf(kind Kind, object *kube.Object) Addresses {
	var has Addresses
	if kind != Gateway {
		for _, entry := range field.Of(object).Each("status", "loadBalancer", "ingress") {
			has.addIP(entry.Text("ip"))
			has.addHostname(entry.Text("hostname"))
		}
		return has
	}
	for _, entry := range field.Of(object).Each("status", "addresses") {
		// Other types are names that mean something only to the controller.
		switch entry.Text("type") {
		case "", "IPAddress":
			has.addIP(entry.Text("value"))
		case "Hostname":
			has.addHostname(entry.Text("value"))
		}
	}
	return has
}

func annotation(object *kube.Object, key string) string {
	return strings.TrimSpace(field.Of(object).Text("metadata", "annotations", key))
}
