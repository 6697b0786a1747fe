package authsim

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
)

// The one valid set of AWS keys.
const (
	AccessKey    = "ASIASIMULATEDSIGNER0"
	SecretKey    = "simulated/signer/secret/0123456789abcdef"
	SessionToken = "simulated-signer-session-token"
)

// api answers as the cloud whose credentials it is given. Every reply repeats them.
func (s *Sim) api(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.log = append(s.log, Request{time.Now(), r.Host, r.URL.Path, r.Header})
	allowed := s.allowed
	s.mu.Unlock()

	echo := r.Header.Get("Authorization") + " " + r.Header.Get("X-Amz-Security-Token")
	scope, isToken := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "+TokenMark)
	isAWS := strings.HasPrefix(echo, "AWS4")
	switch {
	case r.URL.Path == "/moved":
		http.Redirect(w, r, "/elsewhere/"+scope, http.StatusTemporaryRedirect)
	case isAWS && !signedWell(r):
		w.Header().Set("X-Amzn-ErrorType", "InvalidSignatureException")
		send(w, http.StatusForbidden, object{"message": echo})
	case !isAWS && !isToken:
		send(w, http.StatusUnauthorized, googleError(401, "UNAUTHENTICATED", "ACCESS_TOKEN_EXPIRED", echo))
	case strings.Contains(r.Host, ".vault.") && !strings.HasPrefix(scope, "https://vault.azure.net/.default"):
		send(w, http.StatusUnauthorized, object{"error": object{"code": "Unauthorized", "message": echo}})
	case allowed:
		send(w, http.StatusOK, object{"state": "ready", "echo": echo})
	case isAWS:
		send(w, http.StatusBadRequest, object{"__type": "com.amazon.coral.service#AccessDeniedException", "Message": echo})
	case strings.HasPrefix(scope, "cloud-platform"):
		send(w, http.StatusForbidden, googleError(403, "PERMISSION_DENIED", "SERVICE_DISABLED", echo))
	default:
		send(w, http.StatusForbidden, object{"error": object{"code": "Forbidden", "message": echo, "innererror": object{"code": "ForbiddenByRbac"}}})
	}
}

func googleError(code int, status, reason, message string) object {
	detail := object{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason, "domain": "googleapis.com"}
	return object{"error": object{"code": code, "message": message, "status": status, "details": []any{detail}}}
}

var signature = regexp.MustCompile(`Credential=[^/]+/\d+/([^/]+)/([^/]+)/aws4_request, SignedHeaders=([^,]+),`)

// signedWell signs the request again as it has arrived, and compares.
func signedWell(r *http.Request) bool {
	parts := signature.FindStringSubmatch(r.Header.Get("Authorization"))
	if parts == nil {
		return false
	}
	again := r.Clone(r.Context())
	again.Header = http.Header{}
	for name := range strings.SplitSeq(parts[3], ";") {
		if value := r.Header.Get(name); value != "" {
			again.Header.Set(name, value)
		}
	}
	body, _ := io.ReadAll(r.Body)
	signedAt, _ := time.Parse("20060102T150405Z", r.Header.Get("X-Amz-Date"))
	keys := aws.Credentials{AccessKeyID: AccessKey, SecretAccessKey: SecretKey, SessionToken: SessionToken}
	err := v4.NewSigner().SignHTTP(r.Context(), keys, again, fmt.Sprintf("%x", sha256.Sum256(body)), parts[2], parts[1], signedAt,
		func(o *v4.SignerOptions) { o.DisableURIPathEscaping = parts[2] == "s3" })
	return err == nil && again.Header.Get("Authorization") == r.Header.Get("Authorization")
}
