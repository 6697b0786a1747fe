// Package kube connects to a Kubernetes API server, finds kinds on it and watches objects. It says
// what is there, and leaves judging to others.
package kube

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // The one auth provider that kubectl still has built in.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const serviceAccountNamespace = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"

// Settings are the provider's Kubernetes settings. Each may be empty.
type Settings struct {
	Kubeconfig string
	Context    string
	Namespace  string
}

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
	if stamp := fileStamp(c.settings.Kubeconfig); c.client == nil || stamp != c.loadedAs {
		target, err := c.settings.resolve()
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

// fileStamp changes when any file behind the kubeconfig does.
func fileStamp(setting string) string {
	var stamp strings.Builder
	for _, path := range splitPaths(cmp.Or(setting, os.Getenv(clientcmd.RecommendedConfigPathEnvVar), "~/.kube/config")) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			fmt.Fprintln(&stamp, info.Size(), info.ModTime())
		}
	}
	return stamp.String()
}

// target is a server, and how the settings led to it.
type target struct {
	config    *rest.Config
	namespace string
	where     string
}

func (s Settings) resolve() (target, error) {
	if s.Kubeconfig != "" {
		config, err := loadExplicit(s.Kubeconfig)
		if err != nil {
			return target{}, err
		}
		chosen, _, err := s.choose(config)
		return chosen, err
	}
	config, err := loadAmbient()
	if err != nil {
		return target{}, err
	}
	if config == nil {
		return s.inCluster()
	}
	chosen, context, err := s.choose(config)
	chosen.where = "context " + context
	return chosen, err
}

// choose checks each link by itself, because clientcmd would fall back to localhost:8080.
func (s Settings) choose(config *api.Config) (target, string, error) {
	name := cmp.Or(s.Context, config.CurrentContext)
	names := strings.Join(await.Bounded(slices.Sorted(maps.Keys(config.Contexts)), 5), ", ")
	context, found := config.Contexts[name]
	switch {
	case len(config.Contexts) == 0:
		return target{}, "", errors.New("the kubeconfig has no contexts")
	case name == "":
		return target{}, "", fmt.Errorf("the kubeconfig has no current-context; set the provider's context to one of: %s", names)
	case !found:
		return target{}, "", fmt.Errorf("the kubeconfig has no context %q; it has: %s", name, names)
	case config.Clusters[context.Cluster] == nil || config.Clusters[context.Cluster].Server == "":
		return target{}, "", fmt.Errorf("the kubeconfig has no server for the cluster %q of context %q", context.Cluster, name)
	case context.AuthInfo != "" && config.AuthInfos[context.AuthInfo] == nil:
		return target{}, "", fmt.Errorf("the kubeconfig has no user %q, which context %q names", context.AuthInfo, name)
	}
	restConfig, err := clientcmd.NewNonInteractiveClientConfig(*config, name, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return target{}, "", unusable(err)
	}
	return target{config: restConfig, namespace: cmp.Or(s.Namespace, context.Namespace, "default")}, name, nil
}

func (s Settings) inCluster() (target, error) {
	config, err := rest.InClusterConfig()
	if err != nil || s.Context != "" {
		return target{}, errors.New("no kubeconfig: set the provider's kubeconfig or KUBECONFIG, or create ~/.kube/config")
	}
	own, _ := os.ReadFile(serviceAccountNamespace)
	return target{config, cmp.Or(s.Namespace, strings.TrimSpace(string(own)), "default"), "in-cluster"}, nil
}
