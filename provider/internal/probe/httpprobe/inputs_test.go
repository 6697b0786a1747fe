package httpprobe_test

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/httpprobe"
)

func TestStatusesHoldExactlyWhatWasListed(t *testing.T) {
	codes := rapid.IntRange(100, 599)
	rapid.Check(t, func(t *rapid.T) {
		single, class, low := codes.Draw(t, "single"), codes.Draw(t, "class")/100, codes.Draw(t, "low")
		high := rapid.IntRange(low, 599).Draw(t, "high")
		statuses, err := httpprobe.ParseStatuses([]string{fmt.Sprintf("%d, %dXX", single, class), fmt.Sprintf("%d - %d", low, high)})
		require.NoError(t, err)
		for code := range 700 {
			require.Equal(t, code == single || code/100 == class || low <= code && code <= high, statuses.Has(code), code)
		}
	})
}

func TestAURLIsNamedWithoutItsSecrets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.String().Draw(t, "secret")
		given := url.URL{Scheme: "https", Host: "app.test", Path: "/up", User: url.UserPassword(secret, secret), RawQuery: url.QueryEscape(secret), Fragment: secret}
		target, err := httpprobe.ParseURL(given.String())
		require.NoError(t, err)
		require.Equal(t, "https://app.test/up to be ready", httpprobe.Probe{URL: target}.Source(probe.Options{}).Goal)
	})
}

func FuzzParseStatuses(f *testing.F) {
	for _, seed := range []string{"200-299", "3xx,404", "2-xx", "-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if statuses, err := httpprobe.ParseStatuses([]string{text}); err == nil {
			again, err := httpprobe.ParseStatuses([]string{statuses.String()})
			require.NoError(t, err)
			require.Equal(t, statuses, again)
		}
	})
}

func FuzzParseURL(f *testing.F) {
	for _, seed := range []string{"https://a:b@c:1/d;e?f g#h", "http://[::1]", "http:x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if target, err := httpprobe.ParseURL(text); err == nil {
			require.NotRegexp(t, `[?#\r\n]`, httpprobe.Probe{URL: target}.Source(probe.Options{}).Goal)
		}
	})
}
