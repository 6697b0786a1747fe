package dbprobe

import (
	"cmp"
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/go-sql-driver/mysql"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe"
)

type mySQL struct{ config *mysql.Config }

// newMySQL passes on no option but those it reads itself. The driver's own include several
// statements in a query, and access to local files.
func newMySQL(address *url.URL) (driver, error) {
	host, err := probe.ParseHost(address.Host)
	if err != nil {
		return nil, errOneHost
	}
	config := mysql.NewConfig()
	config.Net, config.Addr = "tcp", host.OrPort("3306").String()
	config.User = address.User.Username()
	config.Passwd, _ = address.User.Password()
	config.DBName = strings.TrimPrefix(address.Path, "/")
	config.ConnectionAttributes = "program_name:" + applicationName
	config.Logger = &mysql.NopLogger{}

	security, err := parseSecurity(address.Query(), preferred)
	if err != nil {
		return nil, err
	}
	config.TLS, config.AllowFallbackToPlaintext = security.config(host.Host), security.mode == preferred
	// Cloud IAM logins send their token in the clear, which is safe only inside TLS.
	config.AllowCleartextPasswords = address.Query().Get("allowCleartextPasswords") == "true" && security.mode > preferred
	return mySQL{config}, nil
}

func (m mySQL) try(ctx context.Context, attempt *probe.Attempt, query string) (string, await.Finding) {
	config := m.config.Clone()
	config.DialFunc = attempt.Dial
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return "", attempt.Failure(err)
	}
	pool := sql.OpenDB(connector)
	defer pool.Close()

	conn, err := pool.Conn(ctx)
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return "", await.Pending.Says("%s", mySQLRefusal(refusal))
	} else if err != nil {
		return "", mySQLFailure(err, attempt)
	}
	defer conn.Close()

	var version string
	if err := conn.QueryRowContext(ctx, "SELECT VERSION()").Scan(&version); err != nil {
		return "", mySQLFailure(err, attempt)
	}
	if query == "" {
		return version, await.Ready.Says(loggedIn)
	}
	rows, err := queryMySQL(ctx, conn, query)
	if err != nil {
		return "", mySQLFailure(err, attempt)
	}
	return version, rows.finding()
}

func queryMySQL(ctx context.Context, conn *sql.Conn, query string) (rows tally, err error) {
	// MariaDB has another name and unit for the limit, and a server that knows neither does without.
	if _, err := conn.ExecContext(ctx, fmt.Sprintf("SET SESSION max_execution_time = %d", millisecondsLeft(ctx))); err != nil {
		_, _ = conn.ExecContext(ctx, fmt.Sprintf("SET SESSION max_statement_time = %d / 1000", millisecondsLeft(ctx)))
	}
	// The session is read-only as well, because some statements end the transaction before they run.
	for _, statement := range []string{"SET SESSION TRANSACTION READ ONLY", "START TRANSACTION READ ONLY"} {
		if _, err := conn.ExecContext(ctx, statement); err != nil {
			return rows, err
		}
	}
	result, err := conn.QueryContext(ctx, query)
	if err != nil {
		return rows, err
	}
	defer result.Close()
	names, err := result.Columns()
	columns := make([]any, len(names))
	for i := range columns {
		columns[i] = new([]byte)
	}
	for err == nil && result.Next() {
		if err = result.Scan(columns...); err == nil {
			rows.add(*columns[0].(*[]byte))
		}
	}
	return rows, cmp.Or(err, result.Err())
}

// mySQLRefusal goes by the numbers in MySQL's error reference.
func mySQLRefusal(err *mysql.MySQLError) string {
	switch err.Number {
	case 1045, 1698:
		return loginRefused
	case 1049:
		return noDatabase
	case 1044:
		return noAccess
	case 1040, 1203:
		return noRoom
	case 1130:
		return "the login was refused: no account allows this client's address"
	default:
		message, _, _ := strings.Cut(err.Message, "'")
		return fmt.Sprintf("the login failed: %s (error %d)", strings.TrimSpace(message), err.Number)
	}
}

func mySQLFailure(err error, attempt *probe.Attempt) await.Finding {
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	switch {
	case errors.Is(err, mysql.ErrInvalidConn), errors.Is(err, sqldriver.ErrBadConn):
		return attempt.Failure(io.EOF)
	case !ok:
		return attempt.Failure(err)
	case failure.Number == 1792:
		return triedToWrite()
	case failure.Number == 1064:
		_, near, _ := strings.Cut(failure.Message, " to use ")
		return invalidQuery("syntax error " + near)
	case strings.HasPrefix(string(failure.SQLState[:]), "42"): // a missing table, column or privilege
		return await.Pending.Says("the query failed: %s", failure.Message)
	default: // Any of the others may quote the data.
		return await.Pending.Says("the query failed with MySQL error %d", failure.Number)
	}
}
