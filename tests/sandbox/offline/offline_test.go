package offline

import (
	"os"
	"testing"
)

func TestApplyReplacesTheCallersCloudSettings(t *testing.T) {
	want := map[string]string{
		"AWS_PROFILE": "", "GOOGLE_CREDENTIALS": "", "ARM_CLIENT_SECRET": "", "DIGITALOCEAN_TOKEN": "", "AWS_CONFIG_FILE": os.DevNull,
		"AWS_EC2_METADATA_DISABLED": "true", "GCE_METADATA_HOST": "127.0.0.1:1", "AZURE_TOKEN_CREDENTIALS": "EnvironmentCredential",
	}
	for name := range want {
		t.Setenv(name, "the caller's")
	}
	Apply()
	for name, value := range want {
		if got := os.Getenv(name); got != value {
			t.Errorf("%s is %q, want %q", name, got, value)
		}
	}
}
