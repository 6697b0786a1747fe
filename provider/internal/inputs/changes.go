package inputs

import (
	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Changes compares two sets of inputs, property by property.
func Changes(old, given property.Map, same func(a, b property.Value) bool) map[string]p.PropertyDiff {
	changed := map[string]p.PropertyDiff{}
	for name := range Merge(old, given).Keys() {
		switch before, after := old.Get(name), given.Get(name); {
		case same(before, after):
		case before.IsNull():
			changed[name] = p.PropertyDiff{Kind: p.Add, InputDiff: true}
		case after.IsNull():
			changed[name] = p.PropertyDiff{Kind: p.Delete, InputDiff: true}
		default:
			changed[name] = p.PropertyDiff{Kind: p.Update, InputDiff: true}
		}
	}
	return changed
}

// DiffResponse reports the changes to the engine.
func DiffResponse(changed map[string]p.PropertyDiff) p.DiffResponse {
	return p.DiffResponse{HasChanges: len(changed) > 0, DetailedDiff: changed}
}
