// Package kube connects to a Kubernetes API server, finds kinds on it and watches objects. It says
// what is there, and leaves judging to others.
package kube

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Cluster hands all waits of a provider the same connection.
type Cluster struct {
	settings Settings

	mu       sync.Mutex
	client   *Client
	loadedAs string
}

// NewCluster reads nothing yet.
func NewCluster(settings Settings) *Cluster { return &Cluster{settings: settings} }

// Connect returns a client, without making a request.
func (c *Cluster) Connect() (*Client, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Another resource may write the kubeconfig's file during the update, and a wait that starts
	// after it must not look at the cluster that the file named before.
	paths := splitPaths(cmp.Or(c.settings.Kubeconfig, os.Getenv(clientcmd.RecommendedConfigPathEnvVar), "~/.kube/config"))
	if c.client == nil || fileStamp(paths...) != c.loadedAs {
		var target target
		var err error
		stamp := betweenRewrites(paths, func() { target, err = c.settings.resolve() })
		if err != nil {
			return nil, err
		}
		client, err := newClient(target)
		if err != nil {
			return nil, err
		}
		c.client, c.loadedAs = client, stamp
	}
	return c.client, nil
}

// Open connects and opens a source. If the settings are unusable, the source says so.
func Open[R any](c *Cluster, goal string, open func(*Client) await.Source[R]) await.Source[R] {
	client, err := c.Connect()
	if err != nil {
		return await.Fixed[R](goal, await.Blocked.Says("%s", err))
	}
	source := open(client)
	source.Where = client.Where
	if observe := source.Observe; client.login != nil {
		source.Observe = func(ctx context.Context) await.Observation[R] {
			seen := observe(ctx)
			client.login.warnIn(&seen.Finding)
			return seen
		}
	}
	return source
}

// Explicit is where the provider's own settings point, leaving out whatever is ambient.
type Explicit struct {
	// Server is set if the kubeconfig is explicit, and Context if only the context is.
	Server, Context string
	Namespace       string
}

// Explicit reads no ambient kubeconfig, so it gives the same answer on every machine.
func (c *Cluster) Explicit() (Explicit, error) {
	if c.settings.Kubeconfig == "" {
		return Explicit{Context: c.settings.Context, Namespace: c.settings.Namespace}, nil
	}
	client, err := c.Connect()
	if err != nil {
		return Explicit{}, err
	}
	return Explicit{Server: strings.TrimRight(client.Config.Host, "/"), Namespace: client.Namespace}, nil
}
