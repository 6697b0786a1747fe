package dbprobe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

const (
	// maxMessage also stops the first bytes of another protocol from being taken for a length.
	maxMessage = 4 << 20
	booleanOID = 16
)

type postgres struct{ config *pgconn.Config }

func newPostgres(address *url.URL) (driver, error) {
	config, err := pgconn.ParseConfig(address.String())
	if err != nil {
		return nil, errors.New("has an option that PostgreSQL does not take, or names a certificate file that cannot be read; " +
			`write options such as "?sslmode=verify-full&sslrootcert=ca.pem"`)
	}
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], applicationName)
	config.MaxProtocolMessageBodyLen = maxMessage
	// The attempt resolves the name, or has a route that needs none.
	config.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{host}, nil }
	return postgres{config}, nil
}

func (p postgres) try(ctx context.Context, attempt *probe.Attempt, query string) (string, await.Finding) {
	config := p.config.Copy()
	config.DialFunc = attempt.Dial
	conn, err := pgconn.ConnectConfig(ctx, config)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return "", await.Pending.Says("%s", postgresRefusal(refusal))
	} else if err != nil {
		return "", attempt.Failure(lastCause(err))
	}
	defer conn.Close(ctx)

	version := conn.ParameterStatus("server_version")
	version, _, _ = strings.Cut(version, " ") // Distributions add their own name.
	if query == "" {
		// A pooler such as PgBouncer takes logins while the server behind it is down.
		if err := conn.Ping(ctx); err != nil {
			return "", postgresFailure(err, attempt)
		}
		return version, await.Ready.Says(loggedIn)
	}
	rows, err := queryPostgres(ctx, conn, query)
	if err != nil {
		return "", postgresFailure(err, attempt)
	}
	return version, rows.finding()
}

func queryPostgres(ctx context.Context, conn *pgconn.PgConn, query string) (rows tally, err error) {
	begin := fmt.Sprintf("BEGIN READ ONLY; SET LOCAL statement_timeout = %d", millisecondsLeft(ctx))
	if err := conn.Exec(ctx, begin).Close(); err != nil {
		return rows, err
	}
	// ExecParams uses the extended protocol, in which the server refuses a second statement.
	result := conn.ExecParams(ctx, query, nil, nil, nil, nil)
	for result.NextRow() {
		var value []byte
		if values := result.Values(); len(values) > 0 {
			value = values[0]
			if result.FieldDescriptions()[0].DataTypeOID == booleanOID && string(value) == "f" {
				value = nil
			}
		}
		rows.add(value)
	}
	_, err = result.Close()
	// Hanging up would roll back too, but the server would log it and a pooler drop its connection.
	return rows, cmp.Or(err, conn.Exec(ctx, "ROLLBACK").Close())
}

// postgresRefusal goes by the codes in appendix A of PostgreSQL's manual.
func postgresRefusal(err *pgconn.PgError) string {
	switch err.Code {
	case "28P01":
		return loginRefused
	case "28000":
		return "the login was refused: unknown role, or no pg_hba.conf entry"
	case "3D000":
		return noDatabase
	case "42501":
		return noAccess
	case "53300":
		return noRoom
	case "57P03": // starting up, shutting down or recovering; the message says which
		return err.Message
	default:
		return fmt.Sprintf("the login failed: %s (SQLSTATE %s)", probe.WithoutQuotes(err.Message), err.Code)
	}
}

func postgresFailure(err error, attempt *probe.Attempt) await.Finding {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok:
		return attempt.Failure(err)
	case failure.Code == "25006":
		return triedToWrite()
	// A syntax error with a context is in a function or a cast, which may yet change.
	case failure.Code == "42601" && failure.Where == "" && failure.InternalQuery == "":
		return invalidQuery(failure.Message)
	case strings.HasPrefix(failure.Code, "22"), strings.HasPrefix(failure.Code, "P0"): // These quote the data.
		return await.Pending.Says("the query failed on the data (SQLSTATE %s)", failure.Code)
	default:
		return await.Pending.Says("the query failed: %s", failure.Message)
	}
}

// lastCause picks from the errors of all the tries that one login may be, such as with TLS and without.
func lastCause(err error) error {
	var several interface{ Unwrap() []error }
	if errors.As(err, &several) {
		causes := several.Unwrap()
		return causes[len(causes)-1]
	}
	return err
}
