package kube

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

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

// target is a server, and how the settings led to it.
type target struct {
	config    *rest.Config
	namespace string
	where     string
	// user is the context's, and userFile the file that defines it, if the kubeconfig is in files.
	user, userFile string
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
	chosen := target{config: restConfig, namespace: cmp.Or(s.Namespace, context.Namespace, "default"), user: context.AuthInfo}
	if user := config.AuthInfos[context.AuthInfo]; user != nil {
		chosen.userFile = user.LocationOfOrigin
	}
	return chosen, name, nil
}

func (s Settings) inCluster() (target, error) {
	config, err := rest.InClusterConfig()
	if err != nil || s.Context != "" {
		return target{}, errors.New("no kubeconfig: set the provider's kubeconfig or KUBECONFIG, or create ~/.kube/config")
	}
	own, _ := os.ReadFile(serviceAccountNamespace)
	return target{config: config, namespace: cmp.Or(s.Namespace, strings.TrimSpace(string(own)), "default"), where: "in-cluster"}, nil
}
