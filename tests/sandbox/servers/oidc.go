package servers

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// Issuer is the token endpoint of an OpenID provider that accepts each refresh token once. Its id
// tokens are not signed.
type Issuer struct {
	*httptest.Server

	mu       sync.Mutex
	requests int
	rotated  int
	idToken  string
	status   int
	body     string
}

// NewIssuer starts an issuer that stops with the test.
func NewIssuer(t testing.TB) *Issuer {
	i := &Issuer{}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /.well-known/openid-configuration", func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"token_endpoint": "http://" + r.Host + "/token"})
	})
	routes.HandleFunc("POST /token", i.refresh)
	i.Server = httptest.NewServer(routes)
	t.Cleanup(i.Close)
	return i
}

func idToken(expiry time.Time) string {
	return "e30." + base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"exp": %d}`, expiry.Unix())) + ".unsigned"
}

func (i *Issuer) refresh(w http.ResponseWriter, r *http.Request) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.requests++
	w.Header().Set("Content-Type", "application/json")
	switch {
	case i.status != 0:
		w.WriteHeader(i.status)
		_, _ = io.WriteString(w, i.body)
	case r.FormValue("refresh_token") != i.refreshToken():
		w.WriteHeader(http.StatusBadRequest)
		_ = json.NewEncoder(w).Encode(map[string]string{"error": "invalid_grant", "error_description": r.FormValue("refresh_token") + " is spent"})
	default:
		i.rotated++
		i.idToken = idToken(time.Now().Add(time.Hour))
		_ = json.NewEncoder(w).Encode(map[string]string{"access_token": "unused", "id_token": i.idToken, "refresh_token": i.refreshToken()})
	}
}

func (i *Issuer) refreshToken() string { return fmt.Sprint("planted-refresh-", i.rotated) }

// RefreshToken is the one that will be accepted next.
func (i *Issuer) RefreshToken() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.refreshToken()
}

// Requests counts those to the token endpoint, refused or not.
func (i *Issuer) Requests() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.requests
}

// Answer fixes the reply to every later refresh.
func (i *Issuer) Answer(status int, body string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.status, i.body = status, body
}

// Accepts reports whether a request carries the newest id token.
func (i *Issuer) Accepts(r *http.Request) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.idToken != "" && r.Header.Get("Authorization") == "Bearer "+i.idToken
}

// Kubeconfig has, in place of the access's token, an expired login at this issuer.
func (i *Issuer) Kubeconfig(access sandbox.Access) string {
	login := fmt.Sprintf("auth-provider: {name: oidc, config: {idp-issuer-url: %q, client-id: kubectl, id-token: %s, refresh-token: %s}}",
		i.URL, idToken(time.Now().Add(-time.Hour)), i.RefreshToken())
	return strings.Replace(access.Kubeconfig(), "token: "+access.Token, login, 1)
}
