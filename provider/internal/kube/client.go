package kube

import (
	"fmt"
	"net/http"
	"regexp"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

// Client talks to one API server.
type Client struct {
	// Config is for connections that cannot be shared, such as a port-forward.
	Config *rest.Config
	// Namespace is for targets that name none.
	Namespace string
	// Where names an ambient kubeconfig's context, for await.Source.
	Where string

	rest        rest.Interface
	catalog     *catalog
	credentials scrub.Scrubber
}

// client-go logs to standard error, which the engine would show as it is, unscrubbed.
var silenceLogs = sync.OnceFunc(func() { klog.SetLogger(logr.Discard()) })

func newClient(target target) (*Client, error) {
	silenceLogs()
	config := target.config
	config.UserAgent = "pulumi-wait"
	config.WarningHandler = rest.NoWarnings{}
	// The default of 5 requests a second would make 64 waits queue for half a minute. Waits make
	// few requests each, and the server has its own fairness.
	config.QPS = -1
	if config.ExecProvider != nil {
		config.ExecProvider.StdinUnavailable = true
	}
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, unusable(err)
	}
	client, err := clientOver(config, httpClient)
	if err != nil {
		return nil, unusable(err)
	}
	client.Namespace, client.Where = target.namespace, target.where
	return client, nil
}

func clientOver(config *rest.Config, httpClient *http.Client) (*Client, error) {
	restClient, err := rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), httpClient)
	if err != nil {
		return nil, err
	}
	client := &Client{Config: config, rest: restClient, credentials: scrub.Scrubber{}.With(config.BearerToken, config.Password)}
	client.catalog = newCatalog(client)
	return client, nil
}

// unusable drops the user info from any URL in the cause, such as a proxy-url's password.
func unusable(cause error) error {
	return fmt.Errorf("the kubeconfig cannot be used: %s", regexp.MustCompile(`//[^/\s]*@`).ReplaceAllString(cause.Error(), "//"))
}
