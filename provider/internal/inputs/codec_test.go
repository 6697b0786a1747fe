package inputs

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs/inputstest"
)

type rule struct {
	Kind   string   `pulumi:"kind"`
	Weight *float64 `pulumi:"weight,optional"`
}

type everything struct {
	Ratio      float64        `pulumi:"ratio,optional"`
	Anything   any            `pulumi:"anything,optional"`
	Parameters map[string]any `pulumi:"parameters,optional"`
	Rules      []rule         `pulumi:"rules,optional"`
	Hosts      []string       `pulumi:"hosts,optional"`
}

func TestEveryTypeIsCarried(t *testing.T) {
	given := inputstest.Parse(t, `ratio: "0.5", anything: [1, {a: true}], parameters: {Ids: [a, null], Max: 5}, rules: [{kind: " A ", weight: 2}]`)
	_, check := FieldSetOf[everything]().Clean(given.Set("anything", given.Get("anything").WithSecret(true)))
	require.NoError(t, check.Err())
	want := everything{
		Ratio:      0.5,
		Anything:   []any{1.0, map[string]any{"a": true}},
		Parameters: map[string]any{"Ids": []any{"a"}, "Max": 5.0},
		Rules:      []rule{{Kind: "A", Weight: new(2.0)}},
	}
	assert.Equal(t, want, Decode[everything](check.Inputs))
	assert.Equal(t, want, Decode[everything](EncodeGiven(want)))
}

func TestAProblemInAStructNamesItsEntry(t *testing.T) {
	for given, want := range map[string]string{
		`rules: [{kind: A}, {kind: B, wieght: 1}]`: "rules entry 2 is not valid: wieght is not a known property; did you mean weight?",
		`rules: [{weight: 1}]`:                     "rules entry 1 is not valid: kind is required",
		`rules: [{kind: A, weight: NaN}]`:          "rules entry 1 is not valid: weight must be a number, such as 1.5",
		`rules: [A]`:                               "rules entry 1 must be a map, with the keys kind and weight",
	} {
		_, check := FieldSetOf[everything]().Clean(inputstest.Parse(t, given))
		assert.EqualError(t, check.Err(), want)
	}
}

func TestStructuredSettingsMayArriveAsText(t *testing.T) {
	fields := FieldSetOf[everything]()
	given := inputstest.Parse(t, `rules: "- kind: A\r\n", hosts: '["a", "b"]', anything: "[1]"`)
	cleaned, check := fields.Clean(fields.Unpack(given.Set("hosts", given.Get("hosts").WithSecret(true))))
	require.NoError(t, check.Err())
	assert.Equal(t, everything{Rules: []rule{{Kind: "A"}}, Hosts: []string{"a", "b"}, Anything: "[1]"}, Decode[everything](cleaned))
	assert.True(t, cleaned.Get("hosts").Secret())
}

func TestAFieldThatCannotBeCarriedIsRefused(t *testing.T) {
	type wide struct {
		Counts map[string][]int64 `pulumi:"counts"`
	}
	type opaque struct {
		At time.Time `pulumi:"at"`
	}
	assert.PanicsWithValue(t, "inputs.wide.Counts has the type map[string][]int64, which the codec cannot carry", func() { FieldSetOf[wide]() })
	assert.Panics(t, func() { FieldSetOf[opaque]() })
}
