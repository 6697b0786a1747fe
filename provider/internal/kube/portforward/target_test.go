package portforward_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/portforward"
)

func TestBadTargets(t *testing.T) {
	for _, text := range []string{"shop/db", "db:", ":80", "db:0", "db:70000", "a/b/c:80", "db.shop:80", "../db:80", "db:80:80", "Shop/db:80"} {
		_, err := portforward.ParseTarget(text)
		assert.ErrorContains(t, err, `such as "shop/db:5432"`, text)
	}
}

func TestEveryTargetReadsBack(t *testing.T) {
	const name = `[a-z]([a-z0-9-]{0,8}[a-z0-9])?`
	rapid.Check(t, func(t *rapid.T) {
		want := portforward.Target{
			Namespace: rapid.StringMatching(`(`+name+`)?`).Draw(t, "namespace"),
			Name:      rapid.StringMatching(name).Draw(t, "name"),
			Port:      rapid.StringMatching(name+`|[1-5][0-9]{0,4}`).Draw(t, "port"),
		}
		got, err := portforward.ParseTarget(strings.TrimPrefix(want.String(), "Service "))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func FuzzParseTarget(f *testing.F) {
	f.Add("shop/db:5432")
	f.Add("api : http")
	f.Fuzz(func(t *testing.T, text string) {
		if target, err := portforward.ParseTarget(text); err == nil {
			require.Regexp(t, `^Service ([a-z0-9-]+/)?[a-z0-9-]+:[a-z0-9-]+$`, target.String())
		}
	})
}
