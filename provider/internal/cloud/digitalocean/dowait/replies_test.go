package dowait

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await/awaittest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/digitalocean"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

// passesOn takes one look at a server that gives this reply, but serves droplets and apps as ready.
func passesOn(t *testing.T, wait Wait, status int, body string) (passed bool) {
	synctest.Test(t, func(t *testing.T) {
		server := simhttp.InMemory(func(w http.ResponseWriter, r *http.Request, _ simhttp.Fault) {
			switch {
			case wait.Until == Ready && strings.HasSuffix(r.URL.Path, wait.ID):
				_, _ = fmt.Fprintf(w, `{"droplet": {"id": %s, "status": "active"}, "app": {"id": %q, "active_deployment": {"phase": "ACTIVE"}}}`, dosim.Droplet.ID(1), wait.ID)
			default:
				w.WriteHeader(status)
				_, _ = fmt.Fprint(w, body)
			}
		})
		t.Cleanup(server.Close)
		awaittest.Start(t, await.Options{Once: true}, func(life context.Context) await.Source[Result] {
			source := wait.Source(life, func() (*digitalocean.Account, error) {
				return digitalocean.Connect(digitalocean.Settings{Token: dosim.Token, URL: server.URL, Transport: server.Transport()})
			})
			passed = source.Observe(life).State == await.Ready
			return source
		})
	})
	return passed
}

func TestOnlyTheAPIsOwn404ProvesAbsence(t *testing.T) {
	gate := waitFor(dosim.VPC, 1, Empty)
	gate.OnDestroy = true
	for _, wait := range []Wait{waitFor(dosim.Kubernetes, 1, Deleted), gate} {
		for body, proves := range map[string]bool{
			`{"id": "not_found", "message": "cluster not found"}`: true, `{"id": "Not Found"}`: true,
			"": false, "{}": false, "404 page not found": false, `{"message": "Not Found"}`: false, `{"id": "not_found"`: false,
		} {
			assert.Equal(t, proves, passesOn(t, wait, http.StatusNotFound, body), body)
			assert.False(t, passesOn(t, wait, http.StatusOK, body), body)
			assert.False(t, passesOn(t, wait, http.StatusInternalServerError, body), body)
		}
	}
}

func TestOnlyAWholeListProvesThatNothingIsLeft(t *testing.T) {
	for key, wait := range map[string]Wait{"members": waitFor(dosim.VPC, 1, Empty), "actions": waitFor(dosim.Droplet, 1, Ready)} {
		for body, proves := range map[string]bool{
			`{"KEY": [], "links": {}, "meta": {"total": 0}}`: true, `{"KEY": []}`: true, `{"KEY": null, "meta": {"total": 0}}`: true,
			"": false, "null": false, "[]": false, "{}": false, `{"KEY": null}`: false, `{"KEY": {}}`: false, `{"KEY": [null]}`: false,
			`{"meta": {}}`: false, `{"meta": {"total": 0}}`: false, `{"KEY": [], "meta": {"total": 2}}`: false, `{"KEY": [], "meta": {"to`: false,
			`{"KEY": [], "links": {"pages": {"next": "https://api.invalid/?page=2"}}}`: false,
			`{"KEY": [{"status": "completed"}], "meta": {"total": 2}}`:                 false,
		} {
			assert.Equal(t, proves, passesOn(t, wait, http.StatusOK, strings.ReplaceAll(body, "KEY", key)), "%s: %s", key, body)
		}
	}
}

func TestAnActiveDeploymentOfUnknownAgeProvesNothing(t *testing.T) {
	const older, newer = `"created_at": "2026-01-01T00:00:00Z"`, `"created_at": "2026-01-02T00:00:00Z"`
	for body, proves := range map[string]bool{
		`{"deployments": [{"phase": "ACTIVE", ` + newer + `}, {"phase": "ERROR", ` + older + `}]}`: true,
		`{"deployments": [{"phase": "ACTIVE", ` + older + `}, {"phase": "ERROR", ` + newer + `}]}`: false,
		`{"deployments": [{"phase": "ERROR"}, {"phase": "ACTIVE"}]}`:                               false,
		`{"deployments": []}`: false, "{}": false,
	} {
		assert.Equal(t, proves, passesOn(t, waitFor(dosim.App, 1, Ready), http.StatusOK, body), body)
	}
}

func TestTheAccountsActionsDecideOnlyWhatTheyHoldInFull(t *testing.T) {
	act := func(id int, actionType string) json.RawMessage {
		return fmt.Appendf(nil, `{"id": %d, "type": %q, "status": "completed", "resource_type": "droplet", "resource_id": 7}`, id, actionType)
	}
	for name, c := range map[string]struct {
		items    []json.RawMessage
		total    int
		decisive bool
	}{
		"the whole list":           {[]json.RawMessage{act(1, "reboot")}, 1, true},
		"back to its creation":     {[]json.RawMessage{act(2, "reboot"), act(1, "create")}, 9, true},
		"not back to its creation": {[]json.RawMessage{act(3, "reboot"), act(2, "reboot")}, 9, false},
		"oldest first":             {[]json.RawMessage{act(1, "create"), act(2, "reboot")}, 9, false},
		"no word of it":            {[]json.RawMessage{}, 0, false},
	} {
		_, decided := decisiveActions(digitalocean.Page{Items: c.items, Total: c.total, Last: c.total == len(c.items), Stated: true})["7"]
		assert.Equal(t, c.decisive, decided, name)
	}
}

func FuzzParseURN(f *testing.F) {
	for _, seed := range []string{"do:droplet:42", "DO:DBaaS:" + digitalocean.ExampleID, "do:image:../../account", "do:app:", "do:droplet:42:7"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if target, err := ParseURN(text); err == nil {
			assert.Regexp(t, `^[0-9a-f-]+$`, target.ID)
			assert.Equal(t, target, must(ParseURN("do:"+target.Kind.Name+":"+target.ID)))
		}
	})
}
