package connections

import (
	"github.com/pulumi/pulumi-go-provider/infer"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/rules"
)

// ReadinessRule has the keys of an entry in Flux's healthCheckExprs.
type ReadinessRule struct {
	APIVersion string `pulumi:"apiVersion"`
	Kind       string `pulumi:"kind"`
	Current    string `pulumi:"current"`
	InProgress string `pulumi:"inProgress,optional"`
	Failed     string `pulumi:"failed,optional"`
}

// Annotate implements infer.Annotated.
func (r *ReadinessRule) Annotate(a infer.Annotator) {
	a.SetToken("index", "ReadinessRule")
	a.Describe(r, "Says when objects of one kind are ready. An entry of Flux's `healthCheckExprs` works as it is.")
	a.Describe(&r.APIVersion, "The group and version, such as `cert-manager.io/v1`. The rule holds for every version of the group.")
	a.Describe(&r.Kind, "The kind as a manifest spells it, such as `Certificate`.")
	a.Describe(&r.Current, "A CEL expression over `metadata`, `spec` and `status` that is true when the object is ready.")
	a.Describe(&r.InProgress, "A CEL expression that keeps the wait going while it is true. It is evaluated first.")
	a.Describe(&r.Failed, "A CEL expression that is true when the object will never be ready, which stops the wait. It is evaluated before `current`.")
}

// pythonKeys arrive as they are from a rule given as a dict, since that SDK sends provider settings as JSON.
var pythonKeys = map[string]string{"api_version": "apiVersion", "in_progress": "inProgress"}

func withSchemaKeys(given property.Map) property.Map {
	list := given.Get("readinessRules")
	if !list.IsArray() {
		return given
	}
	entries := list.AsArray().AsSlice()
	for i, entry := range entries {
		if !entry.IsMap() {
			continue
		}
		rule := entry.AsMap()
		for python, key := range pythonKeys {
			if value, ok := rule.GetOk(python); ok && rule.Get(key).IsNull() {
				rule = rule.Delete(python).Set(key, value)
			}
		}
		entries[i] = property.WithGoValue(entry, rule)
	}
	return given.Set("readinessRules", property.WithGoValue(list, entries))
}

func readinessPolicy(config Config, check *inputs.Checker) readiness.Policy {
	sources := make([]rules.Source, len(config.ReadinessRules))
	for i, r := range config.ReadinessRules {
		sources[i] = rules.Source{APIVersion: r.APIVersion, Kind: r.Kind, Current: r.Current, InProgress: r.InProgress, Failed: r.Failed}
	}
	set, problems := rules.NewSet(sources)
	for _, problem := range problems {
		check.Accept("readinessRules", problem)
	}
	return readiness.Policy{Rules: set, Strict: config.StrictReadiness}
}
