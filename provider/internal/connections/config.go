package provider

import (
	"cmp"
	"context"
	"strings"
	"time"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi-go-provider/infer"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube"
)

// Config holds the provider's settings. None has a schema default from the environment, because
// the engine would store that value in the stack.
type Config struct {
	Kubeconfig string `pulumi:"kubeconfig,optional" provider:"secret" wait:"verbatim,document"`
	Context    string `pulumi:"context,optional"`
	Namespace  string `pulumi:"namespace,optional"`

	DigitalOceanToken  string `pulumi:"digitaloceanToken,optional" provider:"secret" wait:"mayBeEmpty"`
	DigitalOceanAPIURL string `pulumi:"digitaloceanApiUrl,optional"`

	AWSRegion               string `pulumi:"awsRegion,optional"`
	AWSProfile              string `pulumi:"awsProfile,optional"`
	AWSEndpoint             string `pulumi:"awsEndpoint,optional"`
	AWSAssumeRoleArn        string `pulumi:"awsAssumeRoleArn,optional"`
	AWSAssumeRoleExternalID string `pulumi:"awsAssumeRoleExternalId,optional" wait:"mayBeEmpty"`
	AWSAccessKey            string `pulumi:"awsAccessKey,optional" provider:"secret"`
	AWSSecretKey            string `pulumi:"awsSecretKey,optional" provider:"secret"`
	AWSSessionToken         string `pulumi:"awsSessionToken,optional" provider:"secret" wait:"mayBeEmpty"`

	DefaultTimeout string `pulumi:"defaultTimeout,optional"`
	RefreshTimeout string `pulumi:"refreshTimeout,optional"`
}

// Annotate implements infer.Annotated.
func (c *Config) Annotate(a infer.Annotator) {
	a.Describe(c, "Settings for the waits. All are optional. Waits never see the settings of the `kubernetes`, `aws` or `digitalocean` providers.")
	a.Describe(&c.Kubeconfig, "A kubeconfig's contents (YAML, JSON or base64), its path, or a list of paths as in `KUBECONFIG`. "+
		"Falls back to `KUBECONFIG`, `~/.kube/config` and the pod's service account.")
	a.Describe(&c.Context, "The kubeconfig context to use. Defaults to the current one.")
	a.Describe(&c.Namespace, "The namespace for waits that name none. Defaults to the context's, then to `default`.")
	a.Describe(&c.DigitalOceanToken, "A DigitalOcean token with the `load_balancer:read` scope. "+
		"Falls back to `DIGITALOCEAN_TOKEN` and `DIGITALOCEAN_ACCESS_TOKEN`.")
	a.Describe(&c.DigitalOceanAPIURL, "The URL of DigitalOcean's API. Falls back to `DIGITALOCEAN_API_URL`.")
	a.Describe(&c.AWSRegion, "The AWS region for waits that name none. Falls back to the AWS SDK's chain.")
	a.Describe(&c.AWSProfile, "The profile in the shared AWS configuration. Falls back to the AWS SDK's chain.")
	a.Describe(&c.AWSEndpoint, "A URL to use for EC2 and STS. Falls back to the AWS SDK's chain.")
	a.Describe(&c.AWSAssumeRoleArn, "The ARN of a role to assume.")
	a.Describe(&c.AWSAssumeRoleExternalID, "The external id that the role asks for.")
	a.Describe(&c.AWSAccessKey, "An AWS access key id. Falls back to the AWS SDK's chain.")
	a.Describe(&c.AWSSecretKey, "The secret key that belongs to `awsAccessKey`.")
	a.Describe(&c.AWSSessionToken, "The session token that belongs to `awsAccessKey`, if it is temporary.")
	a.Describe(&c.DefaultTimeout, "The deadline for waits that set neither `timeout` nor `customTimeouts`. Defaults to `10m`.")
	a.Describe(&c.RefreshTimeout, "How long a refresh gives each target to be ready. Defaults to `10s`.")
}

var configShape = shapeOf[Config]()

// settings is a checked Config.
type settings struct {
	config         Config
	defaultTimeout time.Duration
	refreshTimeout time.Duration
}

func readSettings(raw property.Map) (property.Map, settings, *checker) {
	inputs, check := configShape.clean(raw)
	// A kubeconfig's parts are everyday words, so here secrets are hidden only whole.
	check.scrubber = scrubberFor(property.Map{}).With(texts(property.New(inputs), false)...)
	config := decode[Config](check.inputs)
	if config.Namespace != "" {
		check.accept("namespace", kube.CheckNamespace(config.Namespace))
	}
	checkCloudSettings(config, check)
	return inputs, settings{
		config:         config,
		defaultTimeout: cmp.Or(check.positiveDuration("defaultTimeout", config.DefaultTimeout), 10*time.Minute),
		refreshTimeout: cmp.Or(check.positiveDuration("refreshTimeout", config.RefreshTimeout), 10*time.Second),
	}, check
}

// engineKeys returns what the engine and the framework keep among a provider's inputs.
func engineKeys(inputs property.Map) property.Map {
	for key := range inputs.Keys() {
		if key != "version" && key != "pluginDownloadURL" && !strings.HasPrefix(key, "__") {
			inputs = inputs.Delete(key)
		}
	}
	return inputs
}

func checkConfig(_ context.Context, req p.CheckRequest) (p.CheckResponse, error) {
	kept, ours := engineKeys(req.Inputs), req.Inputs
	for key := range kept.Keys() {
		ours = ours.Delete(key)
	}
	inputs, _, check := readSettings(ours)
	return p.CheckResponse{Inputs: merge(kept, inputs), Failures: check.failures()}, nil
}

// diffConfig never asks for a replacement. That would replace every wait of the provider, and
// run each destroy-time wait. A wait that now looks somewhere else finds out by its digest.
func diffConfig(_ context.Context, req p.DiffRequest) (p.DiffResponse, error) {
	visible := func(inputs property.Map) property.Map {
		return configShape.pick(inputs).Set("version", inputs.Get("version"))
	}
	// The engine drops secret marks on some of these calls, so only content is compared.
	return diffResponse(changes(visible(req.OldInputs), visible(req.Inputs), sameContent)), nil
}
