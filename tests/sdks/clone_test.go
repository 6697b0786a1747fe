package sdks

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
)

// publish commits the checkout as it is now to a new repository, and returns that repository's URL.
func publish(t *testing.T) string {
	repository := t.TempDir()
	git := func(args ...string) {
		common := []string{"--git-dir", repository, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.com"}
		cmd := build(inCheckout(t), "git", append(common, args...)...)
		cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull) // No hooks and no signing.
		succeed(t, cmd)
	}
	succeed(t, build(repository, "git", "init", "--bare"))
	git("add", "--all")
	git("commit", "--message", "Snapshot")
	return "file://" + repository
}

func TestInstallFromGitURL(t *testing.T) {
	t.Parallel()
	p := copyExample(t, "ingress-dns", "python")
	scenario := ingressScenario(p)
	url, clone := publish(t), t.TempDir()

	succeed(t, build(clone, "git", "clone", url, "."))
	install := build(clone, "make", "install")
	for name, value := range p.Env() {
		if name != "HOME" && name != "PATH" {
			install.Env = append(install.Env, name+"="+value)
		}
	}
	succeed(t, install)
	p.pipInstall("git+" + url + "#subdirectory=sdk/python")

	scenario.play(p, p.upWithHost("python"))
}

func TestPackageAdd(t *testing.T) {
	t.Parallel()
	p := copyExample(t, "ingress-dns", "yaml")
	scenario := ingressScenario(p)
	plugin, err := cli.Plugin()
	require.NoError(t, err)

	// The project records the package's name and version, not the path, so the plugin must be in the cache too.
	p.Succeed("plugin", "install", "resource", "wait", cli.Version, "--file", plugin)
	p.Succeed("package", "add", plugin)
	project, err := os.ReadFile(filepath.Join(p.Dir, "Pulumi.yaml"))
	require.NoError(t, err)
	assert.Contains(t, string(project), "wait: wait@"+cli.Version)

	scenario.play(p, p.upWithHost("yaml"))
}
