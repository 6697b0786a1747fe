package probe_test

import (
	"crypto/x509"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

func TestPEMAsPeopleBringIt(t *testing.T) {
	ca := servers.NewCA(t)
	client := ca.Issue("client")
	inFile := func(text string) string { return servers.File(t, text) }
	for name, mangle := range map[string]func(string) string{
		"as it is":        func(text string) string { return text },
		"in a file":       inFile,
		"indented":        func(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") },
		"folded by YAML":  func(text string) string { return strings.ReplaceAll(text, "\n", " ") },
		"on one line":     func(text string) string { return strings.ReplaceAll(text, "\n", "") },
		"from JSON":       func(text string) string { return `"` + strings.ReplaceAll(text, "\n", `\r\n`) + `"` },
		"from Kubernetes": func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) },
		"from openssl":    func(text string) string { return "Bag Attributes\n    localKeyID: 01\nsubject=CN = x\n" + text },
		"from Notepad":    func(text string) string { return inFile("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")) },
		"from PowerShell": func(text string) string {
			wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			require.NoError(t, err)
			return inFile(wide)
		},
		"in the home folder": func(text string) string {
			home, name := filepath.Split(inFile(text))
			t.Setenv("HOME", home)
			return "~/" + name
		},
	} {
		t.Run(name, func(t *testing.T) {
			// The key and its chain may share one text.
			text := mangle(client.CertPEM + client.KeyPEM + ca.CertPEM)
			chain, err := probe.ParseCertificates(text)
			require.NoError(t, err)
			pair, err := probe.ParseKey(text, chain)
			require.NoError(t, err)
			assert.Equal(t, [][]byte{client.Pair.Leaf.Raw, ca.Pair.Leaf.Raw}, pair.Certificate)
		})
	}

	roots, err := probe.ParseRoots(inFile(string(ca.Pair.Leaf.Raw)))
	require.NoError(t, err, "a binary certificate")
	assert.True(t, roots.Equal(ca.Pool))
}

func TestBadPEMIsRefusedAndNotRepeated(t *testing.T) {
	ca := servers.NewCA(t)
	keyBody := strings.Split(ca.KeyPEM, "\n")[1]
	large := servers.File(t, "")
	require.NoError(t, os.Truncate(large, 5<<20))
	for text, want := range map[string]string{
		keyBody:                    "is neither PEM text",
		t.TempDir():                "nor the path of a file",
		large:                      "larger than the limit of 4 MiB",
		servers.File(t, keyBody):   "names a file that holds no PEM text",
		ca.CertPEM:                 "holds no private key",
		ca.KeyPEM[:100]:            "is cut short",
		ca.KeyPEM[:92] + ca.KeyPEM: "damaged PEM block",
		ca.Issue("other").KeyPEM:   "does not belong to the first certificate in clientCert",
		strings.ReplaceAll(ca.KeyPEM, "PRIVATE", "ENCRYPTED PRIVATE"):               "protected by a passphrase",
		strings.Replace(ca.KeyPEM, "-----\n", "-----\nProc-Type: 4,ENCRYPTED\n", 1): "protected by a passphrase",
	} {
		_, err := probe.ParseKey(text, []*x509.Certificate{ca.Pair.Leaf})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), keyBody[:16])
	}
	_, err := probe.ParseRoots(ca.KeyPEM)
	assert.ErrorContains(t, err, "holds no certificate")
	_, err = probe.ParseRoots(ca.CertPEM + strings.ReplaceAll(ca.KeyPEM, "PRIVATE KEY", "CERTIFICATE"))
	assert.ErrorContains(t, err, "holds a damaged certificate")
}

func TestAnyLayoutOfPEMReadsTheSame(t *testing.T) {
	ca := servers.NewCA(t)
	gaps := rapid.StringMatching(`(\n|\r|\t| |\x{a0}|\\n){0,4}`)
	rapid.Check(t, func(t *rapid.T) {
		var text string
		for line := range strings.Lines(ca.CertPEM) {
			text += gaps.Draw(t, "gap") + strings.TrimSpace(line)
		}
		roots, err := probe.ParseRoots(text)
		require.NoError(t, err)
		require.True(t, roots.Equal(ca.Pool))
	})
}

func FuzzParseCertificates(f *testing.F) {
	f.Add(strings.TrimPrefix(servers.NewCA(f).CertPEM, "-----BEGIN"))
	f.Fuzz(func(t *testing.T, rest string) {
		// The marker keeps the fuzzer from naming files.
		certificates, err := probe.ParseCertificates("-----BEGIN" + rest)
		require.Equal(t, err == nil, len(certificates) > 0)
	})
}
