package catalog

import (
	"iter"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/require"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/awssim"
	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/offline"
)

func TestMain(m *testing.M) {
	offline.Apply()
	// This catches a client that ignores the endpoint, before it looks up a name.
	_ = os.Setenv("HTTPS_PROXY", offline.Nowhere)
	m.Run()
}

func everyOperation(yield func(*Operation) bool) {
	for _, service := range Services() {
		for _, operation := range service.Operations {
			if !yield(operation) {
				return
			}
		}
	}
}

// onSimulator sends every request to a simulator in memory, whatever its address.
func onSimulator(t *testing.T, test func(*testing.T, *awssim.Sim, sdk.Config)) {
	synctest.Test(t, func(t *testing.T) {
		sim := awssim.InMemory()
		defer sim.Close()
		settings := aws.Settings{Region: "us-east-1", AccessKey: "AKIAOWN", SecretKey: "s", Endpoint: "http://aws.test", Transport: sim.Transport()}
		session, err := aws.NewAccount(settings).Session(t.Context(), "")
		require.NoError(t, err)
		test(t, sim, session.Config())
	})
}

// leastCall has the required parameters alone.
func leastCall(t *testing.T, operation *Operation) *Call {
	parameters := map[string]any{}
	for _, name := range operation.missing(reflect.New(operation.input).Interface()) {
		field, _ := operation.input.FieldByName(capitalized(name))
		parameters[name] = sample(field.Type)
	}
	call, err := operation.Prepare(parameters)
	require.NoError(t, err, operation.Name)
	return call
}

// sample is a parameter that fills every field of the type.
func sample(typ reflect.Type) any {
	switch {
	case typ.Kind() == reflect.Pointer || typ.Kind() == reflect.Slice:
		return sample(typ.Elem())
	case typ == timeType:
		return "2026-01-31T12:00:00Z"
	case typ.Kind() == reflect.Struct:
		entries := map[string]any{}
		for name, field := range fieldsOf(reflect.Zero(typ)) {
			if innermost(field.Type()).Kind() != reflect.Interface {
				entries[name] = sample(field.Type())
			}
		}
		return entries
	case typ.Kind() == reflect.Bool:
		return false
	default:
		return "100"
	}
}

// visibleFields yields each field that a response can show, as Type.Field, with its type.
func visibleFields(operation *Operation) iter.Seq2[string, reflect.Type] {
	return func(yield func(string, reflect.Type) bool) {
		seen := map[reflect.Type]bool{}
		for todo := []reflect.Type{operation.output}; len(todo) > 0; todo = todo[1:] {
			typ := innermost(todo[0])
			if typ.Kind() != reflect.Struct || seen[typ] {
				continue
			}
			seen[typ] = true
			for name, field := range fieldsOf(reflect.Zero(typ)) {
				if !operation.Service.withholds(typ, name) {
					if !yield(typ.Name()+"."+name, field.Type()) {
						return
					}
					todo = append(todo, field.Type())
				}
			}
		}
	}
}

func innermost(typ reflect.Type) reflect.Type {
	for typ.Kind() == reflect.Pointer || typ.Kind() == reflect.Slice || typ.Kind() == reflect.Map {
		typ = typ.Elem()
	}
	return typ
}

func mustFind(t testing.TB, name string) *Operation {
	serviceName, name, _ := strings.Cut(name, " ")
	service, err := FindService(serviceName)
	require.NoError(t, err)
	operation, err := service.Operation(name)
	require.NoError(t, err)
	return operation
}
