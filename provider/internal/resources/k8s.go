package resources

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/diagnose"
)

// What the two Kubernetes waits have in common.

const logLinesDescription = "How many last lines of a failed container's log an error quotes, at most 100. They may hold secrets. " +
	"Defaults to 0, with which the error gives the `kubectl logs` command."

func checkLogLines(lines int, check *inputs.Checker) int {
	if lines < 0 || lines > diagnose.MaxLogLines {
		check.Refuse("logLines", "must be from 0 to %d, such as 20", diagnose.MaxLogLines)
	}
	return lines
}

func checkLabelSelector(text string, check *inputs.Checker) {
	if selector, err := labels.Parse(text); text != "" && (err != nil || selector.Empty()) {
		check.Refuse("labelSelector", `must be a label selector, such as "app=api,tier!=canary"`)
	}
}
