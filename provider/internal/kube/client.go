package kube

import (
	"fmt"
	"os"
	"regexp"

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
	// login is nil unless the user has an oidc provider.
	login *oidcLogin
}

// client-go lets one set these only for the whole process, and only before any client runs.
func init() {
	// It logs to standard error, which the engine would show as it is, unscrubbed.
	klog.SetLogger(logr.Discard())
	// By default it takes 45 s to notice that a connection has gone silent, with every watch on it.
	for _, name := range []string{"HTTP2_READ_IDLE_TIMEOUT_SECONDS", "HTTP2_PING_TIMEOUT_SECONDS"} {
		if os.Getenv(name) == "" {
			_ = os.Setenv(name, "5")
		}
	}
}

func newClient(target target) (*Client, error) {
	config := target.config
	config.UserAgent = "pulumi-wait"
	config.WarningHandler = rest.NoWarnings{}
	// The default of 5 requests a second would make 64 waits queue for half a minute. Waits make
	// few requests each, and the server has its own fairness.
	config.QPS = -1
	if config.ExecProvider != nil {
		config.ExecProvider.StdinUnavailable = true
	}
	login, err := newOIDCLogin(target)
	if err != nil {
		return nil, unusable(err)
	}
	if login != nil {
		config.AuthProvider = nil
		config.Wrap(login.wrap)
	}
	restClient, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(config))
	if err != nil {
		return nil, unusable(err)
	}
	return &Client{
		Config:      config,
		Namespace:   target.namespace,
		Where:       target.where,
		rest:        restClient,
		login:       login,
		catalog:     &catalog{turn: make(chan struct{}, 1)},
		credentials: scrub.Scrubber{}.With(config.BearerToken, config.Password),
	}, nil
}

// unusable drops the user info from any URL in the cause, such as a proxy-url's password.
func unusable(cause error) error {
	return fmt.Errorf("the kubeconfig cannot be used: %s", regexp.MustCompile(`//[^/\s]*@`).ReplaceAllString(cause.Error(), "//"))
}
