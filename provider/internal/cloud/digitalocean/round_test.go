package digitalocean

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/dosim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/simhttp"
)

var balancers = &Collection{Path: "load_balancers", One: "load_balancer", Many: "load_balancers"}

// accountWith holds load balancers 0 to count-1, named lb-0 and so on.
func accountWith(t *testing.T, count int, options dosim.Options) (*Account, *dosim.Sim) {
	sim, err := dosim.Start(options)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	for n := range count {
		sim.Put(dosim.LoadBalancer{ID: dosim.ID(n), Name: fmt.Sprint("lb-", n), Status: dosim.New})
	}
	account, err := Connect(Settings{Token: dosim.Token, URL: sim.URL})
	require.NoError(t, err)
	return account, sim
}

func accountAt(t *testing.T, path string, handler http.HandlerFunc) *Account {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	account, err := Connect(Settings{Token: dosim.Token, URL: server.URL + path})
	require.NoError(t, err)
	return account
}

func ids(numbers ...int) (targets []Query) {
	for _, n := range numbers {
		targets = append(targets, Query{Collection: balancers, Target: Target{ID: dosim.ID(n)}})
	}
	return targets
}

func named(name string) Query { return Query{Collection: balancers, Target: Target{Name: name}} }

func TestARoundTakesTheCheaperOfGetsAndAList(t *testing.T) {
	const missing = 9999
	for name, c := range map[string]struct {
		listed  int
		targets []Query
		// The first round may have to learn the length of the list.
		first, later string
	}{
		"one id":                     {10, ids(3), "get", "get"},
		"two ids, one page":          {10, ids(3, missing), "list", "list"},
		"two ids, five pages":        {1000, ids(900, missing), "list get get", "get get"},
		"ids on the first page":      {1000, ids(1, 2, 3, 4, 5, 6), "list", "list"},
		"four ids, three pages":      {600, ids(590, 591, 592, missing), "list list list", "list list list"},
		"one id beyond a first page": {600, ids(1, 2, 3, 592), "list get", "list get"},
		"few ids of a long list":     {2000, ids(1, 2, 3), "list", "list"},
		"a name reads every page":    {600, append(ids(599), named("lb-1")), "list list list", "list list list"},
	} {
		t.Run(name, func(t *testing.T) {
			account, sim := accountWith(t, c.listed, dosim.Options{})
			for _, want := range []string{c.first, c.later} {
				before := sim.Requests()
				answers, rest := account.fetch(t.Context(), c.targets)
				var kinds []string
				for _, request := range sim.Log()[before:] {
					kinds = append(kinds, map[bool]string{true: "list", false: "get"}[request.Form.Has("page")])
				}
				assert.Equal(t, want, strings.Join(kinds, " "))
				assert.Zero(t, rest.Length)
				for _, target := range c.targets {
					require.Nil(t, answers[target].Failure)
					assert.Equal(t, target.ID != dosim.ID(missing), len(answers[target].Value.Items) == 1, target)
				}
			}
		})
	}
}

func TestNamesMatchExactlyAcrossPages(t *testing.T) {
	for _, options := range []dosim.Options{{MaxPerPage: 4}, {MaxPerPage: 4, FilterNames: true, OmitLinks: true}} {
		account, sim := accountWith(t, 12, options)
		sim.Put(dosim.LoadBalancer{ID: dosim.ID(99), Name: "lb-0"})
		want := map[Query]int{named("lb-0"): 2, named("lb-1"): 1, named("LB-2"): 0, named("lb&page=9"): 0}
		answers, _ := account.fetch(t.Context(), []Query{named("lb-0"), named("lb-1"), named("LB-2"), named("lb&page=9")})
		for target, count := range want {
			assert.Nil(t, answers[target].Failure)
			assert.Len(t, answers[target].Value.Items, count, target)
		}
	}
}

func TestAnEmptyAccountIsAnAnswer(t *testing.T) {
	account, _ := accountWith(t, 0, dosim.Options{OmitLinks: true})
	answers, _ := account.fetch(t.Context(), []Query{named("web")})
	assert.Equal(t, map[Query]answer{named("web"): {}}, answers)
}

func TestOneFailedGetSparesTheOthers(t *testing.T) {
	account, sim := accountWith(t, 2, dosim.Options{})
	account.listCosts.Store(balancers, 5)
	sim.Inject(simhttp.BadGateway)
	answers, _ := account.fetch(t.Context(), ids(0, 1))
	assert.NotNil(t, answers[ids(0)[0]].Failure)
	assert.Len(t, answers[ids(1)[0]].Value.Items, 1)

	sim.Inject(simhttp.Throttle)
	before := sim.Requests()
	answers, rest := account.fetch(t.Context(), ids(0, 1))
	assert.Equal(t, before+1, sim.Requests(), "a 429 ends the round")
	assert.Equal(t, throttled, answers[ids(1)[0]].Failure.Summary)
	assert.Equal(t, time.Second, rest.Length)
}

func TestAnOddListProvesNothing(t *testing.T) {
	const more = `"links": {"pages": {"next": "https://api.invalid/v2/load_balancers?page=2"}}`
	for name, c := range map[string]struct{ first, later, want string }{
		"no list":           {`{}`, "", "empty or unreadable"},
		"lost items":        {`{"load_balancers": [], "meta": {"total": 3}}`, "", "empty or unreadable"},
		"odd types":         {`{"load_balancers": [{"id": 7}]}`, "", "empty or unreadable"},
		"endless":           {`{"load_balancers": [{"id": "a"}], ` + more + `}`, `{"load_balancers": [{"id": "a"}], ` + more + `}`, "empty or unreadable"},
		"shifted":           {`{"load_balancers": [{"id": "a", "name": "web"}], "meta": {"total": 3}, ` + more + `}`, `{"load_balancers": [{"id": "c"}], "meta": {"total": 2}}`, "list changed"},
		"over a size limit": {`{"load_balancers": [{"id": "` + strings.Repeat("a", maxBody) + `"}]}`, "", "4 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			account := accountAt(t, "", func(w http.ResponseWriter, r *http.Request) {
				_, _ = fmt.Fprint(w, map[bool]string{true: c.first, false: c.later}[r.FormValue("page") == "1"])
			})
			answers, _ := account.fetch(t.Context(), []Query{named("web")})
			failure := answers[named("web")].Failure
			require.NotNil(t, failure)
			assert.Equal(t, await.Unreachable, failure.State)
			assert.Contains(t, failure.Summary, c.want)
		})
	}
}

func TestAProxysErrorPageIsAnOutage(t *testing.T) {
	for _, status := range []int{http.StatusNotFound, http.StatusServiceUnavailable} {
		account := accountAt(t, "", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "9")
			w.WriteHeader(status)
			_, _ = fmt.Fprint(w, "<html></html>")
		})
		answers, rest := account.fetch(t.Context(), ids(1))
		require.NotNil(t, answers[ids(1)[0]].Failure)
		assert.Equal(t, await.Unreachable, answers[ids(1)[0]].Failure.State)
		assert.Equal(t, 9*time.Second, rest.Length)
	}
}

func TestOneThatIsListedTwiceIsNoDuplicate(t *testing.T) {
	web, listed := Item{ID: dosim.ID(1), Name: "web"}, index{}
	listed.add(web)
	listed.add(web)
	assert.Len(t, listed[Target{Name: "web"}], 1)
}

func TestTheURLMayHaveAPath(t *testing.T) {
	for path, want := range map[string]string{"/": "", "/v2/": "", "/proxy/do": "/proxy/do", "/do/v2": "/do"} {
		paths := make(chan string, 1)
		accountAt(t, path, func(_ http.ResponseWriter, r *http.Request) { paths <- r.URL.Path }).fetch(t.Context(), ids(1))
		assert.Equal(t, want+"/v2/load_balancers/"+dosim.ID(1), <-paths)
	}
}

func TestTheTokenFollowsNoRedirect(t *testing.T) {
	_, elsewhere := accountWith(t, 1, dosim.Options{})
	account := accountAt(t, "", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusFound)
	})
	answers, _ := account.fetch(t.Context(), ids(0))
	assert.Equal(t, "DigitalOcean answered 302 Found", answers[ids(0)[0]].Failure.Summary)
	assert.Zero(t, elsewhere.Requests())
}
