package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs/inputstest"
)

func TestAPasswordInAPlainURLIsPointedOut(t *testing.T) {
	given := inputstest.Parse(t, "plain: 'https://me:pw@example.com', user: 'https://me@example.com', other: 'host:80', count: 1")
	assert.Equal(t, []string{"plain"}, plainPasswords(given.Set("marked", given.Get("plain").WithSecret(true))))
}
