package provider

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	p "github.com/pulumi/pulumi-go-provider"
	presource "github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"
)

func inputsOf(t *testing.T, text string) property.Map {
	var inputs map[string]any
	require.NoError(t, yaml.Unmarshal([]byte("{"+text+"}"), &inputs))
	return presource.FromResourcePropertyMap(presource.NewPropertyMapFromMap(inputs))
}

func problemsWith(r *resource, inputs property.Map) string {
	if _, _, check := r.check(inputs); check.err() != nil {
		return check.err().Error()
	}
	return ""
}

func TestCheckRefuses(t *testing.T) {
	for inputs, problem := range map[string]string{
		``:                                         "kind is required",
		`kind: Pod, name: ""`:                      "name must not be empty; give it a value or leave it out",
		`kind: Pod, names: [a, " "]`:               "names entry 2 must not be empty",
		`kind: Pod, waitFor: []`:                   "waitFor must not be empty",
		`kind: Pod, select: {a: null}`:             "select must not be empty",
		`kind: Pod, fieldSelector: ","`:            "fieldSelector must be a field selector",
		`kind: Pod, labelSelector: "a b"`:          "labelSelector must be a label selector",
		`kind: [Pod]`:                              "kind must be a single piece of text",
		`kind: Pod, names: {a: b}`:                 "names must be a list",
		`kind: Pod, select: [a]`:                   "select must be a map",
		`kind: Pod, failFast: maybe`:               "failFast must be true or false",
		`kind: Pod, label_selector: a`:             "label_selector is not a known property; did you mean labelSelector?",
		`kind: Pod, name: shop/api`:                "name must be an object's name alone",
		`kind: Pod, namespace: Shop`:               "namespace must be a namespace's name in lower case",
		`kind: Pod, name: a, labelSelector: b`:     "name and labelSelector cannot be used together",
		`kind: Pod, name: a, allNamespaces: true`:  "name cannot be used with allNamespaces",
		`kind: Pod, minCount: 0`:                   "minCount must be at least 1",
		`kind: Pod, names: [a, a], minReady: 2`:    "minReady must be at most the number of names, which is 1",
		`kind: Job, nodeName: n1`:                  "nodeName needs the kind Pod or DaemonSet",
		`kind: cm, secretKeys: [a]`:                "secretKeys needs the kind Secret",
		`kind: Pod, waitFor: [delete, create]`:     `waitFor must have "delete" alone`,
		`kind: Pod, waitFor: delete, minCount: 1`:  `minCount cannot be used with waitFor: ["delete"]`,
		`kind: Pod, when: destroy`:                 `when is "destroy", which needs a criterion`,
		`kind: Pod, timeout: 1m, stableFor: 60`:    "stableFor must be shorter than timeout",
		`kind: Pod, timeout: 0`:                    "timeout must be longer than zero",
		`kind: ds, nodeName: n1, waitFor: delete`:  `nodeName goes with "delete" only for Pods under a selector`,
		`kind: Pod, select: {a: "{.b"}`:            "select ",
		`kind: Pod, failWhen: "object.status. =="`: "failWhen is not valid CEL",

		`kind: Pod, names: [` + strings.Repeat("a,", 1001) + `]`:            "names has 1001 entries, and the limit is 1,000",
		`kind: Pod, expression: ` + strings.Repeat("true&&", 3000) + "true": "16 KiB",
	} {
		got := problemsWith(waitForK8sCondition, inputsOf(t, inputs))
		assert.Contains(t, got, problem)
		assert.NotContains(t, got, "\n", "one mistake gives one message")
	}
	assert.Contains(t, problemsWith(sleep, property.Map{}), "createDuration or destroyDuration is required")
}

func TestCheckHidesSecretInputs(t *testing.T) {
	inputs := inputsOf(t, "kind: Pod").Set("when", property.New("planted").WithSecret(true))
	assert.Equal(t, `when must be create or destroy, not "[secret]"`, problemsWith(waitForK8sCondition, inputs))
}

func TestAPasswordInAPlainURLIsPointedOut(t *testing.T) {
	inputs := inputsOf(t, "plain: 'https://me:pw@example.com', user: 'https://me@example.com', other: 'host:80', count: 1")
	assert.Equal(t, []string{"plain"}, plainPasswords(inputs.Set("marked", inputs.Get("plain").WithSecret(true))))
}

func TestValidInputsPassWithAnyOfThemUnknown(t *testing.T) {
	cases := map[*resource][]property.Map{waitForK8sCondition: {
		inputsOf(t, "kind: ds, apiVersion: apps/v1, nodeName: n1, names: [a, b], minReady: 2, timeout: 1h, stableFor: 30m"),
		inputsOf(t, "kind: Secret, secretKeys: [a], select: {a: .b}, allNamespaces: true, minCount: 5, failWhen: 'false'"),
		inputsOf(t, "kind: Pod, nodeName: n1, waitFor: [delete], when: destroy, labelSelector: a=b, fieldSelector: c=d"),
	}}
	for _, r := range resources {
		inputs := map[string]any{}
		for _, input := range r.example {
			inputs[input.name] = input.value
		}
		cases[r] = append(cases[r], presource.FromResourcePropertyMap(presource.NewPropertyMapFromMap(inputs)))
	}
	for r, valid := range cases {
		for _, inputs := range valid {
			names := slices.Sorted(inputs.Keys())
			for subset := range 1 << len(names) {
				partly := inputs
				for i, name := range names {
					if subset&(1<<i) != 0 {
						partly = partly.Set(name, property.New(property.Computed))
					}
				}
				cleaned, _, check := r.check(partly)
				require.NoError(t, check.err(), r.name)
				require.Equal(t, partly.HasComputed(), cleaned.HasComputed())
			}
		}
	}
}

func anyValue(depth int) *rapid.Generator[property.Value] {
	return rapid.Custom(func(t *rapid.T) property.Value {
		words := rapid.SampledFrom([]string{"", " ", "Pod", "delete", "5m", "a/b", "{.a", "tgw-", "https://", "host:1", "true"})
		choices := []*rapid.Generator[property.Value]{
			rapid.Map(rapid.OneOf(words, rapid.String()), property.New[string]),
			rapid.Map(rapid.SampledFrom([]float64{0, -1, 3, 1.5, 1e300, math.Inf(1)}), property.New[float64]),
			rapid.SampledFrom([]property.Value{
				property.New(true), property.New(property.Null), property.New(property.Computed), property.New(property.ResourceReference{}),
			}),
		}
		if depth > 0 {
			choices = append(choices,
				rapid.Map(rapid.SliceOfN(anyValue(depth-1), 0, 3), property.New[[]property.Value]),
				rapid.Map(rapid.MapOfN(words, anyValue(depth-1), 0, 3), property.New[map[string]property.Value]))
		}
		return rapid.OneOf(choices...).Draw(t, "value").WithSecret(rapid.Bool().Draw(t, "secret"))
	})
}

func anyInputs(s shape) *rapid.Generator[property.Map] {
	names := []string{"stranger", "__internal"}
	for _, f := range s.fields {
		names = append(names, f.name)
	}
	return rapid.Map(rapid.MapOfN(rapid.SampledFrom(names), anyValue(2), 0, 8), property.NewMap)
}

func TestNoPropertyMapPanicsCheck(t *testing.T) {
	const goType = `\b(float64|int64|interface ?\{|\[\]string|map\[string\]|property\.Value|reflect\.)`
	for _, r := range resources {
		t.Run(r.name, rapid.MakeCheck(func(t *rapid.T) {
			l := &lifecycle{resource: r}
			raw := anyInputs(r.inputs).Draw(t, "inputs")
			first, err := l.Check(t.Context(), p.CheckRequest{Inputs: raw})
			require.NoError(t, err)
			for _, failure := range first.Failures {
				require.NotRegexp(t, goType, failure.Reason)
			}
			for name, value := range first.Inputs.All {
				require.True(t, value.HasSecrets() || !withoutNulls(raw.Get(name)).HasSecrets(), "%s lost its secret mark", name)
			}
			second, err := l.Check(t.Context(), p.CheckRequest{Inputs: first.Inputs})
			require.NoError(t, err)
			require.Empty(t, slices.Collect(maps.Keys(changes(first.Inputs, second.Inputs, func(a, b property.Value) bool { return a.Equals(b) }))),
				"checking twice must not make a diff")
		}))
	}
	t.Run("config", rapid.MakeCheck(func(t *rapid.T) {
		response, err := checkConfig(t.Context(), p.CheckRequest{Inputs: anyInputs(configShape).Draw(t, "inputs")})
		require.NoError(t, err)
		for name, value := range configShape.pick(response.Inputs).All {
			f, _ := configShape.field(name)
			require.True(t, value.Secret() || !f.secret, name)
		}
	}))
}

// An id that is accepted must give valid inputs or a refusal, and never an empty target.
func FuzzImportID(f *testing.F) {
	for _, id := range []string{"30s,1m", ",", "Deployment/shop/api", "Pod/ /x", "service/a/b", "tgw-0123456789abcdef0", "//"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		for _, r := range resources {
			if r.inputsFromID == nil {
				continue
			}
			if inputs, err := r.inputsFromID(id); err == nil && problemsWith(r, inputs) == "" {
				require.NotZero(t, inputs.Len())
				require.True(t, r != waitForK8sCondition || inputs.Get("name").IsString())
			}
		}
	})
}

func TestImportIDsGiveTheInputsThatAProgramWouldWrite(t *testing.T) {
	word := rapid.StringMatching(`[a-z][a-z0-9]{0,5}`)
	rapid.Check(t, func(t *rapid.T) {
		object := k8sArgs{Kind: word.Draw(t, "kind"), Namespace: rapid.OneOf(rapid.Just(""), word).Draw(t, "namespace"), Name: word.Draw(t, "name")}
		parsed, err := parseK8sID(strings.ReplaceAll(object.Kind+"/"+object.Namespace+"/"+object.Name, "//", "/"))
		require.NoError(t, err)
		require.Equal(t, object, parsed)

		length := rapid.StringMatching(`(\d{1,3}[smh])?`)
		pause := sleepArgs{length.Draw(t, "create"), length.Draw(t, "destroy")}
		parsedPause, err := parseSleepID(pause.CreateDuration + " , " + pause.DestroyDuration)
		require.NoError(t, err)
		require.Equal(t, pause, parsedPause)
	})
}
