package kafkaprobe

import (
	"context"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// The SASL mechanisms.
const (
	Plain       = "PLAIN"
	ScramSHA256 = "SCRAM-SHA-256"
	ScramSHA512 = "SCRAM-SHA-512"
)

// Login is a SASL login. The zero value is none.
type Login struct{ Mechanism, User, Password string }

func (l Login) mechanism() sasl.Mechanism {
	switch l.Mechanism {
	case ScramSHA256:
		return scram.Auth{User: l.User, Pass: l.Password}.AsSha256Mechanism()
	case ScramSHA512:
		return scram.Auth{User: l.User, Pass: l.Password}.AsSha512Mechanism()
	default:
		return plain.Auth{User: l.User, Pass: l.Password}.AsMechanism()
	}
}

func (c *connection) logIn(ctx context.Context, login Login) error {
	mechanism := login.mechanism()
	if err := c.propose(mechanism.Name()); err != nil {
		return err
	}
	session, message, err := mechanism.Authenticate(ctx, "")
	for done := false; !done && err == nil; {
		var challenge []byte
		if challenge, err = c.authenticate(message); err != nil {
			return err
		}
		done, message, err = session.Challenge(challenge)
	}
	if err != nil { // Its text quotes what the broker sent.
		return refusedForGood("the broker's side of the %s exchange is not valid", mechanism.Name())
	}
	return nil
}

func (c *connection) propose(mechanism string) error {
	if _, offered := c.versions[kmsg.SASLAuthenticate.Int16()]; !offered {
		return refusedForGood("the broker takes no login, or is older than Kafka 1.0")
	}
	response, err := send[*kmsg.SASLHandshakeResponse](c, &kmsg.SASLHandshakeRequest{Mechanism: mechanism})
	switch code := response.ErrorCode; {
	case err != nil, code == 0:
		return err
	case code == kerr.UnsupportedSaslMechanism.Code && len(response.SupportedMechanisms) > 0:
		return refusedForGood("the broker does not take the saslMechanism %s, only %s", mechanism, strings.Join(response.SupportedMechanisms, ", "))
	case code == kerr.IllegalSaslState.Code:
		return refusedForGood("the port takes no login, but one was given")
	default:
		return refusedForGood("the broker answers the saslMechanism %s with %s", mechanism, errorName(code))
	}
}

// authenticate leaves out the broker's message, which may repeat the user.
func (c *connection) authenticate(message []byte) ([]byte, error) {
	response, err := send[*kmsg.SASLAuthenticateResponse](c, &kmsg.SASLAuthenticateRequest{SASLAuthBytes: message})
	switch code := response.ErrorCode; {
	case err != nil, code == 0:
		return response.SASLAuthBytes, err
	case code == kerr.SaslAuthenticationFailed.Code:
		return nil, refusedForGood("the login was refused: unknown user or wrong password")
	default:
		return nil, refused("the broker answers the login with %s", errorName(code))
	}
}
