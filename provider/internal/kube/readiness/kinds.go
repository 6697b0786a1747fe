package readiness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conditions"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conventions"
)

// kubernetesGroups are the API server's own groups below k8s.io. CRDs such as the Gateway API's have others.
var kubernetesGroups = []string{
	"admissionregistration", "apiextensions", "apiregistration", "certificates", "coordination", "discovery", "events",
	"flowcontrol.apiserver", "internal.apiserver", "networking", "node", "rbac.authorization", "resource", "scheduling",
	"storage", "storagemigration",
}

// IsKubernetes tells the API server's own groups from those that are added to it.
func IsKubernetes(group string) bool {
	name, below := strings.CutSuffix(group, ".k8s.io")
	return !strings.Contains(group, ".") || below && slices.Contains(kubernetesGroups, name)
}

// byKind knows those of Kubernetes' own kinds that have something to wait for.
func (s snapshot) byKind() (verdict check, known bool) {
	switch s.kind.String() {
	case "Pod":
		return podReady(s), true
	case "Node":
		return s.hasCondition("Ready", "True"), true
	case "Deployment.apps":
		return deploymentReady(s), true
	case "StatefulSet.apps":
		return statefulSetReady(s), true
	case "DaemonSet.apps":
		return daemonSetReady(s), true
	case "ReplicaSet.apps", "ReplicationController":
		return replicaSetReady(s), true
	case "Job.batch":
		return jobReady(s), true
	case "CronJob.batch":
		return yes("exists"), true
	case "Service":
		return serviceReady(s), true
	case "Namespace":
		return inPhase(s, "Active"), true
	case "PersistentVolume":
		return inPhase(s, "Available", "Bound"), true
	case "PersistentVolumeClaim":
		return claimReady(s), true
	case "Ingress.networking.k8s.io":
		return hasAddress(s), true
	case "Gateway.gateway.networking.k8s.io":
		return gatewayReady(s), true
	case "APIService.apiregistration.k8s.io":
		return s.hasCondition("Available", "True"), true
	case "HorizontalPodAutoscaler.autoscaling":
		return autoscalerReady(s), true
	case "PodDisruptionBudget.policy":
		return budgetReady(s), true
	case "CertificateSigningRequest.certificates.k8s.io":
		return certificateIssued(s), true
	case "CustomResourceDefinition.apiextensions.k8s.io":
		return definitionServed(s), true
	case "VolumeAttachment.storage.k8s.io":
		return volumeAttached(s), true
	}
	return check{}, false
}

func inPhase(s snapshot, wanted ...string) check {
	phase := s.fields.Text("status", "phase")
	return check{slices.Contains(wanted, phase), "phase " + cmp.Or(phase, "unknown")}
}

func claimReady(s snapshot) check {
	if unused, settled := unusedClaim(s); NeedsStorageClass(s.Unstructured) && settled && unused.ok {
		return no("phase Pending; it needs a pod, since its StorageClass is WaitForFirstConsumer")
	}
	return inPhase(s, "Bound")
}

// gatewayReady also hears the listeners, since a Gateway is Programmed as long as one of them works.
func gatewayReady(s snapshot) check {
	programmed := s.hasCondition("Programmed", "True")
	if answer, trouble := s.byConventions(); answer == conventions.NotYet {
		return no("%s", trouble)
	}
	return programmed
}

func autoscalerReady(s snapshot) check {
	status := s.fields.At("status")
	// autoscaling/v1 has no field for them.
	if text := s.fields.Text("metadata", "annotations", "autoscaling.alpha.kubernetes.io/conditions"); text != "" && status["conditions"] == nil {
		var list []any
		_ = json.Unmarshal([]byte(text), &list)
		status = field.Map{"conditions": list}
	}
	able, active := s.conditionIn(status, "AbleToScale", "True"), conditions.Find(status, "ScalingActive")
	switch {
	case !able.ok || active == nil:
		return able
	// ScalingDisabled means that someone scaled the target to zero, and the autoscaler respects that.
	case conditions.IsTrue(active), active.Text("reason") == "ScalingDisabled":
		return yes("%s, %s", able.reason, conditions.Brief(active))
	}
	return no("%s", conditions.Describe(active))
}

// budgetReady asks nothing of the pods: a budget that allows no disruption is doing its job.
func budgetReady(s snapshot) check {
	status := s.fields.At("status")
	if allowed := conditions.Find(status, "DisruptionAllowed"); allowed.Text("reason") == "SyncFailed" {
		return no("%s", conditions.Describe(allowed))
	}
	if status["observedGeneration"] == nil && !s.ignoreGeneration {
		return no("not yet seen by its controller")
	}
	return yes("in force, with %d healthy pods of %d needed", status.Count("currentHealthy"), status.Count("desiredHealthy"))
}

func certificateIssued(s snapshot) check {
	switch refused := s.failureByKind(Rules{}); {
	case refused != "":
		return no("%s", refused)
	case s.currentlyTrue("Approved") == nil:
		return no("not approved yet")
	case s.fields.Text("status", "certificate") == "":
		return no("approved, but %s has not issued the certificate yet", cmp.Or(s.fields.Text("spec", "signerName"), "its signer"))
	}
	return yes("approved and issued")
}

// definitionServed checks the names too, since a CRD stays Established under its old ones.
func definitionServed(s snapshot) check {
	if conflict := s.failureByKind(Rules{}); conflict != "" {
		return no("%s", conflict)
	}
	return s.hasCondition("Established", "True")
}

func volumeAttached(s snapshot) check {
	if s.fields.Value("status", "attached") == true {
		return yes("attached")
	}
	return no("%s", joined(": ", "not attached", s.fields.Text("status", "attachError", "message")))
}

func replicaSetReady(s snapshot) check {
	r := replicas(s)
	r.toUpdate = 0
	verdict := r.finished(s)
	if failure := s.currentlyTrue("ReplicaFailure"); failure != nil {
		return check{reason: fmt.Sprintf("%s; %s", verdict.reason, conditions.Why(failure))}
	}
	return verdict
}
