package catalog

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

// cliModel is a service as botocore, the library under the AWS CLI, knows it.
type cliModel struct {
	// Waiters holds each waiter's operation.
	Waiters            map[string]string
	Members, Sensitive []string
}

func cliModels(t *testing.T) (models map[string]cliModel) {
	args := []string{"testdata/botocore_models.py"}
	for _, service := range Services() {
		args = append(args, service.Name)
	}
	require.NoError(t, json.Unmarshal(testenv.Boto(t, args...), &models))
	return models
}

func TestTheCatalogAgreesWithTheCLI(t *testing.T) {
	// The Go SDK lacks these calls, and so their waiters.
	notInGo := []string{"DescribeVirtualEdgeNetwork", "DescribeSecondaryNetworkAcl"}
	// AWS marks these as sensitive, but they are no credentials. Cloud Control's are filtered and encrypted.
	shown := []string{
		"DistributionConfig.Comment", "StringSchemaConfig.Comment", "HeadObjectOutput.SSEKMSKeyId", "InstanceInformation.IPAddress",
		"ResourceDescription.Properties",
	}
	models := cliModels(t)
	require.Len(t, models, 22)
	for _, service := range Services() {
		model := models[service.Name]
		for name, operation := range model.Waiters {
			if slices.ContainsFunc(notInGo, func(prefix string) bool { return strings.HasPrefix(operation, prefix) }) {
				continue
			}
			if waiter, err := service.Waiter(name); assert.NoError(t, err) {
				assert.Equal(t, []string{name, operation}, []string{waiter.Name, waiter.Operation.Name})
			}
		}
		for _, operation := range service.Operations {
			for field := range visibleFields(operation) {
				_, name, _ := strings.Cut(field, ".")
				if slices.ContainsFunc(model.Members, func(member string) bool { return strings.EqualFold(member, name) }) {
					assert.True(t, slices.Contains(model.Members, service.spell(name)), "the CLI spells %s's %s otherwise", service.Name, field)
				}
				if slices.Contains(model.Sensitive, field) {
					assert.Contains(t, shown, field, "AWS marks it as sensitive")
				}
			}
		}
	}
}
