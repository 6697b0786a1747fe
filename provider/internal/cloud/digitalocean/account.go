// Package digitalocean reads load balancers from DigitalOcean's API, with one poller for all the
// waits on a token.
package digitalocean

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/digitalocean/godo"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/apihttp"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/batch"
)

const defaultURL = "https://api.digitalocean.com"

// ErrNoToken means that neither the provider nor the environment has a token.
var ErrNoToken = errors.New("no DigitalOcean token: set the provider's digitaloceanToken, or DIGITALOCEAN_TOKEN")

// Settings say how to reach an account.
type Settings struct {
	Token, URL string
	// Transport defaults to http.DefaultTransport.
	Transport http.RoundTripper
}

// OrEnvironment fills what is not set from the variables that doctl and Terraform read.
func (s Settings) OrEnvironment() Settings {
	s.Token = firstSet(s.Token, os.Getenv("DIGITALOCEAN_TOKEN"), os.Getenv("DIGITALOCEAN_ACCESS_TOKEN"))
	s.URL = firstSet(s.URL, os.Getenv("DIGITALOCEAN_API_URL"))
	return s
}

// firstSet drops the blanks and quotes that a token picks up from a file or a .env line.
func firstSet(values ...string) string {
	for _, value := range values {
		if value = strings.Trim(strings.TrimSpace(value), `'"`); value != "" {
			return value
		}
	}
	return ""
}

// Account is the API as one token sees it.
type Account struct {
	api    godo.LoadBalancersService
	host   string
	poller *batch.Poller[Target, []LoadBalancer]
	// listCost is how many pages the last list had.
	listCost atomic.Int64
}

// Connect makes no request.
func Connect(settings Settings) (*Account, error) {
	base, ok := apihttp.ParseBaseURL(cmp.Or(settings.URL, defaultURL))
	switch {
	case settings.Token == "":
		return nil, ErrNoToken
	case strings.ContainsFunc(settings.Token, unicode.IsControl):
		return nil, errors.New("the DigitalOcean token holds a line break or control character: check digitaloceanToken or DIGITALOCEAN_TOKEN")
	case !ok:
		return nil, errors.New("digitaloceanApiUrl (or DIGITALOCEAN_API_URL) must be a URL such as " + defaultURL)
	}
	client := godo.NewClient(&http.Client{
		Timeout:   apihttp.RequestTimeout,
		Transport: transport{cmp.Or(settings.Transport, http.DefaultTransport), settings.Token, pathPrefix(base.Path)},
		// The transport would give the token to whichever host a redirect names.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	client.BaseURL = base
	client.UserAgent = "pulumi-wait " + client.UserAgent

	account := &Account{api: client.LoadBalancers, host: base.Host}
	account.listCost.Store(1)
	account.poller = batch.NewPoller(account.fetch)
	return account, nil
}

// Subscription yields the load balancers that match a target: none, one, or several of one name.
type Subscription = batch.Subscription[Target, []LoadBalancer]

// Subscribe follows a target until life ends.
func (a *Account) Subscribe(life context.Context, target Target, changes await.Signal) *Subscription {
	return a.poller.Subscribe(life, target, changes)
}

// pathPrefix is the part of a gateway's URL that godo would drop, as its paths are absolute.
func pathPrefix(path string) string {
	return strings.TrimSuffix(strings.TrimRight(path, "/"), "/v2")
}

const maxBody = 4 << 20

type transport struct {
	next          http.RoundTripper
	token, prefix string
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+t.token)
	request.URL.Path = t.prefix + request.URL.Path
	response, err := t.next.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxBody)
	}
	return response, err
}
