// Package sdks tests what users install: the packages from `make dist`, and a clone. Each test copies an
// example to an empty folder with a fresh PULUMI_HOME, installs into it, and runs it.
//
// pip and npm run offline: the libraries that the SDKs depend on come from the tool cache.
package sdks

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/pulumi/pulumi/sdk/v3/go/auto" // Keeps what testdata/inline_test.go needs in go.mod.
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// project is a copy of an example, with nothing installed.
type project struct {
	*testenv.Stack
	t *testing.T
}

func copyExample(t *testing.T, example, language string) project {
	t.Helper()
	copied, err := cli.NewBare(t.TempDir(), inCheckout(t, "examples", example, language))
	testenv.Check(t, err)
	return project{testenv.StackOf(t, copied), t}
}

func inCheckout(t *testing.T, path ...string) string {
	t.Helper()
	root, err := sandbox.Root()
	require.NoError(t, err)
	return filepath.Join(root, filepath.Join(path...))
}

// inTools returns a path that the given group of the tool cache provides.
func inTools(t *testing.T, group, path string) string {
	t.Helper()
	path = filepath.Join(sandbox.ToolsDir(), path)
	if _, err := os.Stat(path); err != nil {
		testenv.Check(t, &sandbox.MissingToolError{Name: path, Group: group})
	}
	return path
}

func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	process := testenv.Start(t, cmd)
	require.Zero(t, process.ExitCode(), "%s\n%s", cmd, process.Output())
	return process.Output()
}

// build prepares a command in the caller's own environment, where Go finds its caches.
func build(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	return cmd
}

func (p project) run(name string, args ...string) string {
	p.t.Helper()
	return succeed(p.t, p.Command(name, args...))
}

func (p project) addTestdata(name string) {
	p.t.Helper()
	p.addFile(filepath.Join("testdata", name))
}

func (p project) addFile(path string) {
	p.t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(filepath.Join(p.Dir, filepath.Base(path)), content, 0o600))
}

// pipInstall makes the project's virtual environment, and installs one requirement into it.
func (p project) pipInstall(requirement string) {
	p.t.Helper()
	const sitePackages = "import site; print(site.getsitepackages()[0])"
	cached := inTools(p.t, "python", "python/bin/python")
	p.run(cached, "-m", "venv", "--without-pip", "venv")
	link := filepath.Join(strings.TrimSpace(p.run("venv/bin/python", "-c", sitePackages)), "tools.pth")
	require.NoError(p.t, os.WriteFile(link, []byte(p.run(cached, "-c", sitePackages)), 0o600))
	p.run("venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", "--disable-pip-version-check", requirement)
}

// npmInstall installs a tarball, with links to the cache in place of the project's other dependencies.
func (p project) npmInstall(tarball string, dependencies ...string) {
	p.t.Helper()
	p.Setenv("PATH", filepath.Dir(testenv.Tool(p.t, "node"))+":"+p.Getenv("PATH"))
	args := []string{"install", "--offline", "--ignore-scripts", "--no-audit", "--no-update-notifier", "pulumi-wait@file:" + tarball}
	for _, name := range append(dependencies, "@pulumi/pulumi", "@types/node", "typescript") {
		args = append(args, name+"@file:"+inTools(p.t, "node", "node-packages/node_modules/"+name))
	}
	p.run(testenv.Tool(p.t, "npm"), args...)
}

// upWithHost returns the command that deploys a project whose language host is at hand.
func (p project) upWithHost(language string) *exec.Cmd {
	p.t.Helper()
	p.Setenv("PATH", p.Getenv("PATH")+":"+filepath.Dir(testenv.Tool(p.t, "pulumi-language-"+language)))
	return p.Command("pulumi", "up", "--yes", "--skip-preview")
}

// upInNode compiles a TypeScript project, and returns the command that deploys it.
func (p project) upInNode() *exec.Cmd {
	p.t.Helper()
	p.addTestdata("inline.ts")
	p.run("node_modules/.bin/tsc")
	return p.Command(testenv.Tool(p.t, "node"), "bin/inline.js", p.Name, cli.StackName)
}

// upInGo compiles a Go project, and returns the command that deploys it. It takes the checkout's
// requirements, which are downloaded and compiled already; `make lint` builds it with its own.
func (p project) upInGo() *exec.Cmd {
	p.t.Helper()
	const sdk = "github.com/pulumi-wait/pulumi-wait/sdk/go"
	p.addTestdata("inline_test.go")
	p.addFile(inCheckout(p.t, "go.mod"))
	p.addFile(inCheckout(p.t, "go.sum"))
	succeed(p.t, build(p.Dir, "go", "mod", "edit", "-module", p.Name, "-require", sdk+"@v0.0.0", "-replace", sdk+"="+inCheckout(p.t, "sdk", "go")))
	succeed(p.t, build(p.Dir, "go", "test", "-c", "-mod=mod", "-vet=off", "-ldflags=-s -w", "-o", "up"))
	return p.Command("./up")
}
