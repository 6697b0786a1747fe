package duration

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var valid = map[string]time.Duration{
	"30s": 30 * time.Second, "1m30s": 90 * time.Second, "1.5h": 90 * time.Minute, "5 min": 5 * time.Minute,
	"2 Hours": 2 * time.Hour, "PT5M": 5 * time.Minute, "pt1h0.5s": time.Hour + 500*time.Millisecond, "P1D": Max,
	"30": 30 * time.Second, " 0.25 ": 250 * time.Millisecond, "0": 0, "1 hour 30 minutes": 90 * time.Minute,
	"250ms": 250 * time.Millisecond, ".5m": 30 * time.Second, "24h": Max,
}

var invalid = map[string]error{
	"": errSyntax, "soon": errSyntax, "5 parsecs": errSyntax, "1m30": errSyntax, "P": errSyntax, "PT": errSyntax, "P5M": errSyntax,
	"1e3": errSyntax, "NaN": errSyntax, "1:30": errSyntax, "1m-5s": errSyntax, "-5s": errNegative, "1,5m": errComma,
	"24h1s": errTooLong, "86401": errTooLong, "99999999999999999999999h": errTooLong,
}

func TestParse(t *testing.T) {
	for text, want := range valid {
		got, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range invalid {
		_, err := Parse(text)
		assert.Equal(t, want, err, text)
	}
	_, err := ParsePositive("0s")
	assert.Equal(t, errZero, err)
}

func TestFormat(t *testing.T) {
	for want, length := range map[string]time.Duration{
		"0s": -time.Second, "250ms": 251 * time.Millisecond, "2.5s": 2490 * time.Millisecond, "10s": 10400 * time.Millisecond,
		"5m": 5*time.Minute - time.Millisecond, "1m30s": 90 * time.Second, "1h": time.Hour, "1h10m": 70 * time.Minute, "1h0m5s": 3605 * time.Second,
	} {
		assert.Equal(t, want, Format(length))
	}
}

func TestEverySpellingMeansTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, m, s := rapid.IntRange(0, 23).Draw(t, "h"), rapid.IntRange(0, 59).Draw(t, "m"), rapid.IntRange(0, 59).Draw(t, "s")
		want := time.Duration(h*3600+m*60+s) * time.Second
		for _, text := range []string{
			want.String(), Format(want), fmt.Sprint(want.Seconds()), fmt.Sprintf("PT%dH%dM%dS", h, m, s), fmt.Sprintf("%d Hours %d min %dsec", h, m, s),
		} {
			got, err := Parse(text)
			require.NoError(t, err, text)
			require.Equal(t, want, got, text)
		}
	})
}

func FuzzParse(f *testing.F) {
	for text := range valid {
		f.Add(text)
	}
	for text := range invalid {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Parse(text)
		require.True(t, got >= 0 && got <= Max, got)
		if standard, standardErr := time.ParseDuration(text); err == nil && standardErr == nil {
			require.InDelta(t, standard, got, float64(time.Microsecond))
		}
	})
}
