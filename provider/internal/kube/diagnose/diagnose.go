// Package diagnose looks for the reasons behind a Kubernetes object that is not ready. It runs only
// after a wait has failed, and does without whatever it may not or cannot read.
package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/duration"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
)

const (
	maxFetched  = 500
	maxPods     = 2
	maxWarnings = 2
)

// Doctor diagnoses the objects of one wait.
type Doctor struct {
	client *kube.Client
	// nodeName, if set, is the one node that the wait is about.
	nodeName string
	nodes    []corev1.Node
}

// New returns a Doctor for one failure.
func New(client *kube.Client, nodeName string) *Doctor {
	return &Doctor{client: client, nodeName: nodeName}
}

// Causes returns a line for each cause found behind a named object.
func (d *Doctor) Causes(ctx context.Context, named kube.Query) []string {
	found := d.fetch(ctx, named)
	if len(found) == 0 {
		return nil
	}
	object := found[0]
	var causes []string
	switch {
	case object.GetDeletionTimestamp() != nil:
		causes = deletionCauses(object, time.Now())
	case named.Resource.GroupKind() == kube.Pods.GroupKind():
		causes = d.podCauses(ctx, object)
	default:
		causes = d.causesInPods(ctx, object)
	}
	return append(causes, d.warnings(ctx, object)...)
}

func (d *Doctor) fetch(ctx context.Context, query kube.Query) []*kube.Object {
	objects, _ := d.client.Fetch(ctx, query, maxFetched)
	return objects
}

func name(object *kube.Object) string { return object.GetKind() + " " + kube.Key(object) }

func deletionCauses(object *kube.Object, now time.Time) []string {
	var causes []string
	// The deletion timestamp is when the grace period ends, not when it began.
	if grace := object.GetDeletionGracePeriodSeconds(); grace != nil && *grace > 0 {
		if left := object.GetDeletionTimestamp().Sub(now); left > 0 {
			causes = append(causes, fmt.Sprintf("%s has %s of its grace period left", name(object), duration.Format(left)))
		} else {
			causes = append(causes, fmt.Sprintf("%s is %s past its grace period; is its node up?", name(object), duration.Format(-left)))
		}
	}
	if finalizers := object.GetFinalizers(); len(finalizers) > 0 {
		causes = append(causes, fmt.Sprintf("%s stays until a controller removes the finalizer %s", name(object), strings.Join(finalizers, ", ")))
	}
	return causes
}

func (d *Doctor) podCauses(ctx context.Context, object *kube.Object) []string {
	var causes []string
	if pod, ok := typed[corev1.Pod](object.Object); ok && unschedulable(pod) != nil {
		obstacles := Obstacles(pod, d.allNodes(ctx))
		if len(obstacles) == 0 {
			obstacles = []string{unschedulable(pod).Message}
		}
		for _, obstacle := range obstacles {
			causes = append(causes, name(object)+" is unschedulable: "+obstacle)
		}
	}
	for _, trouble := range readiness.PodProblems(object) {
		causes = append(causes, name(object)+": "+trouble)
	}
	return causes
}

// causesInPods looks at the pods behind a workload or a Service.
func (d *Doctor) causesInPods(ctx context.Context, owner *kube.Object) []string {
	selector := podSelector(owner)
	if selector == "" {
		return nil
	}
	pods, err := d.client.Fetch(ctx, kube.Query{Resource: kube.Pods, Namespace: owner.GetNamespace(), LabelSelector: selector}, maxFetched)
	if err != nil {
		return nil
	}
	if d.nodeName != "" {
		if pods = slices.DeleteFunc(pods, func(pod *kube.Object) bool { return !meantFor(pod, d.nodeName) }); len(pods) == 0 {
			return d.daemonCauses(ctx, owner)
		}
	}
	if len(pods) == 0 {
		return []string{fmt.Sprintf("no pod matches the selector %s of %s", selector, name(owner))}
	}
	var found, vague []string
	examined := 0
	for _, pod := range pods {
		verdict := readiness.Rules{Named: true}.Judge(readiness.Subject{Unstructured: pod})
		if verdict.Outcome == readiness.Passed || field.Of(pod).Text("status", "phase") == string(corev1.PodSucceeded) {
			continue
		}
		causes := d.podCauses(ctx, pod)
		if len(causes) > 0 {
			found = append(found, causes...)
			if examined++; examined == maxPods {
				break
			}
		} else if len(vague) == 0 {
			vague = append([]string{name(pod) + ": " + verdict.Reason}, d.warnings(ctx, pod)...)
		}
	}
	return append(found, vague...)
}

// podSelector is empty for a kind that has no pods, and never selects everything.
func podSelector(owner *kube.Object) string {
	selector := field.Of(owner).At("spec", "selector")
	switch owner.GroupVersionKind().GroupKind().String() {
	case "Service":
		set := labels.Set{}
		for label := range selector {
			set[label] = selector.Text(label)
		}
		return set.String()
	case "Deployment.apps", "StatefulSet.apps", "DaemonSet.apps", "ReplicaSet.apps", "Job.batch":
		spec, _ := typed[metav1.LabelSelector](selector)
		if parsed, err := metav1.LabelSelectorAsSelector(spec); err == nil {
			return parsed.String()
		}
	}
	return ""
}

func (d *Doctor) warnings(ctx context.Context, object *kube.Object) []string {
	warnings := kube.Warnings(object, d.fetch(ctx, kube.WarningsAbout(object.GetKind(), object.GetNamespace(), object.GetName())))
	warnings = warnings[:min(len(warnings), maxWarnings)]
	for i, warning := range warnings {
		warnings[i] = "Warning on " + name(object) + ": " + warning
	}
	return warnings
}

func typed[T any](fields map[string]any) (*T, bool) {
	converted := new(T)
	return converted, runtime.DefaultUnstructuredConverter.FromUnstructured(fields, converted) == nil
}
