package readiness

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	kstatus "github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// ready has its own rules for the kinds where kstatus would give a false "ready": it calls a
// running Job, a failed Pod or volume, a Service with no endpoints and an Ingress with no address Current.
func (s snapshot) ready() check {
	switch s.GroupVersionKind().GroupKind().String() {
	case "Pod":
		return podReady(s)
	case "Node":
		return s.hasCondition("Ready", "True")
	case "Deployment.apps":
		return deploymentReady(s)
	case "StatefulSet.apps":
		return statefulSetReady(s)
	case "DaemonSet.apps":
		return daemonSetReady(s)
	case "Job.batch":
		return jobReady(s)
	case "Service":
		return serviceReady(s)
	case "PersistentVolume":
		phase := s.fields.Text("status", "phase")
		return check{phase == "Available" || phase == "Bound", "phase " + cmp.Or(phase, "unknown")}
	case "Ingress.networking.k8s.io":
		return hasAddress(s)
	case "Gateway.gateway.networking.k8s.io":
		return s.hasCondition("Programmed", "True")
	case "APIService.apiregistration.k8s.io":
		return s.hasCondition("Available", "True")
	}
	return otherReady(s)
}

// terminalFailure says why an object will never pass, or is empty.
func (s snapshot) terminalFailure(rules Rules) string {
	switch {
	case s.is("batch", "Job"):
		failed := s.currentlyTrue("Failed")
		// FailureTarget says the same while the Job's pods are still stopping. Criteria may be
		// waiting for Failed itself, so they are given the time.
		if failed == nil && len(rules.Criteria) == 0 {
			failed = s.currentlyTrue("FailureTarget")
		}
		if failed != nil {
			return joined(": ", "failed", why(failed))
		}
	case s.is("", "Pod") && rules.Named && podFinished(s.fields):
		return podEnd(s.fields)
	}
	if condition := findCondition(s.fields, "Progressing"); condition.Text("reason") == "ProgressDeadlineExceeded" && s.staleness(condition) == "" {
		return why(condition)
	}
	if condition := s.currentlyTrue("Stalled"); condition != nil {
		return joined(": ", "stalled", why(condition))
	}
	return ""
}

// builtInGroups are those with a dot whose kinds may have an empty status for good.
var builtInGroups = []string{
	"admissionregistration.k8s.io", "flowcontrol.apiserver.k8s.io", "networking.k8s.io", "resource.k8s.io", "storage.k8s.io",
}

func otherReady(s snapshot) check {
	group := s.GroupVersionKind().Group
	custom := strings.Contains(group, ".") && !slices.Contains(builtInGroups, group)
	if custom && s.HasStatus && len(s.fields.At("status")) == 0 {
		return no("no status yet; is its controller running?")
	}
	// kstatus overlooks a condition's own generation, and takes an odd Ready status for none.
	if findCondition(s.fields, "Ready") != nil {
		if ready := s.hasCondition("Ready", "True"); !ready.ok {
			return ready
		}
	}
	return current(s)
}

func current(s snapshot) (verdict check) {
	// kstatus asserts the types of some fields without checking.
	defer func() {
		if recover() != nil {
			verdict = no("its status cannot be read")
		}
	}()
	// The generation has been dealt with, and kstatus would refuse one that is written as text.
	object := maps.Clone(s.Object)
	if status := maps.Clone(s.fields.At("status")); status != nil {
		delete(status, "observedGeneration")
		object["status"] = map[string]any(status)
	}
	result, err := kstatus.Compute(&unstructured.Unstructured{Object: object})
	switch {
	case err != nil:
		return no("its status cannot be read")
	case result.Status != kstatus.CurrentStatus:
		return no("%s", joined(": ", string(result.Status), result.Message))
	}
	return yes("ready")
}
