package authsim

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2/jws" //nolint:staticcheck // It is what Google's library signs with.
)

// What the logins accept and grant.
const (
	// Secret is the one valid client secret, refresh token and federated token.
	Secret = "simulated-login-secret"
	// TokenMark begins every token. The scope and the caller follow it.
	TokenMark = "simulated-token-for/"
	Tenant    = "11111111-2222-3333-4444-555555555555"
	// Deployer is the one service account that may be impersonated.
	Deployer = "deployer@example.iam.gserviceaccount.com"
)

type object = map[string]any

var signingKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// ServiceAccountKey returns a Google key file that logs in here.
func (s *Sim) ServiceAccountKey() string {
	key := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(signingKey())})
	text, _ := json.MarshalIndent(object{"type": "service_account", "client_email": "robot", "private_key": string(key), "token_uri": s.URL + "/token"}, "", "  ")
	return string(text)
}

// UserLogin returns the file that gcloud writes for a user, with the quota project "billing".
func (s *Sim) UserLogin(refreshToken string) string {
	text, _ := json.Marshal(object{
		"type": "authorized_user", "client_id": "gcloud", "refresh_token": refreshToken, "quota_project_id": "billing", "token_uri": s.URL + "/token",
	})
	return string(text)
}

func (s *Sim) routeLogins(routes *http.ServeMux) {
	routes.HandleFunc("POST /token", s.login(googleToken))
	routes.HandleFunc("POST /v1/projects/-/serviceAccounts/{call}", s.login(impersonatedToken))
	routes.HandleFunc("POST /"+Tenant+"/oauth2/v2.0/token", s.login(azureToken))
	routes.HandleFunc("GET /"+Tenant+"/v2.0/.well-known/openid-configuration", func(w http.ResponseWriter, r *http.Request) {
		base := "https://" + r.Host + "/" + Tenant
		send(w, http.StatusOK, object{"issuer": base + "/v2.0", "authorization_endpoint": base + "/oauth2/v2.0/authorize", "token_endpoint": base + "/oauth2/v2.0/token"})
	})
}

func (s *Sim) login(grant func(*http.Request) (int, object)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.logins++
		outage := s.outage
		s.mu.Unlock()
		status, body := grant(r)
		if outage != 0 {
			status, body = outage, object{}
		}
		if status != http.StatusOK {
			body["error_description"] = r.Form.Encode() // As a careless server might.
		}
		send(w, status, body)
	}
}

func granted(scope, caller string) (int, object) {
	return http.StatusOK, object{"access_token": TokenMark + scope + "/" + caller, "token_type": "Bearer", "expires_in": 3600}
}

func googleToken(r *http.Request) (int, object) {
	if r.FormValue("refresh_token") == Secret {
		return granted("cloud-platform", "user")
	}
	assertion := r.FormValue("assertion")
	if claims, err := jws.Decode(assertion); err == nil && jws.Verify(assertion, &signingKey().PublicKey) == nil {
		return granted(strings.TrimPrefix(claims.Scope, "https://www.googleapis.com/auth/"), claims.Iss)
	}
	return http.StatusBadRequest, object{"error": "invalid_grant"}
}

func impersonatedToken(r *http.Request) (int, object) {
	if r.PathValue("call") != Deployer+":generateAccessToken" || !strings.HasPrefix(r.Header.Get("Authorization"), "Bearer "+TokenMark) {
		return http.StatusForbidden, object{"error": object{"code": 403, "status": "PERMISSION_DENIED"}}
	}
	return http.StatusOK, object{"accessToken": TokenMark + "cloud-platform/deployer", "expireTime": time.Now().Add(time.Hour)}
}

// azureToken does not verify the assertion that a certificate signs.
func azureToken(r *http.Request) (int, object) {
	assertion := r.FormValue("client_assertion")
	if r.FormValue("client_secret") != Secret && assertion != Secret && strings.Count(assertion, ".") != 2 {
		return http.StatusUnauthorized, object{"error": "invalid_client", "error_codes": []int{7000215}}
	}
	scope, _, _ := strings.Cut(r.FormValue("scope"), " ")
	return granted(scope, r.FormValue("client_id"))
}

// ClientCertificate returns the PEM of a certificate and its key, for a service principal.
func ClientCertificate() string {
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, signingKey().Public(), signingKey())
	if err != nil {
		panic(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})) +
		string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(signingKey())}))
}

func send(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
