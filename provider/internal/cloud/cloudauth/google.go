package cloudauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/compute/metadata"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/userfile"
)

const (
	googleCloud = "Google Cloud"
	googleScope = "https://www.googleapis.com/auth/cloud-platform"
)

// googleKeyVariables hold a credentials file or its path, in the order of Pulumi's Google Cloud provider.
var googleKeyVariables = []string{"GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON", "GOOGLE_APPLICATION_CREDENTIALS"}

// googleKey is what we read of a credentials file ourselves.
type googleKey struct {
	Type         google.CredentialsType
	QuotaProject string `json:"quota_project_id"`
}

func (l *Logins) googleTokens() *tokenCache { return l.cache(googleScope, googleCloud, logInToGoogle) }

func logInToGoogle(ctx context.Context, via *exchange) (token, *await.Finding) {
	found, failure := ownGoogleToken(context.WithValue(ctx, oauth2.HTTPClient, via.client()), via)
	// Without this, the wait would prove the rights of another identity than the provider acts as.
	if account := variable("GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"); account != "" && failure == nil {
		var err error
		if found, err = impersonate(ctx, via.client(), found, account); err != nil {
			failure = via.failure("GOOGLE_IMPERSONATE_SERVICE_ACCOUNT")
		}
	}
	if override, _ := strconv.ParseBool(variable("USER_PROJECT_OVERRIDE")); override {
		found.quotaProject = cmp.Or(variable("GOOGLE_BILLING_PROJECT"), found.quotaProject)
	}
	found.quotaProject = cmp.Or(variable("GOOGLE_CLOUD_QUOTA_PROJECT"), found.quotaProject)
	return found, failure
}

func ownGoogleToken(ctx context.Context, via *exchange) (token, *await.Finding) {
	if given := variable("GOOGLE_OAUTH_ACCESS_TOKEN"); given != "" {
		return token{value: given}, nil
	}
	credentials, source, failure := findGoogleCredentials(ctx)
	if failure != nil {
		return token{}, failure
	}
	fetched, err := credentials.TokenSource.Token()
	switch refused, answered := errors.AsType[*metadata.Error](err); {
	case err == nil && fetched.AccessToken != "":
		var key googleKey
		_ = json.Unmarshal(credentials.JSON, &key) // A machine's own identity has no file.
		return token{fetched.AccessToken, fetched.Expiry, key.QuotaProject}, nil
	case credentials.JSON != nil:
		return token{}, via.failure(source)
	case answered && (refused.Code >= http.StatusInternalServerError || refused.Code == http.StatusTooManyRequests):
		return token{}, new(await.Unreachable.Says("Google Cloud's metadata server answered %d", refused.Code))
	default:
		return token{}, noGoogleCredentials()
	}
}

func findGoogleCredentials(ctx context.Context) (credentials *google.Credentials, source string, failure *await.Finding) {
	for _, name := range googleKeyVariables {
		if given := variable(name); given != "" {
			if credentials, err := readGoogleKey(ctx, given); err == nil {
				return credentials, name, nil
			}
			failure = unusable(googleCloud, name)
			failure.Details = []string{"it must be the JSON of a service account key or another credentials file, or the path of one"}
			return nil, name, failure
		}
	}
	credentials, err := google.FindDefaultCredentials(ctx, googleScope)
	if err != nil {
		failure = noGoogleCredentials()
	}
	return credentials, "gcloud auth application-default login", failure
}

func readGoogleKey(ctx context.Context, textOrPath string) (*google.Credentials, error) {
	text := userfile.Text([]byte(textOrPath))
	if !strings.HasPrefix(text, "{") {
		content, err := os.ReadFile(userfile.ExpandHome(text))
		if err != nil {
			return nil, err
		}
		text = userfile.Text(content)
	}
	var key googleKey
	if json.Unmarshal([]byte(text), &key) != nil || key.Type == "" {
		return nil, errors.New("not a credentials file")
	}
	return google.CredentialsFromJSONWithType(ctx, []byte(text), key.Type, googleScope)
}

func noGoogleCredentials() *await.Finding {
	return new(await.Blocked.Says("no Google Cloud credentials: set GOOGLE_CREDENTIALS, GOOGLE_APPLICATION_CREDENTIALS or " +
		"GOOGLE_OAUTH_ACCESS_TOKEN, or run gcloud auth application-default login"))
}

// impersonate is written out because the library offers it only from a credentials file.
func impersonate(ctx context.Context, client *http.Client, own token, account string) (token, error) {
	address := "https://iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/" + url.PathEscape(account) + ":generateAccessToken"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(`{"scope": ["`+googleScope+`"]}`))
	if err != nil {
		return token{}, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + own.value}, "Content-Type": {"application/json"}}
	response, err := client.Do(request)
	if err != nil {
		return token{}, err
	}
	defer response.Body.Close()
	var granted struct {
		AccessToken string
		ExpireTime  time.Time
	}
	if json.NewDecoder(response.Body).Decode(&granted) != nil || granted.AccessToken == "" {
		return token{}, errors.New("no token was granted")
	}
	return token{value: granted.AccessToken, expiry: granted.ExpireTime}, nil
}
