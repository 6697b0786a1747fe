// Package catalog is the AWS calls and waiters that a wait may use, reached by name. services.yaml
// lists them, and table.go is generated from it.
//
// The table holds each call in a closure and never a client. Once a client is in an interface the
// linker keeps all its methods, and EC2's alone add 20 MB.
package catalog

import (
	"context"
	"reflect"
	"sync"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
)

// Service is one API. services.yaml explains its fields, and those of its operations.
type Service struct {
	// Name is the AWS CLI's.
	Name       string
	Operations []*Operation

	aliases           []string
	prefix            string
	camelCase         bool
	refused, withheld []string
}

// Operation is one call that only reads.
type Operation struct {
	Service *Service
	Name    string
	// Permission is the IAM action that it needs.
	Permission string
	// Sensitive means that its response is arbitrary data, which may hold anything.
	Sensitive bool
	// WaiterOnly means that no criterion may look at its response.
	WaiterOnly bool
	Waiters    []*Waiter

	mayBeEmpty bool
	method
}

// Waiter is the rules of one of the SDK's waiters, without its loop.
type Waiter struct {
	Operation *Operation
	// Name is the AWS CLI's.
	Name string
	// OneTarget means that it passes as soon as one of several targets does.
	OneTarget bool

	// fields are the names of those that its rules read, at any depth.
	fields []string
	rules  func() retryable
}

// Services returns every service, in the order of their names.
var Services = sync.OnceValue(func() []*Service {
	services := table()
	for _, service := range services {
		for _, operation := range service.Operations {
			operation.Service = service
			for _, waiter := range operation.Waiters {
				waiter.Operation = operation
			}
		}
	}
	return services
})

// method is a typed client's method, with its types erased. Input and output are structs, which send
// takes and gives by pointer.
type method struct {
	input, output reflect.Type
	send          func(context.Context, sdk.Config, any) (any, error)
}

func methodOf[In, Out any](send func(context.Context, sdk.Config, In) (Out, error)) method {
	return method{reflect.TypeFor[In]().Elem(), reflect.TypeFor[Out]().Elem(),
		func(ctx context.Context, config sdk.Config, input any) (any, error) {
			return send(ctx, config, input.(In))
		}}
}

// retryable is a waiter's rules: true means not yet, and an error means failure.
type retryable func(ctx context.Context, input, output any, err error) (bool, error)

func rulesOf[In, Out any](rules func(context.Context, In, Out, error) (bool, error)) retryable {
	return func(ctx context.Context, input, output any, err error) (bool, error) {
		response, _ := output.(Out) // There is none after an error.
		return rules(ctx, input.(In), response, err)
	}
}
