package provider

import "github.com/pulumi/pulumi-go-provider/middleware/schema"

const packageDescription = "Resources that wait until infrastructure is really usable, " +
	"and hand what they saw to the resources that depend on it."

// downloadURL is where Pulumi fetches the plugin. Only `make dist DOWNLOAD_URL=…` stamps it, because
// the source does not know where a team keeps its builds.
var downloadURL string

func readme() string {
	plugin := "This SDK needs the `wait` plugin. Run `make install` in a clone of pulumi-wait; docs/install.md there gives the other ways."
	if downloadURL != "" {
		plugin = "Pulumi downloads the `wait` plugin by itself, from " + downloadURL + "."
	}
	return "# pulumi-wait\n\n" + packageDescription + "\n\n" + plugin + "\n"
}

// metadata describes the package, and says how its SDKs are named.
func metadata() schema.Metadata {
	return schema.Metadata{
		DisplayName:       "Wait",
		Description:       packageDescription,
		PluginDownloadURL: downloadURL,
		Keywords:          []string{"pulumi", "wait", "category/utility", "kind/native"},
		LanguageMap: map[string]any{
			"python": map[string]any{
				"packageName":          "pulumi_wait",
				"readme":               readme(),
				"pyproject":            map[string]any{"enabled": true},
				"respectSchemaVersion": true,
			},
			"nodejs": map[string]any{
				"packageName":          "pulumi-wait", // The default is in Pulumi's own scope.
				"packageDescription":   packageDescription,
				"readme":               readme(),
				"respectSchemaVersion": true,
			},
			"go": map[string]any{
				"importBasePath":       "github.com/pulumi-wait/pulumi-wait/sdk/go/wait",
				"respectSchemaVersion": true,
			},
		},
	}
}
