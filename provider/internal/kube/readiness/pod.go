package readiness

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conditions"
)

func podFinished(pod field.Map) bool {
	phase := pod.Text("status", "phase")
	return phase == "Succeeded" || phase == "Failed"
}

// podEnd says how a finished pod ended.
func podEnd(pod field.Map) string {
	end := joined(": ", "finished with phase "+pod.Text("status", "phase"), conditions.Why(pod.At("status")))
	return joined("; ", end, containerProblem(pod))
}

func podReady(s snapshot) check {
	if podFinished(s.fields) {
		return no("%s", podEnd(s.fields))
	}
	ready, gates := s.hasCondition("Ready", "True"), openGates(s.fields)
	if ready.ok && len(gates) == 0 {
		return yes("ready")
	}
	if trouble := containerProblem(s.fields); trouble != "" {
		return no("%s", trouble)
	}
	switch scheduled := findCondition(s.fields, "PodScheduled"); {
	case scheduled != nil && !conditions.IsTrue(scheduled):
		return no("not scheduled: %s", cmp.Or(scheduled.Text("message"), scheduled.Text("reason")))
	case len(gates) > 0 && (ready.ok || conditions.IsTrue(findCondition(s.fields, "ContainersReady"))):
		return no("%s", gates[0])
	case findCondition(s.fields, "Ready") == nil:
		return no("not started")
	}
	return ready
}

// PodProblems lists what visibly keeps a pod from being ready, scheduling aside.
func PodProblems(pod *unstructured.Unstructured) []string {
	if podFinished(pod.Object) {
		return []string{podEnd(pod.Object)}
	}
	if trouble := containerProblem(pod.Object); trouble != "" {
		return append([]string{trouble}, openGates(pod.Object)...)
	}
	return openGates(pod.Object)
}

func openGates(pod field.Map) []string {
	var open []string
	for _, gate := range pod.Each("spec", "readinessGates") {
		name := gate.Text("conditionType")
		if condition := findCondition(pod, name); condition == nil {
			open = append(open, fmt.Sprintf("readiness gate %s is not set; a controller must set it", name))
		} else if !conditions.IsTrue(condition) {
			open = append(open, joined(": ", fmt.Sprintf("readiness gate %s is %s", name, conditions.Status(condition)), conditions.Why(condition)))
		}
	}
	return open
}

// containerProblem describes the first container that cannot start or that exited badly.
func containerProblem(pod field.Map) string {
	for _, container := range slices.Concat(pod.Each("status", "initContainerStatuses"), pod.Each("status", "containerStatuses")) {
		name, waiting := container.Text("name"), container.At("state", "waiting")
		if reason := waiting.Text("reason"); reason != "" && reason != "ContainerCreating" && reason != "PodInitializing" {
			return joined("; ", fmt.Sprintf("container %s: %s", name, conditions.Why(waiting)), exit("it last", container.At("lastState", "terminated")))
		}
		// A termination message is left out: it is the container's own output.
		if exited := exit("container "+name, container.At("state", "terminated")); exited != "" {
			return exited
		}
	}
	return ""
}

func exit(who string, terminated field.Map) string {
	code := terminated.Count("exitCode")
	if code == 0 {
		return ""
	}
	return fmt.Sprintf("%s exited with code %d (%s)", who, code, cmp.Or(terminated.Text("reason"), "Error"))
}
