package readiness

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
)

func TestWhatASetLetsThrough(t *testing.T) {
	parse := func(text string) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte("{"+text+"}"), &object.Object))
		return object
	}
	const (
		service = "apiVersion: v1, kind: Service, "
		claim   = "apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Pending}, "
		paused  = "apiVersion: apps/v1, kind: Deployment, spec: {paused: true, replicas: 2}, "
		dying   = `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}`
	)
	classes := []*unstructured.Unstructured{
		parse("metadata: {name: late}, volumeBindingMode: WaitForFirstConsumer"), parse("metadata: {name: now}, volumeBindingMode: Immediate"),
	}
	for object, want := range map[string]Outcome{
		service + "spec: {}":                   Passed,
		service + dying:                        Waiting,
		service + "spec: {type: LoadBalancer}": Waiting,
		service + "spec: {type: LoadBalancer, externalIPs: [203.0.113.7]}":                             Passed,
		service + "spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 203.0.113.7}]}}": Passed,

		claim + "spec: {storageClassName: late}":                                                                   Passed,
		claim + "spec: {storageClassName: now}":                                                                    Waiting,
		claim + "spec: {storageClassName: typo}":                                                                   Waiting,
		claim + "spec: {storageClassName: late, volumeName: v}":                                                    Waiting,
		claim + "spec: {storageClassName: late}, metadata: {annotations: {volume.kubernetes.io/selected-node: a}}": Waiting,

		paused + "status: {observedGeneration: 1, availableReplicas: 2}": Passed,
		paused + "status: {observedGeneration: 1, availableReplicas: 1}": Waiting,

		"apiVersion: v1, kind: Pod, status: {phase: Succeeded}": Passed,
		"apiVersion: v1, kind: Pod, status: {phase: Failed}":    Failed,

		"apiVersion: batch/v1, kind: Job, " + dying:                                                           Waiting,
		`apiVersion: batch/v1, kind: Job, status: {conditions: [{type: Complete, status: "True"}]}, ` + dying: Passed,
	} {
		verdict := Rules{InSet: true, Named: true, FailFast: true}.Judge(Subject{Unstructured: parse(object), Related: classes})
		assert.Equal(t, want, verdict.Outcome, "%s: %s", object, verdict.Reason)
	}
}
