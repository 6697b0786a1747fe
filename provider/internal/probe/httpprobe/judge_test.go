package httpprobe_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/httpprobe"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/probetest"
)

func TestCriteria(t *testing.T) {
	t.Parallel()
	many := "[" + strings.Repeat("1,", 300) + "1]"
	const cubic = `json.all(a, json.all(b, json.all(c, a + b + c > 0)))`
	for name, c := range map[string]struct {
		status                               int
		body, codes, matches, holds, failsIf string
		state                                await.State
		want                                 string
	}{
		"any 2xx":           {status: 204, state: await.Ready, want: "204 No Content"},
		"a wanted 404":      {status: 404, codes: "404", state: await.Ready, want: "404 Not Found"},
		"an unwanted 200":   {status: 200, codes: "3xx,404", want: "200 OK, want 300-399, 404"},
		"a match":           {status: 200, body: "db: ok", matches: `db: (ok|up)`, state: await.Ready, want: "200 OK"},
		"no match":          {status: 200, body: "db: down", matches: `db: (ok|up)`, want: "200 OK, but the body does not match bodyMatches"},
		"a match on a 500":  {status: 500, body: "db: ok", matches: `ok`, want: "500 Internal Server Error, want 200-299"},
		"every variable":    {status: 200, body: `{"n": 3}`, holds: `status == 200 && headers["x-build"] == "7, 8" && "X-Build" in headers && body.contains("n") && json.n % 2 == 1`, state: await.Ready, want: "200 OK"},
		"no JSON to lack":   {status: 200, body: "<html>", holds: `!has(json.error)`, want: "200 OK, but the body is not JSON"},
		"failWhen":          {status: 401, failsIf: `status == 401`, state: await.Failed, want: "401 Unauthorized, and failWhen is true: status == 401"},
		"failWhen on JSON":  {status: 500, body: `{"fatal": true}`, failsIf: `json.fatal`, state: await.Failed, want: "failWhen is true"},
		"failWhen wins":     {status: 200, body: "panic", failsIf: `body == "panic"`, state: await.Failed, want: "failWhen is true"},
		"failWhen is unmet": {status: 200, body: `{}`, failsIf: `json.fatal`, state: await.Ready, want: "200 OK"},
		"too costly":        {status: 200, body: many, holds: cubic, state: await.Failed, want: "expression exceeds the CEL cost limit"},
		"failWhen too":      {status: 200, body: many, failsIf: cubic, state: await.Failed, want: "failWhen exceeds the CEL cost limit"},
	} {
		t.Run(name, func(t *testing.T) {
			p := get(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
				w.Header()["X-Build"] = []string{"7", "8"}
				reply(c.status, c.body)(w, r)
			}))
			var err error
			p.Statuses, err = httpprobe.ParseStatuses(strings.Fields(c.codes))
			require.NoError(t, err)
			p.BodyMatches, err = probe.ParsePattern(c.matches)
			require.NoError(t, err)
			p.Expression, p.FailWhen = cel(t, c.holds), cel(t, c.failsIf)

			seen := look(t, p)
			assert.Equal(t, c.state, seen.State)
			assert.Contains(t, seen.Summary, c.want)
		})
	}
}

const limit = 4 << 20

func TestTheBodyLimit(t *testing.T) {
	t.Parallel()
	const tooLarge = "200 OK, but the body is larger than the limit of 4 MiB"
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"at the limit": {reply(200, strings.Repeat("x", limit)), "200 OK"},
		"over it":      {reply(200, strings.Repeat("x", limit+1)), tooLarge},
		"announced": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(limit+1))
		}, tooLarge},
		"compressed": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			_, _ = io.WriteString(packer, strings.Repeat("x", limit+1))
			_ = packer.Close()
		}, tooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			p := get(t, serve(t, c.handler))
			p.BodyMatches = regexp.MustCompile("x")
			assert.Equal(t, c.want, look(t, p).Summary)
		})
	}
}

func TestAnEndlessBody(t *testing.T) {
	t.Parallel()
	sent := make(chan int, 2)
	p := get(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
		total := 0
		for err := error(nil); err == nil; total += 64 << 10 {
			_, err = w.Write(make([]byte, 64<<10))
		}
		sent <- total
	}))
	p.Expression = cel(t, `status == 200`)
	assert.Equal(t, await.Ready, look(t, p).State, "nothing needs the body")

	p.Expression = cel(t, `body != ""`)
	seen := look(t, p)
	assert.Equal(t, await.Failed, seen.State)
	assert.Contains(t, seen.Summary, "larger than the limit of 4 MiB")
	// What was never sent cannot be in memory. The rest is room for the kernel's buffers.
	assert.Less(t, max(<-sent, <-sent), 16*limit)
}

func TestABodyThatStalls(t *testing.T) {
	t.Parallel()
	var stall atomic.Bool
	stall.Store(true)
	p := get(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "ok so far")
		if _ = http.NewResponseController(w).Flush(); stall.Load() {
			<-r.Context().Done()
		}
	}))
	p.FailWhen = cel(t, `body.contains("fatal")`)
	wait := probetest.Start(t, p.Source(probetest.Hasty), await.Options{})
	wait.Holds("200 OK, but the body did not end within 500ms")
	stall.Store(false)
	wait.Passes()
}
