package cloudauth

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

func (s *Signer) signForAWS(ctx context.Context, request *http.Request, body string) *await.Finding {
	endpoint, named := parseAWSHost(s.host)
	if !named {
		// A host outside AWS's domains is most often the custom domain of an API Gateway.
		endpoint = awsEndpoint{service: "execute-api"}
	}
	session, err := s.logins.AWS.Session(ctx, endpoint.region)
	if err != nil {
		return new(await.Blocked.Says("%s", err))
	}
	keys, failure := session.Credentials(ctx)
	if failure != nil {
		found := failure.Finding
		found.RetryAfter = failure.Rest
		return &found
	}
	s.secrets = []string{keys.AccessKeyID, keys.SecretAccessKey, keys.SessionToken}

	payloadHash := fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
	request.Header.Set("X-Amz-Content-Sha256", payloadHash)
	// S3 alone signs a path that is escaped once, and as the SDK would, which spares no "=" or ":".
	isS3 := endpoint.service == "s3"
	if isS3 {
		request.URL.RawPath = httpbinding.EscapePath(request.URL.Path, false)
	}
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = isS3 })
	if signer.SignHTTP(ctx, keys, request, payloadHash, endpoint.service, session.Region(), time.Now()) != nil {
		return new(await.Blocked.Says("the request cannot be signed for AWS"))
	}
	return nil
}
