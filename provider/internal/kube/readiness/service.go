package readiness

import (
	"cmp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

// NeedsEndpoints reports whether a Service's readiness depends on its EndpointSlices.
func NeedsEndpoints(service *unstructured.Unstructured) bool {
	return field.Of(service).Text("spec", "type") != "ExternalName"
}

func serviceReady(s snapshot) check {
	if !NeedsEndpoints(s.Unstructured) {
		return yes("exists")
	}
	var listed bool
	for _, slice := range s.Related {
		// The slices of a deleted Service linger, under the name that its successor has too.
		if owners := slice.GetOwnerReferences(); len(owners) > 0 && owners[0].Kind == "Service" && !ownedBy(slice, s) {
			continue
		}
		for _, endpoint := range field.Of(slice).Each("endpoints") {
			if listed = true; !endpointReady(endpoint) {
				continue
			}
			if s.fields.Text("spec", "type") == "LoadBalancer" {
				address := hasAddress(s)
				return check{address.ok, "has a ready endpoint; " + address.reason}
			}
			return yes("has a ready endpoint")
		}
	}
	if listed {
		return no("no endpoint is ready")
	}
	return no("no endpoints")
}

// endpointReady reads `serving` too, since publishNotReadyAddresses makes `ready` always true.
// The API defines a condition that is left out as ready, serving and not terminating.
func endpointReady(endpoint field.Map) bool {
	is := func(condition string, wanted bool) bool {
		value := endpoint.Value("conditions", condition)
		return value == nil || value == wanted
	}
	return len(endpoint.List("addresses")) > 0 && is("ready", true) && is("serving", true) && is("terminating", false)
}

func hasAddress(s snapshot) check {
	for _, ingress := range s.fields.Each("status", "loadBalancer", "ingress") {
		if address := cmp.Or(ingress.Text("ip"), ingress.Text("hostname")); address != "" {
			return yes("address %s", address)
		}
	}
	return no("no address yet")
}
