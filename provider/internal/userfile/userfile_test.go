package userfile_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/userfile"
)

func TestExpandHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	assert.Equal(t, filepath.Join(home, ".kube", "config"), userfile.ExpandHome("~/.kube/config"))
	for _, path := range []string{"", "~other/config", "backup/~/config", "/etc/config"} {
		assert.Equal(t, path, userfile.ExpandHome(path))
	}
}

func TestText(t *testing.T) {
	for content, want := range map[string]string{
		"":                        "",
		"a":                       "a",
		"é\r\n":                   "é\r\n",
		"\uFEFFé":                 "é",
		"\xff\xfea\x00\xe9\x00":   "aé",
		"\xfe\xff\x00a\x00\xe9":   "aé",
		"\xff\xfea\x00\xe9":       "a\uFFFD",
		"not UTF-8: \xe9 remains": "not UTF-8: \xe9 remains",
	} {
		assert.Equal(t, want, userfile.Text([]byte(content)))
	}
}
