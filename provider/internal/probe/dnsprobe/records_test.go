package dnsprobe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/dnsprobe"
)

func TestQuotedTextIsItsPiecesJoined(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(rapid.StringMatching(`[ -~é]{1,20}`), 1, 3).Draw(t, "pieces")
		quoted := strings.Trim(fmt.Sprintf("%q", pieces), "[]")
		record, err := dnsprobe.ParseRecord("TXT", quoted)
		require.NoError(t, err)
		require.Equal(t, strings.Join(pieces, ""), record)
	})
}

func TestNamesIgnoreCaseAndTheFinalDot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`(_?[a-wA-W0-9]{1,9}\.){1,3}[a-wA-W]{2,5}`).Draw(t, "name")
		record, err := dnsprobe.ParseRecord("MX", "010 \t"+name+".")
		require.NoError(t, err)
		require.Equal(t, "10 "+strings.ToLower(name), record)
	})
}

func FuzzParseRecord(f *testing.F) {
	for _, seed := range []string{"203.0.113.7", "::1", "10 5 443 App.test.", "0 .", `"a\0" "\\"`, "*.é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, recordType := range dnsprobe.Types() {
			if record, err := dnsprobe.ParseRecord(recordType, text); err == nil && recordType != "TXT" {
				again, err := dnsprobe.ParseRecord(recordType, record)
				require.NoError(t, err)
				require.Equal(t, record, again)
			}
		}
	})
}
