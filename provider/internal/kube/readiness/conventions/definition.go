package conventions

import (
	"maps"
	"reflect"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/field"
)

// Definition is what a CustomResourceDefinition tells about the status of its kind.
type Definition struct {
	reportsStatus bool
	// defaults are the fields that the API server fills in before any controller has been by.
	defaults field.Map
	// readyCounts are fields such as readyReplicas, which are left out while they are zero.
	readyCounts []string
	columns     []column
}

// Define reads one version of a CRD. It returns nil if there is no such version, or no CRD.
func Define(crd field.Map, version string) *Definition {
	for _, served := range crd.Each("spec", "versions") {
		if served.Text("name") != version {
			continue
		}
		schema := served.At("schema", "openAPIV3Schema")
		status := schema.At("properties", "status")
		open := func(schema field.Map) bool {
			return schema["x-kubernetes-preserve-unknown-fields"] == true || schema["additionalProperties"] != nil
		}
		// Scaffolding leaves many a kind with a status subresource whose schema allows no field.
		declared := len(status.At("properties")) > 0 || open(status) || status.Text("type") == "string"
		return &Definition{
			reportsStatus: declared || status == nil && open(schema) && served.Value("subresources", "status") != nil,
			defaults:      defaultsOf(status),
			readyCounts:   readyCountsOf(status),
			columns:       columnsOf(served),
		}
	}
	return nil
}

func defaultsOf(schema field.Map) field.Map {
	defaults := field.Map{}
	for key := range schema.At("properties") {
		if value := schema.Value("properties", key, "default"); value != nil {
			defaults[key] = value
		}
	}
	maps.Copy(defaults, schema.At("default"))
	return defaults
}

func readyCountsOf(schema field.Map) (keys []string) {
	for key := range schema.At("properties") {
		if c, ok := countOf(split(key), 0); ok && c.role == "ready" && c.unit != "" && c.part == "" && schema.Text("properties", key, "type") == "integer" {
			keys = append(keys, key)
		}
	}
	return keys
}

// withOmittedCounts fills in a ready count where the status has the total that goes with it.
func (d *Definition) withOmittedCounts(status field.Map) field.Map {
	if d == nil {
		return status
	}
	status = maps.Clone(status)
	for _, key := range d.readyCounts {
		if c, _ := countOf(split(key), 0); status[key] == nil && status.Count(c.unit) > 0 {
			status[key] = int64(0)
		}
	}
	return status
}

// isDefault reports whether a status holds defaults and nothing else.
func (d *Definition) isDefault(status field.Map) bool {
	if d == nil || isBlank(map[string]any(status)) {
		return false
	}
	for key, value := range status {
		if !reflect.DeepEqual(value, d.defaults[key]) && (d.defaults[key] != nil || !isBlank(value)) {
			return false
		}
	}
	return true
}
