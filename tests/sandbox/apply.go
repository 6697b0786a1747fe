package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
)

var leadingTabs = regexp.MustCompile(`(?m)^\t+`)

// Untab removes leading tabs, which YAML forbids, so that YAML can be indented with the Go code around it.
func Untab(text string) string { return leadingTabs.ReplaceAllString(text, "") }

// Apply creates or updates each object of a YAML stream by server-side apply, its status included.
// Objects that name no namespace go into the given one. A CRD may precede its objects in one stream.
func (c *Cluster) Apply(ctx context.Context, namespace, manifests string) error {
	return c.each(ctx, namespace, manifests, func(client dynamic.ResourceInterface, hasStatus bool, object *unstructured.Unstructured) error {
		options := metav1.ApplyOptions{FieldManager: "sandbox", Force: true}
		if _, err := client.Apply(ctx, object.GetName(), object, options); err != nil {
			return err
		}
		if !hasStatus || object.Object["status"] == nil {
			return nil
		}
		_, err := client.ApplyStatus(ctx, object.GetName(), object, options)
		return err
	})
}

// Patch merges each partial object of a YAML stream into the existing one, its status included.
// As in any JSON merge patch, lists are replaced and null removes a field.
func (c *Cluster) Patch(ctx context.Context, namespace, manifests string) error {
	return c.each(ctx, namespace, manifests, func(client dynamic.ResourceInterface, hasStatus bool, object *unstructured.Unstructured) error {
		patch, err := object.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := client.Patch(ctx, object.GetName(), types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
			return err
		}
		if _, given := object.Object["status"]; !given || !hasStatus {
			return nil
		}
		_, err = client.Patch(ctx, object.GetName(), types.MergePatchType, patch, metav1.PatchOptions{}, "status")
		return err
	})
}

// Delete asks for the deletion of each object of a YAML stream. It does not wait for them to go.
func (c *Cluster) Delete(ctx context.Context, namespace, manifests string) error {
	return c.each(ctx, namespace, manifests, func(client dynamic.ResourceInterface, _ bool, object *unstructured.Unstructured) error {
		return client.Delete(ctx, object.GetName(), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
	})
}

type objectAction func(client dynamic.ResourceInterface, hasStatus bool, object *unstructured.Unstructured) error

func (c *Cluster) each(ctx context.Context, namespace, manifests string, act objectAction) error {
	decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(Untab(manifests)))
	for {
		object := &unstructured.Unstructured{}
		if err := decoder.Decode(&object.Object); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if object.Object == nil {
			continue
		}
		client, hasStatus, err := c.clientFor(ctx, cmp.Or(object.GetNamespace(), namespace, "default"), object)
		if err == nil {
			err = act(client, hasStatus, object)
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
}

// clientFor waits for the object's kind to be served, since a new CRD takes a moment.
func (c *Cluster) clientFor(ctx context.Context, namespace string, object *unstructured.Unstructured) (client dynamic.ResourceInterface, hasStatus bool, err error) {
	kind := object.GroupVersionKind()
	var lastErr error
	err = wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, 30*time.Second, true, func(context.Context) (bool, error) {
		var list *metav1.APIResourceList
		if list, lastErr = c.Client.Discovery().ServerResourcesForGroupVersion(object.GetAPIVersion()); lastErr != nil {
			return false, nil
		}
		for _, resource := range list.APIResources {
			if resource.Kind != kind.Kind {
				continue
			}
			hasStatus = hasStatus || strings.HasSuffix(resource.Name, "/status")
			if !strings.Contains(resource.Name, "/") {
				if !resource.Namespaced {
					namespace = ""
				}
				client = c.Dynamic.Resource(kind.GroupVersion().WithResource(resource.Name)).Namespace(namespace)
			}
		}
		return client != nil, nil
	})
	if err != nil {
		return nil, false, fmt.Errorf("the kind is not served: %w", errors.Join(err, lastErr))
	}
	return client, hasStatus, nil
}
