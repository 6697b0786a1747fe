package readiness

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
	if _, seen := s.fields.number("status", "observedGeneration"); !seen && !s.ignoreGeneration {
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
	wanted, stated := s.fields.number("spec", "replicas")
	if !stated {
		wanted = 1
	}
	status := s.fields.at("status")
	return rollout{
		noun: "replicas", wanted: wanted, toUpdate: wanted,
		updated: status.count("updatedReplicas"), total: status.count("replicas"), available: status.count("availableReplicas"),
	}
}

// deploymentReady pays no heed to the Available condition, which old replicas can keep true.
func deploymentReady(s snapshot) check {
	verdict := replicas(s).finished(s)
	if verdict.ok {
		return verdict
	}
	if s.fields.value("spec", "paused") == true {
		verdict.reason += "; the rollout is paused"
	}
	if failure := s.currentlyTrue("ReplicaFailure"); failure != nil {
		verdict.reason += "; " + failure.why()
	}
	return verdict
}

func statefulSetReady(s snapshot) check {
	r := replicas(s)
	if r.toUpdate -= s.fields.count("spec", "updateStrategy", "rollingUpdate", "partition"); updatesOnDelete(s) {
		r.toUpdate = 0
	}
	return r.finished(s)
}

func daemonSetReady(s snapshot) check {
	status := s.fields.at("status")
	wanted := status.count("desiredNumberScheduled")
	r := rollout{
		noun: "pods", wanted: wanted, toUpdate: wanted,
		updated: status.count("updatedNumberScheduled"), total: status.count("currentNumberScheduled"), available: status.count("numberAvailable"),
	}
	if updatesOnDelete(s) {
		r.toUpdate = 0
	}
	return r.finished(s)
}

// updatesOnDelete means that no rollout is coming: pods change only when someone deletes them.
func updatesOnDelete(s snapshot) bool {
	return s.fields.text("spec", "updateStrategy", "type") == "OnDelete"
}

// daemonPod judges a DaemonSet by its current pod on one node.
func daemonPod(s snapshot, node string) check {
	verdict := no("no pod on node %s", node)
	for _, object := range s.Related {
		pod := snapshot{Subject: Subject{Unstructured: object}, fields: object.Object, ignoreGeneration: s.ignoreGeneration}
		if !ownedBy(object, s) || pod.fields.text("spec", "nodeName") != node || pod.fields.terminating() {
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
	current := daemonSet.fields.text("metadata", "annotations", "deprecated.daemonset.template.generation")
	if updatesOnDelete(daemonSet) || current != "" && pod.fields.text("metadata", "labels", "pod-template-generation") == current {
		return true
	}
	// After a rollback, pods that never changed keep an old number, and only the counts tell.
	status := daemonSet.fields.at("status")
	wanted := status.count("desiredNumberScheduled")
	return wanted > 0 && status.count("updatedNumberScheduled") >= wanted &&
		status.count("observedGeneration") >= daemonSet.fields.count("metadata", "generation")
}

func ownedBy(object *unstructured.Unstructured, owner snapshot) bool {
	return slices.ContainsFunc(fields(object.Object).each("metadata", "ownerReferences"), func(reference fields) bool {
		return reference.text("uid") == string(owner.GetUID())
	})
}

func jobReady(s snapshot) check {
	switch status := s.fields.at("status"); {
	case s.currentlyTrue("Complete") != nil:
		return yes("complete")
	case s.fields.value("spec", "suspend") == true:
		return no("suspended")
	default:
		return no("not complete: %d active, %d succeeded, %d failed", status.count("active"), status.count("succeeded"), status.count("failed"))
	}
}
