package lifecycle

import (
	"time"

	"github.com/pulumi/pulumi-go-provider/infer"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
)

// The outputs that the lifecycle reads by name.
const (
	releasedName = "released"
	readyName    = "ready"
	readyAtName  = "readyAt"
	summaryName  = "summary"
	digestName   = "providerDigest"
)

// waitOutputs belong to every resource but Sleep.
type waitOutputs struct {
	Ready          bool    `pulumi:"ready"`
	ReadyAt        string  `pulumi:"readyAt"`
	WaitedSeconds  float64 `pulumi:"waitedSeconds"`
	Summary        string  `pulumi:"summary"`
	ProviderDigest string  `pulumi:"providerDigest"`
}

func (o *waitOutputs) Annotate(a infer.Annotator) {
	a.Describe(&o.Ready, "Whether the last look passed. It is false after a refresh that found the target not ready, "+
		"and after an update in which the wait failed or was skipped.")
	a.Describe(&o.ReadyAt, "When the wait passed, in RFC 3339 with milliseconds.")
	a.Describe(&o.WaitedSeconds, "How long the wait took.")
	a.Describe(&o.Summary, "One line on what was seen.")
	a.Describe(&o.ProviderDigest, "A digest of the server, namespace or region that the wait took from explicit provider settings, "+
		"or empty if it took none. When these change, the resource waits again.")
}

var commonOutputs = inputs.FieldSetOf[waitOutputs]().Plus(inputs.FieldSetOf[triggerOutputs]())

// isResult tells what a wait found from what it records about itself.
func isResult(output string) bool {
	_, common := commonOutputs.Field(output)
	return !common
}

func readyAt(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z07:00") }

// isFalse tells false from both true and absent.
func isFalse(value property.Value) bool { return value.IsBool() && !value.AsBool() }
