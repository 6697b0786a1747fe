package suggest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDidYouMean(t *testing.T) {
	names := []string{"Deployment", "DaemonSet", "Pod", "Node", "Job", "addon-active", "addon-deleted"}
	for word, want := range map[string]string{
		"Deploymnet":               "; did you mean Deployment?",
		"AddonActive":              "; did you mean addon-active?",
		"nod":                      "; did you mean Node or Pod?",
		"Certificate":              "",
		"x":                        "",
		strings.Repeat("Pod", 999): "",
	} {
		assert.Equal(t, want, DidYouMean(word, names), word)
	}
}
