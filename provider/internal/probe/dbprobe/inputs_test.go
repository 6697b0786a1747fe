package dbprobe_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/dbprobe"
)

func TestURLs(t *testing.T) {
	for text, want := range map[string]string{
		"postgresql://a:1,b:2/app":                "PostgreSQL",
		"postgresql+psycopg://u:p@[::1]/app":      "PostgreSQL",
		"MariaDB://u:p@ss@db/app":                 "MySQL",
		"valkeys://cache?db=2":                    "Redis",
		"host=canary password=canary":             "must start with postgres://",
		"jdbc:postgresql://canary/app":            "must start with postgres://",
		"canary:canary@tcp(db:3306)/app":          "must start with postgres://",
		"postgres://canary:canary#1@db/app":       "percent-encoded",
		"postgres://canary:12/canary@db/app":      "percent-encoded",
		"postgres://canary:12?canary@db/app":      "percent-encoded",
		"postgres://canary:can@ary/canary@db/app": "percent-encoded",
		"postgres:///canary":                      "must have a host",
		"mysql://canary:99999":                    "no port outside 1 to 65535",
		"mysql://canary,canary2":                  "must have a single host",
		"postgres://db?sslmode=canary":            "has an option that PostgreSQL does not take",
		"mysql://db?useSSL=canary":                "has a TLS option that is not understood",
		"mysql://db?ssl-ca=canary":                "has a CA option that is neither PEM text",
		"redis://db/canary":                       "must have a database number",
		"rediss://db?tls=false":                   "turns it off",
	} {
		server, err := dbprobe.ParseURL(text)
		if err == nil {
			assert.Equal(t, want, server.Product, text)
			continue
		}
		assert.ErrorContains(t, err, want, text)
		assert.NotContains(t, err.Error(), "canary")
	}
}

func TestAnyEncodedPasswordIsAccepted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		address := url.URL{
			Scheme: rapid.SampledFrom([]string{"postgres", "mysql", "redis"}).Draw(t, "scheme"),
			User:   url.UserPassword("ann", rapid.StringMatching(`[^\x00]*`).Draw(t, "password")),
			Host:   "db",
		}
		_, err := dbprobe.ParseURL(address.String())
		require.NoError(t, err)
	})
}

func TestCheckQuery(t *testing.T) {
	for _, query := range []string{
		"select 1", "(SELECT 1) UNION (SELECT 2)", "-- is it done?\r\nTABLE done", "/* note */ WITH x AS (SELECT 1) TABLE x",
		"SHOW TABLES", "VALUES (1)", "SELECT ';' = 'COMMIT';",
	} {
		assert.NoError(t, dbprobe.CheckQuery(query), query)
	}
	for _, query := range []string{
		"DELETE FROM t", "COMMIT; SELECT 1", "COPY t TO '/tmp/t'", "SET GLOBAL read_only = 1", "CALL f()", "selection",
		"SELECT 1 INTO OUTFILE '/tmp/t'", "/*! SET GLOBAL x = */ (SELECT 1)", "/*M! SET GLOBAL x = */ (SELECT 1)",
		"/* /* */ SELECT */ COPY t TO '/tmp/t'", "-- x\rCOPY (\nSELECT 1) TO '/tmp/t'", "SELECT " + strings.Repeat("1", 16<<10),
	} {
		assert.Error(t, dbprobe.CheckQuery(query), query)
	}
}

func FuzzParseURL(f *testing.F) {
	for _, seed := range []string{"postgres://u:@a:1,b/c?sslmode=disable", "mysql://u:@h/d?tls=true", "rediss://:@h/1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := dbprobe.ParseURL(strings.Replace(text, "@", "canary@", 1)); err != nil {
			require.NotContains(t, err.Error(), "canary")
		}
	})
}
