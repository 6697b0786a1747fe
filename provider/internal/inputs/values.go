package provider

import (
	"maps"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// rewrite applies change to a value and to everything inside it, and drops nulls on the way if
// asked to.
func rewrite(value property.Value, dropNulls bool, change func(property.Value) property.Value) property.Value {
	switch {
	case value.IsArray():
		entries := []property.Value{}
		for _, entry := range value.AsArray().All {
			if !dropNulls || !entry.IsNull() {
				entries = append(entries, rewrite(entry, dropNulls, change))
			}
		}
		value = property.WithGoValue(value, entries)
	case value.IsMap():
		entries := map[string]property.Value{}
		for key, entry := range value.AsMap().All {
			if !dropNulls || !entry.IsNull() {
				entries[key] = rewrite(entry, dropNulls, change)
			}
		}
		value = property.WithGoValue(value, entries)
	}
	return change(value)
}

func withoutNulls(value property.Value) property.Value {
	return rewrite(value, true, func(v property.Value) property.Value { return v })
}

// sameContent compares two values without regard to secrecy. An unknown equals nothing.
func sameContent(a, b property.Value) bool {
	return !a.HasComputed() && unmarked(a).Equals(unmarked(b))
}

func unmarked(value property.Value) property.Value {
	return rewrite(value, false, func(v property.Value) property.Value { return v.WithSecret(false).WithDependencies(nil) })
}

// texts returns the strings in a value: all of them, or only those under a secret mark.
func texts(value property.Value, all bool) []string {
	all = all || value.Secret()
	var found []string
	switch {
	case value.IsArray():
		for _, entry := range value.AsArray().All {
			found = append(found, texts(entry, all)...)
		}
	case value.IsMap():
		for _, entry := range value.AsMap().All {
			found = append(found, texts(entry, all)...)
		}
	case value.IsString() && all:
		found = append(found, value.AsString())
	}
	return found
}

// merge joins maps. Later ones win.
func merge(parts ...property.Map) property.Map {
	merged := map[string]property.Value{}
	for _, part := range parts {
		maps.Insert(merged, part.All)
	}
	return property.NewMap(merged)
}

// isFalse tells false from both true and absent.
func isFalse(value property.Value) bool { return value.IsBool() && !value.AsBool() }
