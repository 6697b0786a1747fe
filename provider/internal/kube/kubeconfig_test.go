package kube

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const (
	plantedToken = "plantedtoken"
	kubeconfig   = `apiVersion: v1
kind: Config
current-context: one
clusters:
- {name: one, cluster: {server: "https://127.0.0.1:1"}}
- {name: two, cluster: {server: "https://127.0.0.1:2/"}}
users:
- name: user
  user:
    token: ` + plantedToken + `
contexts:
- {name: one, context: {cluster: one, user: user}}
- {name: two, context: {cluster: two, user: user, namespace: shop}}
`
)

func noAmbientConfig(t *testing.T) (home string) {
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("KUBECONFIG", "")
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	return home
}

func TestSettingsChooseTheServerAndNamespace(t *testing.T) {
	home := noAmbientConfig(t)
	_, err := NewCluster(Settings{}).Connect()
	require.ErrorContains(t, err, "no kubeconfig", "and never localhost:8080")

	require.NoError(t, os.Mkdir(filepath.Join(home, ".kube"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(home, ".kube", "config"), []byte(kubeconfig), 0o600))
	for _, c := range []struct {
		settings Settings
		client   string
		explicit Explicit
	}{
		{Settings{}, "127.0.0.1:1 default context one", Explicit{}},
		{Settings{Context: "two"}, "127.0.0.1:2 shop context two", Explicit{Context: "two"}},
		{Settings{Context: "two", Namespace: "own"}, "127.0.0.1:2 own context two", Explicit{Context: "two", Namespace: "own"}},
		{Settings{Kubeconfig: "~/.kube/config"}, "127.0.0.1:1 default ", Explicit{Server: "https://127.0.0.1:1", Namespace: "default"}},
		{Settings{Kubeconfig: kubeconfig, Context: "two"}, "127.0.0.1:2 shop ", Explicit{Server: "https://127.0.0.1:2", Namespace: "shop"}},
	} {
		cluster := NewCluster(c.settings)
		client, err := cluster.Connect()
		require.NoError(t, err)
		assert.Equal(t, c.client, client.server()+" "+client.Namespace+" "+client.Where)
		explicit, err := cluster.Explicit()
		require.NoError(t, err)
		assert.Equal(t, c.explicit, explicit)
	}

	t.Setenv("KUBECONFIG", filepath.Join(home, "absent"))
	_, err = NewCluster(Settings{}).Connect()
	assert.ErrorContains(t, err, "KUBECONFIG names no file that exists", "and never another cluster's")
}

func TestConnectFollowsAFileThatIsWrittenDuringTheUpdate(t *testing.T) {
	path := filepath.Join(noAmbientConfig(t), "config")
	cluster := NewCluster(Settings{Kubeconfig: path})
	_, err := cluster.Connect()
	require.Error(t, err)

	connect := func(contents string) *Client {
		require.NoError(t, os.WriteFile(path, []byte(contents), 0o600))
		client, err := cluster.Connect()
		require.NoError(t, err)
		return client
	}
	first := connect(kubeconfig)
	again, _ := cluster.Connect()
	assert.Same(t, first, again)
	assert.Equal(t, "127.0.0.1:2", connect(strings.Replace(kubeconfig, "current-context: one", `current-context: "two"`, 1)).server())
}

func TestAFileIsReadAgainIfARewriteOverlapped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config")
	write := func(path, contents string) { require.NoError(t, os.WriteFile(path, []byte(contents), 0o600)) }
	write(path, "")
	write(path+".lock", "")
	reads := 0
	stamp := betweenRewrites([]string{path}, func() {
		if reads++; reads == 2 {
			write(path, kubeconfig)
			require.NoError(t, os.Remove(path+".lock"))
		}
	})
	assert.Equal(t, 3, reads, "while it is locked, while it changes, and at rest")
	assert.Equal(t, fileStamp(path), stamp)
}

func TestKubeconfigSavedOnWindows(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + kubeconfig)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	path := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(path, wide, 0o600))
	for _, setting := range []string{path, base64.StdEncoding.EncodeToString(wide)} {
		client, err := NewCluster(Settings{Kubeconfig: setting}).Connect()
		require.NoError(t, err)
		assert.Equal(t, plantedToken, client.Config.BearerToken)
	}
}

func TestBrokenKubeconfigNamesTheCause(t *testing.T) {
	for cause, edit := range map[string][2]string{
		"has no current-context; set the provider's context to one of: one, two": {"current-context: one", ""},
		`has no user "user"`:                     {"- name: user", "- name: other"},
		"has a value of the wrong type at users": {"token: " + plantedToken, "token: [" + plantedToken + "]"},
		"is not valid base64":                    {"token: ", "client-key-data: $"},
		"with the same name":                     {"users:\n", "users:\n- {name: user, user: {}}\n"},
		"is not a kubeconfig":                    {"kind: Config", "kind: Secret"},
		"cannot be used: ":                       {`1"}}`, `1", proxy-url: "ftp://me:` + plantedToken + `@127.0.0.1"}}`},
	} {
		_, err := NewCluster(Settings{Kubeconfig: strings.Replace(kubeconfig, edit[0], edit[1], 1)}).Connect()
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), plantedToken)
	}
}

func requireNoLeak(t require.TestingT, setting string) {
	if _, err := loadExplicit(setting); err != nil {
		require.NotContains(t, err.Error(), plantedToken)
	}
}

func TestNoDamageMakesAnErrorQuoteTheKubeconfig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.IntRange(0, len(kubeconfig)).Draw(t, "from")
		to := min(from+rapid.IntRange(0, 40).Draw(t, "length"), len(kubeconfig))
		damaged := kubeconfig[:from] + rapid.SampledFrom([]string{"", "\t", "[", "*", ": ", "\n", `"`, "!!int "}).Draw(t, "damage") + kubeconfig[to:]
		requireNoLeak(t, damaged)
		requireNoLeak(t, base64.StdEncoding.EncodeToString([]byte(damaged)))
	})
}

func FuzzKubeconfig(f *testing.F) {
	before, after, _ := strings.Cut(kubeconfig, plantedToken)
	f.Add(before, after)
	// The newline keeps the text from being taken for the path of some file on this machine.
	f.Fuzz(func(t *testing.T, before, after string) { requireNoLeak(t, "#\n"+before+plantedToken+after) })
}
