package connections

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
)

func newAWS(config Config) *aws.Account {
	region, _ := aws.ParseRegion(config.AWSRegion)
	return aws.NewAccount(aws.Settings{
		Region:               region,
		Profile:              config.AWSProfile,
		Endpoint:             config.AWSEndpoint,
		AssumeRoleARN:        config.AWSAssumeRoleArn,
		AssumeRoleExternalID: config.AWSAssumeRoleExternalID,
		AccessKey:            config.AWSAccessKey,
		SecretKey:            config.AWSSecretKey,
		SessionToken:         config.AWSSessionToken,
	})
}

func checkAWS(config Config, check *inputs.Checker) {
	checkBaseURL(check, "awsEndpoint", config.AWSEndpoint, "http://localhost:4566")
	inputs.ParseGiven(check, "awsRegion", config.AWSRegion, aws.ParseRegion)
	if config.AWSAssumeRoleArn != "" && !arn.IsARN(config.AWSAssumeRoleArn) {
		check.Refuse("awsAssumeRoleArn", `must be an ARN such as "arn:aws:iam::123456789012:role/deploy"`)
	}
	needs := func(name, value, other string) {
		if value != "" && len(check.Given(other)) == 0 {
			check.Refuse(name, "needs %s", other)
		}
	}
	needs("awsAccessKey", config.AWSAccessKey, "awsSecretKey")
	needs("awsSecretKey", config.AWSSecretKey, "awsAccessKey")
	needs("awsSessionToken", config.AWSSessionToken, "awsAccessKey")
	needs("awsAssumeRoleExternalId", config.AWSAssumeRoleExternalID, "awsAssumeRoleArn")
}

// AWSLocation takes the provider's region only for a wait that names none. A profile or role is a
// credential: the same gateway can be seen through many.
func AWSLocation(ownRegion string) func(*Clients) (TargetLocation, error) {
	return func(c *Clients) (TargetLocation, error) {
		where := TargetLocation{"awsServer": serverOf(c.config.AWSEndpoint)}
		if ownRegion == "" {
			where["awsRegion"] = strings.ToLower(c.config.AWSRegion)
		}
		return where, nil
	}
}
