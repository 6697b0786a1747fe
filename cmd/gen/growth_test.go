package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readSchema(t *testing.T, path string) (spec schema.PackageSpec) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &spec))
	return spec
}

func TestTheSchemaOnlyGrows(t *testing.T) {
	releases, err := filepath.Glob("../../tests/testdata/releases/*")
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	for _, release := range releases {
		assert.Empty(t, breaks(readSchema(t, release+"/schema.json"), readSchema(t, "../../schema.json")), release)
	}
}

func TestEachKindOfBreakIsFound(t *testing.T) {
	const path, token = "../../schema.json", "wait:index:WaitForHttp"
	text := schema.TypeSpec{Type: "string"}
	for want, change := range map[string]func(*schema.PackageSpec, *schema.ResourceSpec){
		"setting context is gone":       func(s *schema.PackageSpec, _ *schema.ResourceSpec) { delete(s.Config.Variables, "context") },
		"output statusCode is gone":     func(_ *schema.PackageSpec, r *schema.ResourceSpec) { delete(r.Properties, "statusCode") },
		"input body is now required":    func(_ *schema.PackageSpec, r *schema.ResourceSpec) { r.RequiredInputs = []string{"url", "body"} },
		"output values is now optional": func(_ *schema.PackageSpec, r *schema.ResourceSpec) { r.Required = remove(r.Required, "values") },
		"input select changed its type": func(_ *schema.PackageSpec, r *schema.ResourceSpec) {
			r.InputProperties["select"] = schema.PropertySpec{TypeSpec: text}
		},
		"input clientKey changed its secrecy": func(_ *schema.PackageSpec, r *schema.ResourceSpec) {
			r.InputProperties["clientKey"] = schema.PropertySpec{TypeSpec: text}
		},
		"input fresh has a default": func(_ *schema.PackageSpec, r *schema.ResourceSpec) {
			r.InputProperties["fresh"] = schema.PropertySpec{TypeSpec: text, Default: "x"}
		},
	} {
		changed := readSchema(t, path)
		resource := changed.Resources[token]
		change(&changed, &resource)
		changed.Resources[token] = resource
		found := breaks(readSchema(t, path), changed)
		require.Len(t, found, 1, want)
		assert.Contains(t, found[0], want)
	}
}

func remove(names []string, gone ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(gone, name) })
}

// breaks lists the changes that would break a program, or show a diff in a stack.
func breaks(old, now schema.PackageSpec) (found []string) {
	report := func(what, problem string, names ...string) {
		for _, name := range names {
			found = append(found, fmt.Sprintf("%s %s %s", what, name, problem))
		}
	}
	compare := func(what string, old, now map[string]schema.PropertySpec) {
		for name, before := range old {
			switch after, kept := now[name]; {
			case !kept:
				report(what, "is gone", name)
			case !reflect.DeepEqual(before.TypeSpec, after.TypeSpec):
				report(what, "changed its type", name)
			case before.Secret != after.Secret:
				report(what, "changed its secrecy", name)
			}
		}
		for name, after := range now {
			if after.Default != nil || after.DefaultInfo != nil {
				report(what, "has a default", name)
			}
		}
	}
	compare("setting", old.Config.Variables, now.Config.Variables)
	report("setting", "is now required", remove(now.Config.Required, old.Config.Required...)...)
	for token, before := range old.Types {
		compare(token+" field", before.Properties, now.Types[token].Properties)
		report(token+" field", "is now required", remove(now.Types[token].Required, before.Required...)...)
	}
	for token, before := range old.Resources {
		after := now.Resources[token]
		compare(token+" input", before.InputProperties, after.InputProperties)
		compare(token+" output", before.Properties, after.Properties)
		report(token+" input", "is now required", remove(after.RequiredInputs, before.RequiredInputs...)...)
		report(token+" output", "is now optional", remove(before.Required, after.Required...)...)
	}
	return found
}
