// Package offline is the environment of every test, the demo and the benchmarks. In it, no cloud
// library asks a metadata address or finds the caller's own credentials.
package offline

import (
	_ "embed"
	"os"
	"slices"
	"strings"
)

// Nowhere is a loopback port on which nothing listens. It keeps a forgotten endpoint off the network.
const Nowhere = "http://127.0.0.1:1"

//go:embed offline.env
var definition string

// cloudPrefixes begin the names of the variables that lead to a real account.
var cloudPrefixes = []string{
	"AWS_", "DIGITALOCEAN_", "GOOGLE_", "GCLOUD_", "GCE_", "CLOUDSDK_", "AZURE_", "ARM_", "MSAL_", "MSI_", "IMDS_", "IDENTITY_", "ACTIONS_ID_TOKEN_",
}

// Variables returns what a child process needs, if it inherits nothing and has a home of its own.
func Variables() map[string]string {
	variables := map[string]string{}
	for line := range strings.Lines(definition) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok && !strings.HasPrefix(name, "#") {
			variables[name] = value
		}
	}
	return variables
}

// Apply gives the environment to this process. Call it first, in main or TestMain.
func Apply() {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if slices.ContainsFunc(cloudPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			_ = os.Unsetenv(name)
		}
	}
	variables := Variables()
	variables["AWS_CONFIG_FILE"], variables["AWS_SHARED_CREDENTIALS_FILE"] = os.DevNull, os.DevNull
	for name, value := range variables {
		_ = os.Setenv(name, value)
	}
}
