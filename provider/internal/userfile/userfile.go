// Package userfile reads the files that users bring, as people name and save them.
package userfile

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ExpandHome replaces a leading "~/" with the home folder, since no shell has seen the path.
func ExpandHome(path string) string {
	inHome, ok := strings.CutPrefix(filepath.ToSlash(path), "~/")
	home, err := os.UserHomeDir()
	if !ok || err != nil {
		return path
	}
	return filepath.Join(home, inHome)
}

// Text decodes UTF-8, or the UTF-16 that PowerShell writes, and drops the byte order mark.
func Text(content []byte) string {
	// These decoders replace what they cannot read, and so never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return string(text)
}
