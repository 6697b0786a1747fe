package sdks

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

// downloading copies an example whose plugin cache is empty, and lets the CLI fill it.
func downloading(t *testing.T, language string) project {
	t.Parallel()
	p := copyExample(t, "ingress-dns", language)
	p.Setenv("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "")
	require.NotContains(t, p.Succeed("plugin", "ls").Output, cli.Version)
	return p
}

func TestPackagesWithADownloadURLFetchTheirPlugin(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	folder := httptest.NewServer(http.StripPrefix("/wait", http.FileServer(http.Dir(dir))))
	t.Cleanup(folder.Close)
	dist := makeDist(t, dir, "DOWNLOAD_URL="+folder.URL+"/wait/")

	assert.Equal(t, 4, strings.Count(succeed(t, build(dir, "sha256sum", "-c", "checksums.txt")), ": OK"))
	schema, err := os.ReadFile(filepath.Join(dir, "schema.json"))
	require.NoError(t, err)
	assert.Contains(t, string(schema), `"pluginDownloadURL": "`+folder.URL+`/wait"`)
	stamped, _ := build(inCheckout(t), "git", "grep", "--untracked", "-l", folder.URL).Output()
	assert.Empty(t, string(stamped), "the checkout is unchanged")

	t.Run("python", func(t *testing.T) {
		p := downloading(t, "python")
		scenario := ingressScenario(p)
		p.pipInstall(dist.wheel)
		scenario.play(p, p.upWithHost("python"))
	})
	t.Run("typescript", func(t *testing.T) {
		p := downloading(t, "typescript")
		scenario := ingressScenario(p)
		p.npmInstall(dist.tarball)
		scenario.play(p, p.upInNode())
	})
	t.Run("yaml", func(t *testing.T) {
		p := downloading(t, "yaml")
		p.SetProgram(fmt.Sprintf(`resources: {nap: {type: wait:Sleep, properties: {createDuration: 0},
			options: {version: %s, pluginDownloadURL: "%s/wait"}}}`, cli.Version, folder.URL))
		succeed(t, p.upWithHost("yaml"))
		assert.NotNil(t, p.State().Resource("nap"))
	})
	t.Run("a simulated GitHub release has the file that the CLI asks for", func(t *testing.T) {
		p := downloading(t, "yaml")
		routes := http.NewServeMux()
		routes.Handle("/assets/", http.StripPrefix("/assets", http.FileServer(http.Dir(dir))))
		routes.HandleFunc("/repos/team/wait/releases/tags/v"+cli.Version, func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprintf(w, `{"assets": [{"name": "%s", "url": "https://%s/assets/%[1]s"}]}`, filepath.Base(dist.plugin), r.Host)
		})
		github := httptest.NewTLSServer(routes)
		t.Cleanup(github.Close)
		p.Setenv("SSL_CERT_FILE", servers.File(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: github.Certificate().Raw}))))
		p.Succeed("plugin", "install", "resource", "wait", cli.Version, "--server", "github://"+github.Listener.Addr().String()+"/team/wait")
		assert.Contains(t, p.Succeed("plugin", "ls").Output, cli.Version)
	})
}

func TestABadDownloadURLIsRefused(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"downloads.example.com", "github://team/wait", "github://github.com/team/wait", "https://github.com/team/wait",
		"https://me:hunter2@example.com", "https://example.com/?token=hunter2", `https://example.com/a"b`, "https://example.com/a b",
	} {
		output, err := build(inCheckout(t), "make", "dist", "DIST="+t.TempDir(), "DOWNLOAD_URL="+url).CombinedOutput()
		require.Error(t, err, url)
		assert.Contains(t, string(output), "DOWNLOAD_URL must be a folder such as", url)
		assert.NotContains(t, string(output), "hunter2")
	}
}
