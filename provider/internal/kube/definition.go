package kube

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/json"
)

// Definition reads the CustomResourceDefinition of a resource. It is nil if there is none, as for
// an aggregated API, or if it may not be read, as under a Role.
func (c *Client) Definition(ctx context.Context, resource Resource) (map[string]any, error) {
	body, err := c.send(ctx, c.request().AbsPath("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", resource.String()))
	if verbRefused(err) || apierrors.IsNotFound(err) {
		return nil, nil
	}
	var definition map[string]any
	if err == nil && json.Unmarshal(body, &definition) != nil {
		return nil, errGarbled
	}
	return definition, err
}
