package provider

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Diff asks for updates only, never for a replacement, which would run destroy-time waits.
func (l *lifecycle) Diff(_ context.Context, req p.DiffRequest) (p.DiffResponse, error) {
	// A refresh displays what the Diff right after its Read says, and that call looks like any
	// other. So Read leaves a note, and Check, which comes before every other Diff, removes it.
	if changed, ok := l.refreshed.LoadAndDelete(req.Urn); ok {
		return diffResponse(changed.(map[string]p.PropertyDiff)), nil
	}
	inputs, job, _ := l.check(req.Inputs)
	// A change of secrecy alone is an update too, so that the state is encrypted to match.
	changed := changes(req.OldInputs, inputs, func(a, b property.Value) bool { return a.Equals(b) })
	for _, output := range job.stale(l.clients, req.State) {
		changed[output] = p.PropertyDiff{Kind: p.Update}
	}
	return diffResponse(changed), nil
}

// targetChanged reports whether the new inputs ask for something that the old ones did not.
func (r *resource) targetChanged(old, inputs property.Map) bool {
	for name := range changes(old, inputs, sameContent) {
		if f, declared := r.inputs.field(name); declared && !f.tuning {
			return true
		}
	}
	return false
}

// changes compares two sets of inputs, property by property.
func changes(old, inputs property.Map, same func(a, b property.Value) bool) map[string]p.PropertyDiff {
	changed := map[string]p.PropertyDiff{}
	for name := range merge(old, inputs).Keys() {
		switch before, after := old.Get(name), inputs.Get(name); {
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

func diffResponse(changed map[string]p.PropertyDiff) p.DiffResponse {
	return p.DiffResponse{HasChanges: len(changed) > 0, DetailedDiff: changed}
}
