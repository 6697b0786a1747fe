package provider

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// clients is what the waits of one provider share. Each client connects on first use, so a Sleep
// needs no credentials and a preview makes no request.
type clients struct {
	settings
	secretSettings []string

	cluster *kube.Cluster
	clouds  *clouds
	crowd   crowd
}

// configure skips stored keys that it does not know, so that it never stands in a destroy's way.
func (c *clients) configure(_ context.Context, req p.ConfigureRequest) error {
	inputs, settings, check := readSettings(configShape.pick(req.Args))
	c.settings = settings
	c.secretSettings = texts(property.New(inputs), false)
	c.cluster = kube.NewCluster(kube.Settings{
		Kubeconfig: c.config.Kubeconfig,
		Context:    c.config.Context,
		Namespace:  c.config.Namespace,
	})
	c.clouds = newClouds(c.config)
	return check.err()
}

// place names the explicit provider settings that decide where a wait looks. Credentials are no
// part of it. Its digest is stored, so keys and values must stay the same in every release.
type place map[string]string

func (pl place) digest() string {
	hash, empty := sha256.New(), true
	for _, key := range slices.Sorted(maps.Keys(pl)) {
		if pl[key] != "" {
			_, _ = fmt.Fprintf(hash, "%s=%q\n", key, pl[key])
			empty = false
		}
	}
	if empty {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// kubePlace is the place of a Kubernetes wait, which may or may not take the default namespace.
func (c *clients) kubePlace(usesDefaultNamespace bool) (place, error) {
	explicit, err := c.cluster.Explicit()
	where := place{"kubernetesServer": explicit.Server, "kubernetesContext": explicit.Context}
	if usesDefaultNamespace {
		where["kubernetesNamespace"] = explicit.Namespace
	}
	return where, err
}
