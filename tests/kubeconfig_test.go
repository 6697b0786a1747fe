package tests

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/yaml"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
	"github.com/pulumi-wait/pulumi-wait/tests/testenv"
)

func editedKubeconfig(access sandbox.Access, edit func(*api.Config)) string {
	config, err := clientcmd.Load([]byte(access.Kubeconfig()))
	if err != nil {
		panic(err)
	}
	edit(config)
	written, err := clientcmd.Write(*config)
	if err != nil {
		panic(err)
	}
	return string(written)
}

func kubeconfigWithExec(access sandbox.Access, command string) string {
	return editedKubeconfig(access, func(config *api.Config) {
		for name := range config.AuthInfos {
			config.AuthInfos[name] = &api.AuthInfo{Exec: &api.ExecConfig{
				APIVersion: "client.authentication.k8s.io/v1", Command: command, InteractiveMode: api.IfAvailableExecInteractiveMode,
			}}
		}
	})
}

// stackWithKubeconfigs has, under each name, a wait for the Pod "web" with a provider of its own.
func stackWithKubeconfigs(t *testing.T, kubeconfigs map[string]string) *testenv.Stack {
	stack := testenv.NewStack(t, "")
	var config, resources strings.Builder
	for name, kubeconfig := range kubeconfigs {
		stack.SetSecret(name+"Kubeconfig", kubeconfig)
		fmt.Fprintf(&config, "  %sKubeconfig: {type: string, secret: true}\n", name)
		fmt.Fprintf(&resources, `
  %[1]sProvider: {type: pulumi:providers:wait, properties: {kubeconfig: "${%[1]sKubeconfig}"}}
  %[1]s: {type: wait:WaitForK8sCondition, properties: {kind: Pod, name: web, timeout: 2m}, options: {provider: "${%[1]sProvider}"}}`, name)
	}
	stack.SetProgram("config:\n" + config.String() + "resources:" + resources.String())
	return stack
}

func TestKubeconfigInAnyFormGivesTheSameResult(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	k8sAddPod(ns, "web", "", sandbox.PodReady)
	folder := t.TempDir()
	file := func(name, contents string) string {
		path := filepath.Join(folder, name)
		require.NoError(t, os.WriteFile(path, []byte(contents), 0o700))
		return path
	}
	contents := editedKubeconfig(ns.Access, func(*api.Config) {})
	windows := "\uFEFF" + strings.ReplaceAll(contents, "\n", "\r\n")
	asJSON, err := yaml.YAMLToJSON([]byte(contents))
	require.NoError(t, err)
	credential := `{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "` + ns.Token + `"}}`
	forms := map[string]string{
		"contents":    contents,
		"json":        string(asJSON),
		"base64":      base64.StdEncoding.EncodeToString([]byte(contents)),
		"windows":     windows,
		"windowsPath": file("windows", windows),
		"pathList": strings.Join([]string{
			filepath.Join(folder, "absent"),
			file("clusters", editedKubeconfig(ns.Access, func(config *api.Config) { config.AuthInfos = nil })),
			file("users", editedKubeconfig(ns.Access, func(config *api.Config) { config.Clusters = nil })),
		}, string(os.PathListSeparator)),
		"exec": kubeconfigWithExec(ns.Access, file("credential", "#!/bin/sh\necho '"+credential+"'\n")),
	}
	stack := stackWithKubeconfigs(t, forms)
	stack.Up()
	for name := range forms {
		assert.Equal(t, []any{ns.Name + "/web"}, stack.Outputs(name)["objects"], name)
		assert.Equal(t, stack.Outputs("contents")["providerDigest"], stack.Outputs(name)["providerDigest"], name)
	}
}

func TestKubeconfigThatIsBrokenNamesTheCause(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	cases := map[string]struct{ kubeconfig, cause string }{
		"yaml":      {"users:\n- user:\n    token: " + ns.Token + "\n  bad: [\n", "is not valid YAML near line 4"},
		"truncated": {base64.StdEncoding.EncodeToString([]byte("token: " + ns.Token)), "neither a kubeconfig's contents nor the path of a file that exists"},
		"context":   {editedKubeconfig(ns.Access, func(c *api.Config) { c.CurrentContext = "prod" }), `has no context "prod"; it has: sandbox`},
		"server":    {editedKubeconfig(ns.Access, func(c *api.Config) { c.Clusters = nil }), "has no server for the cluster"},
		"exec":      {kubeconfigWithExec(ns.Access, "no-such-credential-helper"), "exec plugin is missing: exec: executable no-such-credential-helper not found"},
	}
	kubeconfigs := map[string]string{}
	for name, c := range cases {
		kubeconfigs[name] = c.kubeconfig
	}
	stack := stackWithKubeconfigs(t, kubeconfigs)
	result := stack.UpFails()
	for name, c := range cases {
		assert.Contains(t, result.Errors(name), c.cause, name)
		assert.Nil(t, stack.State().Resource(name))
	}
	assert.NotContains(t, result.Output, ns.Token)
}

func TestKubeconfigThatIsAmbientIsNamedAndNeverStored(t *testing.T) {
	t.Parallel()
	ns := testenv.NewNamespace(t)
	k8sAddPod(ns, "web", "", sandbox.PodReady)
	stack := testenv.NewStack(t, k8sWaits{"there": "kind: Pod, name: web", "absent": "kind: Pod, name: db, timeout: 2s"}.program())
	assert.Contains(t, stack.UpFails().Errors("there"), "no kubeconfig: set the provider's kubeconfig or KUBECONFIG")

	path := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(path, []byte(ns.Kubeconfig()), 0o600))
	stack.Setenv("KUBECONFIG", path)
	result := stack.UpFails()
	assert.Equal(t, "ready (context sandbox)", stack.Outputs("there")["summary"])
	assert.Contains(t, result.Statuses("absent"), "not found (context sandbox)")
	assert.Contains(t, result.Errors("absent"), "to be ready (context sandbox)")
	assert.NotContains(t, stack.State().Raw, path)

	unreachable := ns.Access
	unreachable.Server = "https://" + sandbox.Loopback(testenv.Port(t))
	require.NoError(t, os.WriteFile(path, []byte(unreachable.Kubeconfig()), 0o600))
	result = stack.UpFails()
	assert.Regexp(t, `last seen: cannot reach 127.0.0.1:\d+: connection refused`, result.Errors("absent"))
	assert.Equal(t, "same", result.Step("there").Op, "the ambient kubeconfig may differ from machine to machine")
	assert.Nil(t, stack.State().Resource("absent"))
}
