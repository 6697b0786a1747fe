package expr_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
)

const deployment = `{
	"metadata": {"name": "api", "labels": {"z": "last", "example.com/tier": "web", "a": "first"}},
	"spec": {"paused": false, "ports": [
		{"name": "http", "port": 80, "weight": 0.5, "open": true},
		{"name": "https", "port": 443, "weight": 2, "open": false},
		{"port": "named"}]},
	"status": {"replicas": 3, "load": 0.25, "note": "", "none": null, "ingress": [], "blanks": ["", null],
		"conditions": [{"type": "Ready", "status": "True"}]}
}`

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value))
	return value
}

func find(t require.TestingT, path *expr.Path, data any) []any {
	found, err := path.Find(data)
	require.NoError(t, err)
	return found
}

func TestSelect(t *testing.T) {
	data := decode(t, deployment)
	const nothing = ""
	for text, want := range map[string]string{
		`{.metadata.name}`:                     `"api"`,
		` { $.metadata.name } `:                `"api"`,
		`metadata.name`:                        `"api"`,
		`{metadata.name}`:                      `"api"`,
		`.metadata.labels.example\.com/tier`:   `"web"`,
		`.metadata.labels['example.com/tier']`: `"web"`,
		`.metadata.labels["example.com/tier"]`: `"web"`,
		`.metadata.labels.*`:                   `["first", "web", "last"]`,
		`.metadata.labels['z','a']`:            `["last", "first"]`,
		`.spec.ports[:2]['name','port']`:       `["http", "https", 80, 443]`,
		`.spec.paused`:                         `false`,
		`.spec.ports[0].port`:                  `80`,
		`.spec.ports.[-1].port`:                `"named"`,
		`.spec.ports[0:1].port`:                `[80]`,
		`.spec.ports[:-1].port`:                `[80, 443]`,
		`.spec.ports[::2].port`:                `[80, "named"]`,
		`.status.conditions[*].type`:           `["Ready"]`,
		`..type`:                               `["Ready"]`,
		`.spec.ports[?(@.name=="http")].port`:  `80`,
		`.spec.ports[?(@.name != 'x')].port`:   `[80, 443]`,
		`.spec.ports[?(@.port!=80)].port`:      `443`,
		`.spec.ports[?(@.port>=80.5)].name`:    `"https"`,
		`.spec.ports[?(@.weight<1)].name`:      `"http"`,
		`.spec.ports[?(@.weight==2.0)].name`:   `"https"`,
		`.spec.ports[?(@.open==false)].name`:   `"https"`,
		`.spec.ports[?(@.name)].port`:          `[80, 443]`,
		`.spec.ports[?(@.port!=443)].name`:     `"http"`,
		`.status.missing.deeper`:               nothing,
		`.status.ingress[0].ip`:                nothing,
		`.status.ingress[*]`:                   nothing,
		`.status.ingress`:                      nothing,
		`.status.blanks[*]`:                    nothing,
		`.status.note`:                         nothing,
		`.status.none`:                         nothing,
		`.spec.ports[-4]`:                      nothing,
		`.spec.ports[0:4]`:                     nothing,
		`.metadata.name[0]`:                    nothing,
		`.metadata.name.*`:                     nothing,
		`.metadata[?(@.name=="api")]`:          nothing,
	} {
		t.Run(text, func(t *testing.T) {
			path, err := expr.ParsePath(text)
			require.NoError(t, err)
			got, err := path.Select(data)
			require.NoError(t, err)
			require.Equal(t, want != nothing, got != nil)
			if got != nil {
				assert.Equal(t, decode(t, want), got)
			}
		})
	}
}

func TestFindKeepsEmptyValues(t *testing.T) {
	path, err := expr.ParsePath(".status.blanks[*]")
	require.NoError(t, err)
	assert.Equal(t, []any{"", nil}, find(t, path, decode(t, deployment)))
}

func TestParsePathRefuses(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                         "it is empty",
		`{.a`:                        "does not end with }",
		`'{.a}'`:                     "it is quoted",
		`{.a}{.b}`:                   "one expression",
		`ip: {.a}`:                   "not a valid JSONPath",
		`{range .items[*]}{.a}{end}`: "one expression",
		`.a "text"`:                  "belong in a filter",
		`.a[x]`:                      "invalid array index x",
		`.a[::0]`:                    "above 0",
		`.a[?(@.b="c")]`:             "not with =",
		`.a[?(@.b==Ready)]`:          `the word "Ready"`,
		`.a[?(@.b>)]`:                "one whole comparison",
		`.a[?(@.b==1 && @.c==2)]`:    "not a valid JSONPath",
		strings.Repeat(".a", 9<<10):  "16 KiB",
	} {
		_, err := expr.ParsePath(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAPathThatMultipliesIsStopped(t *testing.T) {
	const depth = 60
	path, err := expr.ParsePath(strings.Repeat("[0,0]", depth))
	require.NoError(t, err)
	found, err := path.Find(decode(t, strings.Repeat("[", depth)+"1"+strings.Repeat("]", depth)))
	assert.Empty(t, found)
	assert.ErrorIs(t, err, expr.ErrTooCostly)
}

func TestSelection(t *testing.T) {
	selection, err := expr.ParseSelection(map[string]string{"n": ".status.replicas", "z": ".status.note", "ip": ".ip"})
	require.NoError(t, err)
	values, missing, err := selection.From(decode(t, deployment))
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"n": int64(3)}, values)
	assert.Equal(t, []string{"ip", "z"}, missing)

	values, _, _ = expr.Selection(nil).From(nil)
	assert.NotNil(t, values)

	_, err = expr.ParseSelection(map[string]string{"ip": "{"})
	assert.ErrorContains(t, err, `entry "ip" is not a valid JSONPath`)
}
