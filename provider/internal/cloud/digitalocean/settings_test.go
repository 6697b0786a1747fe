package digitalocean

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestSettingsBeatTheEnvironment(t *testing.T) {
	t.Setenv("DIGITALOCEAN_API_URL", "http://127.0.0.1:1")
	t.Setenv("DIGITALOCEAN_ACCESS_TOKEN", "third")
	t.Setenv("DIGITALOCEAN_TOKEN", " ")
	assert.Equal(t, Settings{Token: "third", URL: "http://127.0.0.1:1"}, Settings{}.OrEnvironment())

	t.Setenv("DIGITALOCEAN_TOKEN", "'second'\n")
	assert.Equal(t, "second", Settings{}.OrEnvironment().Token)

	explicit := Settings{Token: "first", URL: "http://127.0.0.1:2"}
	assert.Equal(t, explicit, explicit.OrEnvironment())
}

func TestConnectNamesTheBadSettingButNotItsValue(t *testing.T) {
	for want, settings := range map[string]Settings{
		"no DigitalOcean token": {URL: "http://127.0.0.1:1"},
		"line break":            {URL: "http://127.0.0.1:1", Token: "hunter2\nhunter2"},
		"digitaloceanApiUrl":    {URL: "user:hunter2@127.0.0.1", Token: "token"},
	} {
		_, err := Connect(settings)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

const uuidPattern = `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`

func TestParseIDTakesAnyUUIDInAnyCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		uuid := rapid.StringMatching(uuidPattern).Draw(t, "uuid")
		id, ok := ParseID(" " + strings.ToUpper(uuid) + "\n")
		assert.True(t, ok)
		assert.Equal(t, uuid, id)
	})
}

func FuzzParseID(f *testing.F) {
	for _, seed := range []string{"", ExampleID, ExampleID + "/cache", "../../../../../../../../../../droplets", strings.ReplaceAll(ExampleID, "-", "0")} {
		f.Add(seed)
	}
	uuid := regexp.MustCompile(`^` + uuidPattern + `$`)
	f.Fuzz(func(t *testing.T, text string) {
		id, ok := ParseID(text)
		assert.Equal(t, uuid.MatchString(strings.ToLower(strings.TrimSpace(text))), ok)
		assert.Equal(t, ok, uuid.MatchString(id))
	})
}
