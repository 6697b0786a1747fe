// Package inputstest lets tests write property maps as YAML.
package inputstest

import (
	"testing"

	presource "github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// Parse reads the inside of a YAML flow map, such as `kind: Pod, name: "?"`. A property whose value
// is "?" is unknown, as in a preview.
func Parse(t testing.TB, text string) property.Map {
	t.Helper()
	var plain map[string]any
	require.NoError(t, yaml.Unmarshal([]byte("{"+text+"}"), &plain))
	parsed := presource.FromResourcePropertyMap(presource.NewPropertyMapFromMap(plain))
	for name, value := range plain {
		if value == "?" {
			parsed = parsed.Set(name, property.New(property.Computed))
		}
	}
	return parsed
}
