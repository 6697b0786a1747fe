package connections

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLocationsHoldNoCredentials(t *testing.T) {
	assert.Equal(t, "gateway.example.com:8443/do", serverOf("https://user:hunter2@Gateway.example.com:8443/do/?key=hunter2"))
}
