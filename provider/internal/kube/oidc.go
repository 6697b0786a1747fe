package kube

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // The one auth provider that kubectl still has built in.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

const (
	oidcProvider = "oidc"
	issuerURL    = "idp-issuer-url"
	refreshToken = "refresh-token"
)

// oidcLogin is a kubeconfig user with an oidc auth provider. client-go refreshes its tokens.
//
// Many issuers accept a refresh token only once. So new tokens are saved where kubectl will look,
// and those that another program has saved there are taken up before ours are spent.
type oidcLogin struct {
	user string
	// file is empty for a kubeconfig that was given as contents.
	file string
	// lost is set while the newest refresh token is in no file.
	lost atomic.Bool

	mu       sync.Mutex
	stamp    string
	settings map[string]string
	provider rest.AuthProvider
}

// newOIDCLogin returns nil for any other kind of user.
func newOIDCLogin(target target) (*oidcLogin, error) {
	auth := target.config.AuthProvider
	if auth == nil || auth.Name != oidcProvider {
		return nil, nil
	}
	login := &oidcLogin{user: target.user, file: target.userFile}
	return login, login.use(auth)
}

func (l *oidcLogin) use(auth *api.AuthProviderConfig) error {
	// client-go keeps a provider for each address for good, with the tokens that it first saw. The
	// address is used for nothing else.
	provider, err := rest.GetAuthProvider(fmt.Sprintf("%p %v", l, auth.Config), auth, l)
	if err == nil {
		l.settings, l.provider = auth.Config, provider
	}
	return err
}

type roundTripper func(*http.Request) (*http.Response, error)

func (send roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	return send(request)
}

func (l *oidcLogin) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		authorized, err := l.authorize(request)
		if err != nil {
			return nil, err
		}
		return next.RoundTrip(authorized)
	})
}

// authorize returns the request with a valid token, and does not send it.
func (l *oidcLogin) authorize(request *http.Request) (authorized *http.Request, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.takeTurn()()
	keep := roundTripper(func(request *http.Request) (*http.Response, error) {
		authorized = request
		return &http.Response{Body: http.NoBody}, nil
	})
	l.reread()
	// Other programs take no turns, and one may have spent the refresh token a moment ago.
	for again := true; again; again = l.reread() {
		if _, err = l.provider.WrapTransport(keep).RoundTrip(request); err == nil { //nolint:bodyclose // There is none.
			return authorized, nil
		}
	}
	return nil, &loginError{classifyLogin(err, l.user, l.settings[issuerURL])}
}

// takeTurn keeps the providers of a stack, each a process, from refreshing at the same moment.
// Without a folder for the lock, they take their chances as two kubectls do.
func (l *oidcLogin) takeTurn() (done func()) {
	if folder, err := os.UserCacheDir(); err == nil && l.file != "" && os.MkdirAll(folder, 0o700) == nil {
		file, _ := filepath.Abs(l.file)
		lock := filepath.Join(folder, fmt.Sprintf("pulumi-wait-%.8x.lock", sha256.Sum256([]byte(file))))
		if unlock, err := lockedfile.MutexAt(lock).Lock(); err == nil {
			return unlock
		}
	}
	return func() {}
}

// reread reports whether the file has changed and was taken up. It leaves alone the login to
// another issuer, whose tokens are not for this client's server.
func (l *oidcLogin) reread() bool {
	stamp := fileStamp(l.file)
	if stamp == l.stamp {
		return false
	}
	l.stamp = stamp
	config, err := clientcmd.LoadFromFile(l.file)
	if err != nil || config.AuthInfos[l.user] == nil {
		return false
	}
	auth := config.AuthInfos[l.user].AuthProvider
	return auth != nil && auth.Name == oidcProvider && l.sameClient(auth.Config) && l.use(auth) == nil
}

func (l *oidcLogin) sameClient(settings map[string]string) bool {
	return settings[issuerURL] == l.settings[issuerURL] && settings["client-id"] == l.settings["client-id"]
}

// Persist implements rest.AuthProviderConfigPersister. It never fails, since client-go would then
// drop the new tokens although the old one is spent.
func (l *oidcLogin) Persist(settings map[string]string) error {
	l.lost.Store(!l.save(settings) && settings[refreshToken] != l.settings[refreshToken])
	return nil
}

func (l *oidcLogin) save(settings map[string]string) bool {
	if l.file == "" {
		return false
	}
	file := clientcmd.PersisterForUser(&clientcmd.ClientConfigLoadingRules{ExplicitPath: l.file, DoNotResolvePaths: true}, l.user)
	for range lockAttempts {
		if err := file.Persist(settings); !errors.Is(err, fs.ErrExist) {
			return err == nil
		}
		time.Sleep(lockPause)
	}
	return false
}

// warnIn tells the user of a refresh token that could not be saved, however the wait ends.
func (l *oidcLogin) warnIn(found *await.Finding) {
	if !l.lost.Load() {
		return
	}
	cause := "its file is read-only or locked"
	if l.file == "" {
		cause = "it was given as contents; give its path to have tokens saved"
	}
	warning := "the oidc refresh token in the kubeconfig was replaced, so you may have to log in again. The new one cannot be saved: " + cause
	found.Details = append(found.Details, warning)
	if found.Warning != "" {
		warning = found.Warning + "; " + warning
	}
	found.Warning = warning
}
