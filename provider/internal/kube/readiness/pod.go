package readiness

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func podFinished(pod fields) bool {
	phase := pod.text("status", "phase")
	return phase == "Succeeded" || phase == "Failed"
}

// podEnd says how a finished pod ended.
func podEnd(pod fields) string {
	end := joined(": ", "finished with phase "+pod.text("status", "phase"), pod.at("status").why())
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
	switch scheduled := s.fields.condition("PodScheduled"); {
	case scheduled != nil && !scheduled.isTrue():
		return no("not scheduled: %s", cmp.Or(scheduled.text("message"), scheduled.text("reason")))
	case len(gates) > 0 && (ready.ok || s.fields.condition("ContainersReady").isTrue()):
		return no("%s", gates[0])
	case s.fields.condition("Ready") == nil:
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

func openGates(pod fields) []string {
	var open []string
	for _, gate := range pod.each("spec", "readinessGates") {
		name := gate.text("conditionType")
		if condition := pod.condition(name); condition == nil {
			open = append(open, fmt.Sprintf("readiness gate %s is not set; a controller must set it", name))
		} else if !condition.isTrue() {
			open = append(open, joined(": ", fmt.Sprintf("readiness gate %s is %s", name, condition.status()), condition.why()))
		}
	}
	return open
}

// containerProblem describes the first container that cannot start or that exited badly.
func containerProblem(pod fields) string {
	for _, container := range slices.Concat(pod.each("status", "initContainerStatuses"), pod.each("status", "containerStatuses")) {
		name, waiting := container.text("name"), container.at("state", "waiting")
		if reason := waiting.text("reason"); reason != "" && reason != "ContainerCreating" && reason != "PodInitializing" {
			return joined("; ", fmt.Sprintf("container %s: %s", name, waiting.why()), exit("it last", container.at("lastState", "terminated")))
		}
		// A termination message is left out: it is the container's own output.
		if exited := exit("container "+name, container.at("state", "terminated")); exited != "" {
			return exited
		}
	}
	return ""
}

func exit(who string, terminated fields) string {
	code := terminated.count("exitCode")
	if code == 0 {
		return ""
	}
	return fmt.Sprintf("%s exited with code %d (%s)", who, code, cmp.Or(terminated.text("reason"), "Error"))
}
