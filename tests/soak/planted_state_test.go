package soak

import (
	"context"
	"errors"
	"testing"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

func during(operation operation, s script) script {
	s.operation = operation
	return s
}

// afterRead lets a function change what the provider's Read answers.
func afterRead(change func(p.ReadRequest, *p.ReadResponse) error) func(*p.Provider) {
	return func(provider *p.Provider) {
		next := provider.Read
		provider.Read = func(ctx context.Context, req p.ReadRequest) (p.ReadResponse, error) {
			read, _ := next(ctx, req)
			err := change(req, &read)
			return read, err
		}
	}
}

func TestPlantedFaultsInStateAreCaught(t *testing.T) {
	for name, c := range map[string]struct {
		plant
		broken promise
		detail string
	}{
		"an update that fails with a plain error": {plant{
			script: during(updating, staysUnready),
			tamper: func(provider *p.Provider) {
				next := provider.Update
				provider.Update = func(ctx context.Context, req p.UpdateRequest) (p.UpdateResponse, error) {
					updated, err := next(ctx, req)
					updated.PartialState = nil
					return updated, err
				}
			},
		}, keepsState, "rollback"},

		"a refresh that forgets an owed wait": {plant{
			script: during(updating, staysUnready),
			tamper: afterRead(func(_ p.ReadRequest, read *p.ReadResponse) error {
				read.Properties = read.Properties.Delete("__owed")
				return nil
			}),
		}, keepsState, "rollback"},

		"a refresh that fails": {plant{
			script: during(refreshing, staysUnready),
			tamper: afterRead(func(p.ReadRequest, *p.ReadResponse) error { return errors.New("not ready") }),
		}, keepsState, "the refresh failed"},

		"a refresh that blanks a result": {plant{
			script: during(refreshing, staysUnready),
			tamper: afterRead(func(_ p.ReadRequest, read *p.ReadResponse) error {
				read.Properties = read.Properties.Set("values", property.New(property.Map{}))
				return nil
			}),
		}, keepsState, "values was not kept"},

		"a refresh that hides drift": {plant{
			script: during(refreshing, staysUnready),
			tamper: afterRead(func(req p.ReadRequest, read *p.ReadResponse) error {
				read.Properties = req.Properties
				return nil
			}),
		}, neverFalselyReady, "never ready"},

		"an import that does not wait": {plant{
			script: during(importing, staysUnready),
			tamper: afterRead(func(p.ReadRequest, *p.ReadResponse) error { return nil }),
		}, neverFalselyReady, "never ready"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, found := c.play(t)
			assertOnly(t, found, c.broken, c.detail)
		})
	}
}
