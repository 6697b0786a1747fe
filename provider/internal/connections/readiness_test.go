package connections

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func readRules(rules property.Value) (settings, error) {
	_, read, check := readSettings(property.Map{}.Set("readinessRules", rules))
	return read, check.Err()
}

func TestReadinessRulesAreReadAsEachSDKSendsThem(t *testing.T) {
	for name, text := range map[string]string{
		"JSON":          `[{"apiVersion": "example.com/v1", "kind": "Ledger", "inProgress": "status.busy", "current": "status.open"}]`,
		"a Python dict": `[{"api_version": "example.com/v1", "kind": "Ledger", "in_progress": "status.busy", "current": "status.open"}]`,
		"pasted YAML":   "- apiVersion: example.com/v1\r\n  kind: Ledger\r\n  inProgress: status.busy\r\n  current: |\r\n    status.open\r\n",
	} {
		read, err := readRules(property.New(text))
		require.NoError(t, err, name)
		rule, found := read.Readiness.Rules.For(schema.GroupKind{Group: "example.com", Kind: "Ledger"})
		require.True(t, found, name)
		assert.Equal(t, "status.busy, status.open", rule.InProgress.String()+", "+rule.Current.String(), name)
	}
}

func TestReadinessRulesMayBeEmptyOrUnknownButNeedCurrent(t *testing.T) {
	partlyUnknown := property.Map{}.Set("apiVersion", property.New("v1")).Set("kind", property.New("Pod")).Set("current", property.New(property.Computed))
	for _, rules := range []property.Value{property.New("[]"), property.New(property.Computed), property.New([]property.Value{property.New(partlyUnknown)})} {
		_, err := readRules(rules)
		assert.NoError(t, err)
	}
	for text, want := range map[string]string{
		`[{"apiVersion": "v1", "kind": "Pod"}]`:                 "readinessRules entry 1 is not valid: current is required",
		`[{"apiVersion": "v1", "kind": "Pod", "current": " "}]`: "readinessRules entry 1 is not valid: current must not be empty",
	} {
		_, err := readRules(property.New(text))
		assert.ErrorContains(t, err, want)
	}
}
