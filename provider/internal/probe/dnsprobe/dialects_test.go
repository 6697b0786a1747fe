package dnsprobe_test

import (
	"strings"
	"testing"

	"github.com/miekg/dns"
	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

func TestTextThatWasSplitForRoute53(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("k", 255)
	zone := []string{`key.test. TXT "ab" "cd"`, `key.test. TXT "` + long + `" "; t=s"`, `key.test. TXT "empty=\"\""`}
	for expected, want := range map[string]await.State{
		`ab""cd`: await.Ready, `ab" "cd`: await.Ready, `"ab""cd"`: await.Ready, `a""b""cd`: await.Ready,
		long + `""; t=s`: await.Ready, `"` + long + `""; t=s"`: await.Ready, `empty=""`: await.Ready,
		`ab""`: await.Pending, `ab"cd`: await.Pending,
	} {
		p := question(t, "TXT", "key.test", expected)
		askNew(t, &p, zone...)
		assert.Equal(t, want, look(t, p).State, expected)
	}
}

func TestAServerThatDoesNotKnowEDNS(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("k", 250)
	for _, rcode := range []int{dns.RcodeFormatError, dns.RcodeNotImplemented} {
		p := question(t, "TXT", "old.test")
		server := askNew(t, &p, "old.test. TXT a"+long, "old.test. TXT b"+long, "old.test. TXT c"+long)
		server.RejectEDNS(rcode)
		assert.Len(t, look(t, p).Result, 3, "more than fits in a plain datagram")

		server.FailWith(rcode)
		assert.Contains(t, look(t, p).Summary, "answers "+dns.RcodeToString[rcode])
	}
}
