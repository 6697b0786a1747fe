package provider

import "github.com/pulumi/pulumi-go-provider/middleware/schema"

const packageDescription = "Resources that wait until infrastructure is really usable, " +
	"and hand what they saw to the resources that depend on it."

const packageReadme = "# pulumi-wait\n\n" + packageDescription + "\n\n" +
	"This SDK needs the `wait` plugin, which Pulumi cannot download by itself. " +
	"Run `make install` in a clone of pulumi-wait; docs/install.md there gives the other ways.\n"

// metadata describes the package, and says how its SDKs are named. There is no download URL,
// because no release is published.
func metadata() schema.Metadata {
	return schema.Metadata{
		DisplayName: "Wait",
		Description: packageDescription,
		Keywords:    []string{"pulumi", "wait", "category/utility", "kind/native"},
		LanguageMap: map[string]any{
			"python": map[string]any{
				"packageName":          "pulumi_wait",
				"readme":               packageReadme,
				"pyproject":            map[string]any{"enabled": true},
				"respectSchemaVersion": true,
			},
			"nodejs": map[string]any{
				"packageName":          "pulumi-wait", // The default is in Pulumi's own scope.
				"packageDescription":   packageDescription,
				"readme":               packageReadme,
				"respectSchemaVersion": true,
			},
			"go": map[string]any{
				"importBasePath":       "github.com/pulumi-wait/pulumi-wait/sdk/go/wait",
				"respectSchemaVersion": true,
			},
		},
	}
}
