package readiness

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

// inSet settles the objects that would keep a healthy release from ever passing. Who names a
// Service wants its endpoints, but a chart has Services for metrics that nobody serves. The user's own
// rule for a kind still decides.
func (r Rules) inSet(s snapshot) (verdict Verdict, settled bool) {
	if !r.InSet || s.own.Current != nil {
		return verdict, false
	}
	// A Job with a short TTL is terminating as soon as it is complete.
	if s.is("batch", "Job") && jobReady(s).ok {
		return Verdict{Outcome: Passed, Reason: "complete"}, true
	}
	if isTerminating(s.fields) {
		return verdict, false
	}
	enough, settled := r.enoughInSet(s)
	return enough.verdict(), settled
}

func (r Rules) enoughInSet(s snapshot) (enough check, settled bool) {
	switch s.kind.String() {
	case "Service":
		if s.fields.Text("spec", "type") == "LoadBalancer" && len(s.fields.List("spec", "externalIPs")) == 0 {
			return hasAddress(s), true
		}
		return yes("exists"), true
	case "Ingress.networking.k8s.io", "HorizontalPodAutoscaler.autoscaling":
		// Their controllers are optional parts of a cluster, and the workload runs without them.
		return yes("exists"), true
	case "Pod":
		return yes("succeeded"), r.Named && s.fields.Text("status", "phase") == "Succeeded"
	case "Deployment.apps":
		// No rollout is coming, so the replicas that it has must do.
		rollout := replicas(s)
		return yes("paused, with its replicas available"), s.fields.Value("spec", "paused") == true && rollout.available >= rollout.wanted
	case "PersistentVolumeClaim":
		if NeedsStorageClass(s.Unstructured) {
			return unusedClaim(s)
		}
	}
	return enough, false
}

// NeedsStorageClass reports whether a claim in a set is judged by its StorageClass: it is pending,
// and the scheduler has not yet placed a pod that uses it.
func NeedsStorageClass(claim *unstructured.Unstructured) bool {
	f := field.Of(claim)
	return f.Text("status", "phase") == "Pending" && f.Text("spec", "storageClassName") != "" && f.Text("spec", "volumeName") == "" &&
		f.Text("metadata", "annotations", "volume.kubernetes.io/selected-node") == ""
}

func unusedClaim(s snapshot) (enough check, settled bool) {
	name := s.fields.Text("spec", "storageClassName")
	for _, class := range s.Related {
		if class.GetName() == name {
			return yes("waits for its first consumer"), field.Of(class).Text("volumeBindingMode") == "WaitForFirstConsumer"
		}
	}
	return no("not bound, and its StorageClass does not exist or may not be listed"), true
}
