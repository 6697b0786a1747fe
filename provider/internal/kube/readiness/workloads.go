package readiness

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conditions"
)

// rollout is the counts of a workload, whatever its kind calls them.
type rollout struct {
	noun string
	// toUpdate is less than wanted where old pods are meant to stay.
	wanted, toUpdate          int64
	updated, total, available int64
}

func (r rollout) finished(s snapshot) check {
	// Before its controller has been by, every count of a workload reads as zero.
	if _, seen := s.fields.Number("status", "observedGeneration"); !seen && !s.ignoreGeneration {
		return no("not yet seen by its controller")
	}
	switch {
	case r.updated < r.toUpdate:
		return no("%d of %d %s updated", r.updated, r.toUpdate, r.noun)
	case r.total > r.wanted:
		return no("old %s still running: %d", r.noun, r.total-r.wanted)
	}
	return check{r.available >= r.wanted, fmt.Sprintf("%d of %d %s available", r.available, r.wanted, r.noun)}
}

func replicas(s snapshot) rollout {
	wanted, stated := s.fields.Number("spec", "replicas")
	if !stated {
		wanted = 1
	}
	status := s.fields.At("status")
	return rollout{
		noun: "replicas", wanted: wanted, toUpdate: wanted,
		updated: status.Count("updatedReplicas"), total: status.Count("replicas"), available: status.Count("availableReplicas"),
	}
}

// deploymentReady pays no heed to the Available condition, which old replicas can keep true.
func deploymentReady(s snapshot) check {
	verdict := replicas(s).finished(s)
	if verdict.ok {
		return verdict
	}
	if s.fields.Value("spec", "paused") == true {
		verdict.reason += "; the rollout is paused"
	}
	if failure := s.currentlyTrue("ReplicaFailure"); failure != nil {
		verdict.reason += "; " + conditions.Why(failure)
	}
	return verdict
}

func statefulSetReady(s snapshot) check {
	r := replicas(s)
	if r.toUpdate -= s.fields.Count("spec", "updateStrategy", "rollingUpdate", "partition"); updatesOnDelete(s) {
		r.toUpdate = 0
	}
	return r.finished(s)
}

func daemonSetReady(s snapshot) check {
	status := s.fields.At("status")
	wanted := status.Count("desiredNumberScheduled")
	r := rollout{
		noun: "pods", wanted: wanted, toUpdate: wanted,
		updated: status.Count("updatedNumberScheduled"), total: status.Count("currentNumberScheduled"), available: status.Count("numberAvailable"),
	}
	if updatesOnDelete(s) {
		r.toUpdate = 0
	}
	return r.finished(s)
}

// updatesOnDelete means that no rollout is coming: pods change only when someone deletes them.
func updatesOnDelete(s snapshot) bool {
	return s.fields.Text("spec", "updateStrategy", "type") == "OnDelete"
}

// daemonPod judges a DaemonSet by its current pod on one node.
func daemonPod(s snapshot, node string) check {
	verdict := no("no pod on node %s", node)
	for _, object := range s.Related {
		pod := snapshot{Subject: Subject{Unstructured: object}, fields: object.Object, ignoreGeneration: s.ignoreGeneration}
		if !ownedBy(object, s) || pod.fields.Text("spec", "nodeName") != node || isTerminating(pod.fields) {
			continue
		}
		if !fromCurrentTemplate(pod, s) {
			verdict = no("pod %s on node %s is from an older template", object.GetName(), node)
			continue
		}
		ready := podReady(pod)
		return check{ready.ok, "pod " + object.GetName() + " on node " + node + ": " + ready.reason}
	}
	return verdict
}

func fromCurrentTemplate(pod, daemonSet snapshot) bool {
	current := daemonSet.fields.Text("metadata", "annotations", "deprecated.daemonset.template.generation")
	if updatesOnDelete(daemonSet) || current != "" && pod.fields.Text("metadata", "labels", "pod-template-generation") == current {
		return true
	}
	// After a rollback, pods that never changed keep an old number, and only the counts tell.
	status := daemonSet.fields.At("status")
	wanted := status.Count("desiredNumberScheduled")
	return wanted > 0 && status.Count("updatedNumberScheduled") >= wanted &&
		status.Count("observedGeneration") >= daemonSet.fields.Count("metadata", "generation")
}

func ownedBy(object *unstructured.Unstructured, owner snapshot) bool {
	return slices.ContainsFunc(field.Of(object).Each("metadata", "ownerReferences"), func(reference field.Map) bool {
		return reference.Text("uid") == string(owner.GetUID())
	})
}

func jobReady(s snapshot) check {
	switch status := s.fields.At("status"); {
	case s.currentlyTrue("Complete") != nil:
		return yes("complete")
	case s.fields.Value("spec", "suspend") == true:
		return no("suspended")
	default:
		return no("not complete: %d active, %d succeeded, %d failed", status.Count("active"), status.Count("succeeded"), status.Count("failed"))
	}
}
