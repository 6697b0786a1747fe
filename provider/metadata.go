package provider

import "github.com/pulumi/pulumi-go-provider/middleware/schema"

// metadata describes the package, and says how its SDKs are named.
func metadata() schema.Metadata {
	return schema.Metadata{
		DisplayName: "Wait",
		Description: "Resources that wait until infrastructure is really usable, and hand what they saw to the resources that depend on it.",
		Keywords:    []string{"pulumi", "wait", "category/utility", "kind/native"},
	}
}
