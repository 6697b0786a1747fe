package catalog

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func prepare(t *testing.T, operation, parameters string) *Call {
	var given map[string]any
	require.NoError(t, yaml.Unmarshal([]byte("{"+parameters+"}"), &given))
	call, err := mustFind(t, operation).Prepare(given)
	require.NoError(t, err)
	return call
}

func TestParametersAsPeopleTypeThemMakeOneCall(t *testing.T) {
	clean := prepare(t, "ec2 DescribeInstances", `Filters: [{Name: owner-id, Values: ["123456789012"]}], MaxResults: 5, DryRun: false`).Key()
	for _, typed := range []string{
		`filters: [{name: owner-id, values: [123456789012]}], maxResults: "5", dryRun: "False"`,
		`FILTERS: {Name: " owner-id\r\n", Values: "123456789012"}, max-results: 5.0, dry_run: false`,
	} {
		assert.Equal(t, clean, prepare(t, "EC2 describe-instances", typed).Key())
	}
	assert.NotEqual(t, prepare(t, "s3 HeadObject", `Bucket: b, Key: "a "`).Key(), prepare(t, "s3api head_object", `Bucket: b, Key: a`).Key())
}

func TestTheRegionThatParametersName(t *testing.T) {
	for _, c := range []struct{ operation, parameters, want string }{
		{"acm DescribeCertificate", `CertificateArn: "arn:aws:acm:us-east-1:1:certificate/a"`, "us-east-1"},
		{"elbv2 DescribeLoadBalancers", `LoadBalancerArns: ["arn:aws-cn:elasticloadbalancing:cn-north-1:1:loadbalancer/a"]`, "cn-north-1"},
		{"sqs GetQueueAttributes", `QueueUrl: "https://sqs.eu-west-1.amazonaws.com/1/jobs"`, "eu-west-1"},
		{"sqs GetQueueAttributes", `QueueUrl: "http://localhost:4566/1/jobs"`, ""},
		{"acm DescribeCertificate", `CertificateArn: "arn:aws:acm:evil.example/:1:certificate/a"`, ""},
		{"iam GetPolicy", `PolicyArn: "arn:aws:iam::1:policy/a"`, ""},
		{"iam SimulatePrincipalPolicy", `PolicySourceArn: "arn:aws:iam::1:role/a", ActionNames: a, ResourceArns: "arn:aws:sqs:eu-west-1:1:a"`, ""},
		{"ec2 DescribeVpcs", `Filters: {Name: "tag:peer", Values: "arn:aws:ec2:eu-west-1:1:vpc/a"}`, ""},
	} {
		assert.Equal(t, c.want, prepare(t, c.operation, c.parameters).Region(), c.parameters)
	}
}

func TestTheSubjectLeavesOutAnObjectsKey(t *testing.T) {
	assert.Equal(t, "Bucket b, Key k", prepare(t, "s3 HeadObject", `Bucket: b, Key: k, SSECustomerKey: hunter2`).Subject())
}

// FuzzPrepare checks that whatever is accepted can be sent again and again, as the same request.
func FuzzPrepare(f *testing.F) {
	for _, seed := range []string{`{}`, `{"Filters": [{"Name": "a", "Values": [1, true]}]}`, `{"": null}`, `{"MaxResults": 1e99}`, `{"InstanceIds": [[]]}`} {
		f.Add(seed)
	}
	operation := mustFind(f, "ec2 DescribeInstances")
	f.Fuzz(func(t *testing.T, text string) {
		var parameters map[string]any
		_ = json.Unmarshal([]byte(text), &parameters)
		call, err := operation.Prepare(parameters)
		if err != nil {
			assert.Regexp(t, `^(entry|has|must) `, err.Error())
			return
		}
		key := call.Key()
		assert.Regexp(t, `^ec2 DescribeInstances \{`, key)
		assert.Equal(t, key, call.Key())
	})
}
