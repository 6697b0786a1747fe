package tests

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// k8sWaits maps the names of WaitForK8sConditions to their properties, in YAML's flow style.
type k8sWaits map[string]string

func (w k8sWaits) program() string {
	program := "resources:\n"
	for _, name := range slices.Sorted(maps.Keys(w)) {
		program += fmt.Sprintf("  %s: {type: wait:WaitForK8sCondition, properties: {%s}}\n", name, w[name])
	}
	return program
}

func k8sStack(t *testing.T, access sandbox.Access, waits k8sWaits) *testenv.Stack {
	stack := testenv.NewStack(t, waits.program())
	stack.SetSecret("wait:kubeconfig", access.Kubeconfig())
	stack.SetConfig("wait:defaultTimeout", "2m")
	return stack
}

// k8sPod is a pod that no scheduler touches, with more fields for its spec.
func k8sPod(name, labels string, spec ...string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {%s}}, spec: {%s}}", name, labels,
		strings.Join(append(spec, "schedulerName: none", "containers: [{name: main, image: none}]"), ", "))
}

func k8sAddPod(ns *testenv.Namespace, name, labels string, state sandbox.PodState) {
	ns.Apply(k8sPod(name, labels))
	ns.SetPod(name, state)
}

// k8sAddNode adds a node that only the pods of k8sWorkload in this namespace ask for.
func k8sAddNode(ns *testenv.Namespace, suffix string, change ...func(*sandbox.Node)) string {
	node := sandbox.Node{Name: ns.Name + "-" + suffix, Labels: map[string]string{"pool": ns.Name}}
	for _, apply := range change {
		apply(&node)
	}
	ns.AddNode(node)
	return node.Name
}

// k8sWorkload is a Deployment, StatefulSet or DaemonSet whose pods have the label app=name.
func k8sWorkload(ns *testenv.Namespace, kind, name, spec string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s selector: {matchLabels: {app: %[2]s}},
		template: {metadata: {labels: {app: %[2]s}}, spec: {nodeSelector: {pool: %[4]s}, containers: [{name: main, image: none}]}}}}`,
		kind, name, spec, ns.Name)
}

func k8sJob(ns *testenv.Namespace, name string) string {
	return fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: %s, labels: {suite: jobs}}, spec: {backoffLimit: 0,
		template: {spec: {restartPolicy: Never, nodeSelector: {pool: %s}, containers: [{name: main, image: none}]}}}}`, name, ns.Name)
}

// k8sCRD defines a namespaced kind with any fields and a status subresource.
func k8sCRD(group, kind string) string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[3]ss.%[1]s},
		spec: {group: %[1]s, scope: Namespaced, names: {kind: %[2]s, plural: %[3]ss},
		versions: [{name: v1, served: true, storage: true, subresources: {status: {}},
		schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, group, kind, strings.ToLower(kind))
}

// k8sWidget installs a kind for one test. It returns the properties that name the object "w" of
// that kind, and a function that writes this object with the given fields.
func k8sWidget(ns *testenv.Namespace) (target string, write func(fields string)) {
	group := ns.Name + ".example.com"
	ns.Apply(k8sCRD(group, "Widget"))
	return "kind: widgets." + group + ", name: w", func(fields string) {
		ns.Apply("{apiVersion: " + group + "/v1, kind: Widget, metadata: {name: w}, " + fields + "}")
	}
}

func k8sRule(resource string, verbs []string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{resource}, Verbs: verbs, ResourceNames: names}
}

// assertPassedAfter shows that a wait was not released before the change that it waited for.
func assertPassedAfter(t *testing.T, stack *testenv.Stack, resource string, change time.Time) {
	t.Helper()
	readyAt, err := time.Parse(time.RFC3339, stack.Outputs(resource)["readyAt"].(string))
	require.NoError(t, err)
	assert.False(t, readyAt.Before(change.Truncate(time.Millisecond)), "%s passed at %s, before the change at %s", resource, readyAt, change)
}

// finishAfter makes the last change, and checks that the waits passed only then.
func finishAfter(t *testing.T, stack *testenv.Stack, run *testenv.Run, change func(), resources ...string) {
	t.Helper()
	changedAt := time.Now()
	change()
	run.Succeed()
	for _, resource := range resources {
		assertPassedAfter(t, stack, resource, changedAt)
	}
}
