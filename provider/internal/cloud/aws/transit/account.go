// Package transit waits for AWS transit gateways and their attachments, with one poller for all
// the waits on an account and region.
package transit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/logging"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
)

// Settings say how to reach an account. What is set here beats the AWS SDK's chain.
type Settings struct {
	Region, Profile, Endpoint           string
	AssumeRoleARN, AssumeRoleExternalID string
	AccessKey, SecretKey, SessionToken  string
	// Transport defaults to the SDK's own.
	Transport http.RoundTripper
}

// Account is AWS as one identity sees it.
type Account struct {
	settings Settings

	mu      sync.Mutex
	regions map[string]*Region
}

// NewAccount reads nothing until a region is asked for.
func NewAccount(settings Settings) *Account {
	return &Account{settings: settings, regions: map[string]*Region{}}
}

// Region returns the named region, or the default one for "". It makes no request.
func (a *Account) Region(ctx context.Context, name string) (*Region, error) {
	name = cmp.Or(name, a.settings.Region)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.regions[name] == nil {
		loaded, err := a.settings.load(ctx, name)
		if err != nil {
			return nil, err
		}
		// The default region shares the poller of the waits that name it.
		if a.regions[loaded.Region] == nil {
			a.regions[loaded.Region] = newRegion(loaded, a.settings)
		}
		a.regions[name] = a.regions[loaded.Region]
	}
	return a.regions[name], nil
}

func (s Settings) load(ctx context.Context, region string) (aws.Config, error) {
	var client aws.HTTPClient = awshttp.NewBuildableClient().WithTimeout(apihttp.RequestTimeout)
	if s.Transport != nil {
		client = &http.Client{Transport: s.Transport, Timeout: apihttp.RequestTimeout}
	}
	options := []func(*config.LoadOptions) error{
		config.WithRegion(region),
		config.WithSharedConfigProfile(s.Profile),
		config.WithHTTPClient(client),
		config.WithRetryer(func() aws.Retryer { return aws.NopRetryer{} }),
		config.WithLogger(logging.Nop{}),
		config.WithServiceOptions(s.pinEndpoint),
	}
	if s.AccessKey != "" {
		keys := credentials.NewStaticCredentialsProvider(s.AccessKey, s.SecretKey, s.SessionToken)
		options = append(options, config.WithCredentialsProvider(keys))
	}
	loaded, err := loadWithRoles(ctx, options)
	if missing, ok := errors.AsType[config.SharedConfigProfileNotExistError](err); ok {
		return loaded, fmt.Errorf("the AWS profile %q does not exist: check the provider's awsProfile, or AWS_PROFILE", cmp.Or(missing.Profile, s.Profile))
	}
	if err != nil {
		return loaded, fmt.Errorf("cannot load the AWS configuration: %w", err)
	}
	return loaded, checkAmbient(loaded)
}

// checkAmbient refuses what would otherwise fail every request, and look like an outage.
func checkAmbient(loaded aws.Config) error {
	endpoint := aws.ToString(ec2.NewFromConfig(loaded).Options().BaseEndpoint)
	_, isURL := apihttp.ParseBaseURL(endpoint)
	switch {
	case loaded.Region == "":
		return errors.New("no AWS region: set the wait's region, the provider's awsRegion, or AWS_REGION")
	case !madeOf(loaded.Region, letters+digits+"-"):
		return fmt.Errorf(`AWS_REGION or the profile's region must be one such as "us-east-1", not %q`, loaded.Region)
	case endpoint != "" && !isURL:
		return errors.New(`AWS_ENDPOINT_URL or the profile's endpoint_url must be a URL such as "http://localhost:4566"`)
	}
	return nil
}

// pinEndpoint applies to EC2 and STS alone. The SDK's own WithBaseEndpoint would lose to
// AWS_ENDPOINT_URL_EC2, and would send SSO's tokens there as well.
func (s Settings) pinEndpoint(_ string, options any) {
	if s.Endpoint == "" {
		return
	}
	switch options := options.(type) {
	case *ec2.Options:
		options.BaseEndpoint = &s.Endpoint
	case *sts.Options:
		options.BaseEndpoint = &s.Endpoint
	}
}

// loadWithRoles sends a profile's role to the same STS as any other. The SDK builds the client for
// it before it has read awsEndpoint or AWS_ENDPOINT_URL, so that takes a second load.
func loadWithRoles(ctx context.Context, options []func(*config.LoadOptions) error) (aws.Config, error) {
	loaded, err := config.LoadDefaultConfig(ctx, options...)
	if err != nil {
		return loaded, err
	}
	client := sts.NewFromConfig(loaded, func(o *sts.Options) { o.Credentials = nil })
	endpoint := client.Options().BaseEndpoint
	if endpoint == nil {
		return loaded, nil
	}
	return config.LoadDefaultConfig(ctx, append(options,
		config.WithWebIdentityRoleCredentialOptions(func(o *stscreds.WebIdentityRoleOptions) { o.Client = client }),
		config.WithAssumeRoleCredentialOptions(func(o *stscreds.AssumeRoleOptions) {
			if built, ok := o.Client.(*sts.Client); ok {
				o.Client = sts.New(built.Options(), func(o *sts.Options) { o.BaseEndpoint = endpoint })
			}
		}))...)
}
