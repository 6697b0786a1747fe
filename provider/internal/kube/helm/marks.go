package helm

import (
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

const (
	// SecretType and SecretPrefix are the type of a release's Secrets, and the start of their names.
	SecretType   = "helm.sh/release.v1"
	SecretPrefix = "sh.helm.release.v1."
	// ManagedSelector selects what Helm has installed, for any release.
	ManagedSelector = "app.kubernetes.io/managed-by=Helm"
)

// Owns reports whether Helm has marked an object in the cluster as this release's.
func (r Release) Owns(object *kube.Object) bool {
	return annotation(object, "meta.helm.sh/release-name") == r.Name && annotation(object, "meta.helm.sh/release-namespace") == r.Namespace
}

// IsHook reports whether Helm creates an object only around some step, such as a test.
func IsHook(object *kube.Object) bool { return annotation(object, "helm.sh/hook") != "" }

// IsKept reports whether an object is meant to outlive its release.
func IsKept(object *kube.Object) bool {
	return strings.EqualFold(strings.TrimSpace(annotation(object, "helm.sh/resource-policy")), "keep")
}

func annotation(object *kube.Object, name string) string {
	return field.Of(object).Text("metadata", "annotations", name)
}
