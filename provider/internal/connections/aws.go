package provider

import (
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws/transit"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
)

// clouds holds the cloud accounts that the waits of one provider share.
type clouds struct {
	digitalOcean func() (*digitalocean.Account, error)
	aws          *transit.Account
}

func newClouds(config Config) *clouds {
	region, _ := transit.ParseRegion(config.AWSRegion)
	return &clouds{
		digitalOcean: sync.OnceValues(func() (*digitalocean.Account, error) {
			settings := digitalocean.Settings{Token: config.DigitalOceanToken, URL: config.DigitalOceanAPIURL}
			return digitalocean.Connect(settings.OrEnvironment())
		}),
		aws: transit.NewAccount(transit.Settings{
			Region:               region,
			Profile:              config.AWSProfile,
			Endpoint:             config.AWSEndpoint,
			AssumeRoleARN:        config.AWSAssumeRoleArn,
			AssumeRoleExternalID: config.AWSAssumeRoleExternalID,
			AccessKey:            config.AWSAccessKey,
			SecretKey:            config.AWSSecretKey,
			SessionToken:         config.AWSSessionToken,
		}),
	}
}

// checkCloudSettings validates the cloud settings without making a request.
func checkCloudSettings(config Config, check *checker) {
	url := func(name, value, example string) {
		if _, ok := apihttp.ParseBaseURL(value); value != "" && !ok {
			check.refuse(name, "must be a URL such as %q", example)
		}
	}
	url("digitaloceanApiUrl", config.DigitalOceanAPIURL, "https://api.digitalocean.com")
	url("awsEndpoint", config.AWSEndpoint, "http://localhost:4566")
	parseGiven(check, "awsRegion", config.AWSRegion, transit.ParseRegion)
	if config.AWSAssumeRoleArn != "" && !arn.IsARN(config.AWSAssumeRoleArn) {
		check.refuse("awsAssumeRoleArn", `must be an ARN such as "arn:aws:iam::123456789012:role/deploy"`)
	}
	needs := func(name, value, other string) {
		if value != "" && len(check.given(other)) == 0 {
			check.refuse(name, "needs %s", other)
		}
	}
	needs("awsAccessKey", config.AWSAccessKey, "awsSecretKey")
	needs("awsSecretKey", config.AWSSecretKey, "awsAccessKey")
	needs("awsSessionToken", config.AWSSessionToken, "awsAccessKey")
	needs("awsAssumeRoleExternalId", config.AWSAssumeRoleExternalID, "awsAssumeRoleArn")
}

// parseGiven parses an input if it is set.
func parseGiven[T any](check *checker, name, value string, parse func(string) (T, error)) (parsed T) {
	if value != "" {
		var err error
		parsed, err = parse(value)
		check.accept(name, err)
	}
	return parsed
}

func (c *clients) digitalOceanPlace() (place, error) {
	return place{"digitaloceanServer": serverOf(c.config.DigitalOceanAPIURL)}, nil
}

// awsPlace takes the provider's region only for a wait that names none. A profile or role is a
// credential: the same gateway can be seen through many.
func awsPlace(ownRegion string) func(*clients) (place, error) {
	return func(c *clients) (place, error) {
		where := place{"awsServer": serverOf(c.config.AWSEndpoint)}
		if ownRegion == "" {
			where["awsRegion"] = strings.ToLower(c.config.AWSRegion)
		}
		return where, nil
	}
}

// serverOf leaves out the parts of a URL that may hold credentials, and so be rotated.
func serverOf(address string) string {
	base, ok := apihttp.ParseBaseURL(address)
	if !ok {
		return ""
	}
	return strings.ToLower(base.Host) + strings.TrimRight(base.Path, "/")
}
