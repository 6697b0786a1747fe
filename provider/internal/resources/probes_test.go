package resources

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs/inputstest"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
)

func TestProbeInputs(t *testing.T) {
	const valid = ""
	for r, cases := range map[*lifecycle.Resource]map[string]string{
		WaitForTCP: {
			`address: "db:1", expect: " ", attemptTimeout: 2`:     valid,
			`viaService: "db:sql", tls: true`:                     valid,
			`address: "db:1", closed: true, tls: false`:           valid,
			`address: "db:1", closed: true, viaService: "?"`:      valid,
			`address: "?", tls: "?", caCert: "?", clientKey: "?"`: valid,
			`tls: true`:                                            "address or viaService is required",
			`address: db`:                                          "address must be a host and a port",
			`address: "db:1", expect: "("`:                         "expect is not a valid regular expression: missing closing )",
			`address: "db:1", attemptTimeout: 0`:                   "attemptTimeout ",
			`viaService: shop/db`:                                  "viaService must be a Service and the number or name of its port",
			`viaService: "db:1", closed: true`:                     "closed cannot be used with viaService",
			`address: "db:1", closed: true, expect: x`:             "closed cannot be used with expect",
			`address: "db:1", closed: true, tls: true`:             "closed cannot be used with tls",
			`address: "db:1", tls: false, serverName: db`:          "tls is false, which leaves no use for serverName",
			`address: "db:1", serverName: "db:1"`:                  "serverName must be a host name with no port",
			`address: "db:1", caCert: "-----BEGIN CERTIFICATE---"`: "caCert holds a PEM block that is cut short",
			`address: "db:1", clientKey: canary`:                   "clientKey needs clientCert",
			`address: "db:1", clientCert: x.pem`:                   "clientCert needs clientKey",
			`address: "db:1", clientCert: x.pem, clientKey: "?"`:   "clientCert is neither PEM text",
		},
		WaitForHTTP: {
			`url: "http://a", method: post, body: " ", statusCodes: [404, 3XX], headers: {X-Empty: ""}`: valid,
			`url: "?", method: "?", body: x, connectTo: "?", viaService: "a:80"`:                        valid,
			`url: "http://a", method: HEAD, expression: "status == 200", select: "?"`:                   valid,
			`url: "app.example.com/?key=canary"`:                                                        "url must start with http:// or https://",
			`url: "https://ann:canary%@a"`:                                                              "url must be a URL",
			`url: "https://:443/?canary"`:                                                               "url must have a host",
			`url: "http://a", method: DELETE`:                                                           "method must be GET, HEAD or POST",
			`url: "http://a", body: x`:                                                                  `body needs method "POST"`,
			`url: "http://a", method: HEAD, failWhen: json.bad`:                                         "method HEAD gets no body",
			`url: "http://a", headers: {X-Key: "canary\r\nX-Other: 1"}`:                                 "headers has a value with a line break",
			`url: "http://a", headers: {"X-Key: canary": "1"}`:                                          "headers has a name with a blank",
			`url: "http://a", headers: {host: "a/canary"}`:                                              "headers has a Host that is no host name",
			`url: "http://a", statusCodes: [299-200]`:                                                   `statusCodes entry "299-200" must be`,
			`url: "http://a", statusCodes: [6xx]`:                                                       `statusCodes entry "6xx" must be`,
			`url: "http://a", statusCodes: []`:                                                          "statusCodes must not be empty",
			`url: "http://a", bodyMatches: "(?=ok)"`:                                                    "bodyMatches is not a valid regular expression",
			`url: "http://a", expression: object.ready`:                                                 "expression is not valid CEL: undeclared reference to 'object'",
			`url: "http://a", failWhen: "status >"`:                                                     "failWhen is not valid CEL",
			`url: "http://a", select: {v: ".a["}`:                                                       `select entry "v" is not a valid JSONPath`,
			`url: "http://a", connectTo: "http://b"`:                                                    "connectTo must be a host name or IP address",
			`url: "http://a", connectTo: b, viaService: "a:80"`:                                         "connectTo and viaService cannot be used together",
		},
		WaitForDNS: {
			`name: A.test., recordType: aaaa, expect: ["::1"], nameservers: ["::1", "ns:5353"]`: valid,
			`name: a.test, recordType: "?", expect: [b.test]`:                                   valid,
			`name: "https://a.test"`:                         "name must be a domain name",
			`name: 203.0.113.7`:                              "name must be a domain name",
			`name: a.test, recordType: PTR`:                  "recordType must be A, AAAA, CNAME, MX, NS, SRV or TXT",
			`name: a.test, expect: [b.test]`:                 `expect entry "b.test" does not suit recordType A`,
			`name: a.test, expect: ["::1"]`:                  "does not suit recordType A",
			`name: a.test, recordType: SRV, expect: [443 b]`: "does not suit recordType SRV",
			`name: a.test, expect: [""]`:                     "expect entry 1 must not be empty",
			`name: a.test, nameservers: [ns, "udp://ns"]`:    "nameservers entry 2 must be a host name or IP address",
			`name: a.test, viaService: "kube-system/dns:53"`: "viaService is not a known property",
		},
		WaitForGRPC: {
			`viaService: "orders:grpc", service: shop.Orders`: valid,
			`address: "dns:///orders:443"`:                    "address must be a host and a port",
		},
		WaitForDatabase: {
			`url: "?", key: ready`:                                                               valid,
			`url: "?", query: DROP TABLE t`:                                                      "query must be one read-only statement",
			`url: "mysql://canary", query: "UPDATE t SET x = 1"`:                                 "query must be one read-only statement",
			`url: "mongodb://canary", key: ready`:                                                "key is for Redis; for MongoDB, leave it out",
			`url: "mongodb://u:<password>@db/?tlsCAFile=absent.pem", password: "?", caCert: "?"`: valid,
			`url: "postgres://db?sslcrl=canary", password: "?"`:                                  "url has an option that is not supported: sslcrl",
			`url: "mysql://db?tls=false", serverName: db`:                                        "leaves no use for the TLS inputs",
			`url: "oracle://canary", caCert: "?"`:                                                "url must start with postgres://",
			`url: "postgres://canary", key: ready`:                                               "key is for Redis; for PostgreSQL, use query",
			`url: "redis://canary", query: PING`:                                                 "query is for PostgreSQL and MySQL; for Redis, use key",
		},
	} {
		for given, want := range cases {
			problems, name := problemsWith(t, r, inputstest.Parse(t, given)), fmt.Sprintf("%s{%s}", r.Name, given)
			assert.Equal(t, want == valid, problems == "", "%s: %s", name, problems)
			assert.Contains(t, problems, want, name)
			assert.NotContains(t, problems, "canary", name)
		}
	}
}
