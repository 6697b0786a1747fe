package resources

import (
	"cmp"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/probe/dbprobe"
)

// WaitForDatabase is wait:index:WaitForDatabase.
var WaitForDatabase = lifecycle.Definition[databaseArgs, databaseResults]{
	Name: "WaitForDatabase",
	Description: "Waits until PostgreSQL, MySQL or Redis accepts a real login and, if asked, passes a query or has a key. " +
		"A server that is starting up, and a user, database or table that does not exist yet, all keep it waiting.",
	Example: lifecycle.Example{
		{Name: "url", Value: "postgres://app:password@db.example.com:5432/shop"},
		{Name: "query", Value: "SELECT count(*) FROM migrations"},
	},
	Plan: planDatabase,
}.Resource()

type databaseArgs struct {
	URL   string `pulumi:"url" provider:"secret"`
	Query string `pulumi:"query,optional"`
	Key   string `pulumi:"key,optional"`
	RouteArgs
	AttemptArgs
}

func (d *databaseArgs) Annotate(a infer.Annotator) {
	a.Describe(&d.URL, "A `postgres://`, `mysql://`, `redis://` or `rediss://` URL, with special characters in the password percent-encoded. "+
		"TLS options go in its query, such as `?sslmode=verify-full`. With `viaService`, its host only names the server to TLS.")
	a.Describe(&d.Query, "One SQL query, run in a read-only transaction. It must give a row whose first column is not false, zero or null.")
	a.Describe(&d.Key, "For Redis, a key that must exist.")
}

type databaseResults struct {
	ServerVersion string `pulumi:"serverVersion"`
}

func (d *databaseResults) Annotate(a infer.Annotator) {
	a.Describe(&d.ServerVersion, "The version that the server reports, such as `17.2`. Empty for a Redis user who may not run `INFO`.")
}

func planDatabase(args databaseArgs, check *inputs.Checker) lifecycle.Plan[databaseResults] {
	server, err := dbprobe.ParseURL(args.URL)
	switch known := check.Accept("url", err); {
	case known && args.Key != "" && server.SpeaksSQL():
		check.Refuse("key", "is for Redis; for %s, use query", server.Product)
	case known && args.Query != "" && !server.SpeaksSQL():
		check.Refuse("query", "is for PostgreSQL and MySQL; for Redis, use key")
	case args.Query != "":
		check.Accept("query", dbprobe.CheckQuery(args.Query))
	}
	return planProbe(args.AttemptArgs, args.RouteArgs, check, func(via route) await.Source[databaseResults] {
		wanted := dbprobe.Probe{Server: server, Check: cmp.Or(args.Query, args.Key), Tunnel: via.tunnel()}
		return await.Map(wanted.Source(via.Options), func(version string) databaseResults { return databaseResults{version} })
	})
}
