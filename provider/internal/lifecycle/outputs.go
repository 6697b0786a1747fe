package provider

import (
	"time"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// The properties that the lifecycle reads by name.
const (
	triggersName = "triggers"
	releasedName = "released"
	readyName    = "ready"
	summaryName  = "summary"
	digestName   = "providerDigest"
)

// triggerInputs and triggerOutputs belong to every resource.
type triggerInputs struct {
	Triggers map[string]any `pulumi:"triggers,optional" wait:"mayBeEmpty"`
}

func (i *triggerInputs) Annotate(a infer.Annotator) {
	a.Describe(&i.Triggers, "Any values. When one changes, the resource waits again, in place.")
}

type triggerOutputs struct {
	Released map[string]any `pulumi:"released"`
}

func (o *triggerOutputs) Annotate(a infer.Annotator) {
	a.Describe(&o.Released, "The `triggers` map, unknown in a preview until the wait has passed. "+
		"Use it to hold back a value, such as the URL for another provider. Secret when any trigger is.")
}

// timingInputs and waitOutputs belong to every resource but Sleep.
type timingInputs struct {
	Timeout       string `pulumi:"timeout,optional" wait:"tuning"`
	StableFor     string `pulumi:"stableFor,optional" wait:"tuning"`
	PollInterval  string `pulumi:"pollInterval,optional" wait:"tuning"`
	RewaitOnDrift *bool  `pulumi:"rewaitOnDrift,optional" wait:"tuning"`
}

func (i *timingInputs) Annotate(a infer.Annotator) {
	a.Describe(&i.Timeout, "The deadline for the whole wait, such as `5m`. Defaults to `customTimeouts` if that is set, "+
		"else to the provider's `defaultTimeout`. With both `timeout` and `customTimeouts`, the shorter wins.")
	a.Describe(&i.StableFor, "How long the target must stay ready, such as `30s`. An error or an unready look starts it over. "+
		"Must be shorter than the deadline.")
	a.Describe(&i.PollInterval, "A fixed pause between looks, for targets that cannot be watched. "+
		"By default the pause grows with the time waited, up to 5 seconds.")
	a.Describe(&i.RewaitOnDrift, "Whether the next `up` waits again after a refresh found the target no longer ready. "+
		"Defaults to true for `WaitForLoadBalancerIP` and to false for the others.")
}

type waitOutputs struct {
	Ready          bool    `pulumi:"ready"`
	ReadyAt        string  `pulumi:"readyAt"`
	WaitedSeconds  float64 `pulumi:"waitedSeconds"`
	Summary        string  `pulumi:"summary"`
	ProviderDigest string  `pulumi:"providerDigest"`
}

func (o *waitOutputs) Annotate(a infer.Annotator) {
	a.Describe(&o.Ready, "Whether the last look passed. Only a refresh can make it false.")
	a.Describe(&o.ReadyAt, "When the wait passed, in RFC 3339 with milliseconds.")
	a.Describe(&o.WaitedSeconds, "How long the wait took.")
	a.Describe(&o.Summary, "One line on what was seen.")
	a.Describe(&o.ProviderDigest, "A digest of the server, namespace or region that the wait took from explicit provider settings, "+
		"or empty if it took none. When these change, the resource waits again.")
}

var commonOutputs = shapeOf[waitOutputs]().plus(shapeOf[triggerOutputs]())

// isResult tells what a wait found from what it records about itself.
func isResult(output string) bool {
	_, common := commonOutputs.field(output)
	return !common
}

func readyAt(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z07:00") }

type timing struct {
	options       await.Options
	rewaitOnDrift bool
}

func planTiming(inputs timingInputs, rewaitOnDrift bool, check *checker) timing {
	options := await.Options{
		Timeout:      check.positiveDuration("timeout", inputs.Timeout),
		StableFor:    check.duration("stableFor", inputs.StableFor),
		PollInterval: check.positiveDuration("pollInterval", inputs.PollInterval),
	}
	if options.Timeout > 0 && options.StableFor >= options.Timeout {
		check.refuse("stableFor", `must be shorter than timeout, such as "30s" with a timeout of "5m"`)
	}
	return timing{options, valueOr(inputs.RewaitOnDrift, rewaitOnDrift)}
}

// valueOr reads an optional input whose zero value is meaningful.
func valueOr[T any](input *T, fallback T) T {
	if input == nil {
		return fallback
	}
	return *input
}
