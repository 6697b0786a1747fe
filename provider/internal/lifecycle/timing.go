package lifecycle

import (
	"time"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/duration"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
)

// timingInputs belong to every resource but Sleep.
type timingInputs struct {
	Timeout       string `pulumi:"timeout,optional" wait:"tuning"`
	StableFor     string `pulumi:"stableFor,optional" wait:"tuning"`
	PollInterval  string `pulumi:"pollInterval,optional" wait:"tuning"`
	RewaitOnDrift *bool  `pulumi:"rewaitOnDrift,optional" wait:"tuning"`
	RewaitAlways  bool   `pulumi:"rewaitAlways,optional"`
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
	a.Describe(&i.RewaitAlways, "Wait again in every `up`, so that no trigger can be forgotten. Previews then always show an update.")
}

type timing struct {
	options       await.Options
	rewaitOnDrift bool
	rewaitAlways  bool
}

func planTiming(given timingInputs, rewaitOnDrift bool, stableFor time.Duration, check *inputs.Checker) timing {
	options := await.Options{
		Timeout:      check.PositiveDuration("timeout", given.Timeout),
		StableFor:    check.Duration("stableFor", given.StableFor),
		PollInterval: check.PositiveDuration("pollInterval", given.PollInterval),
	}
	if options.Timeout > 0 && options.StableFor >= options.Timeout {
		check.Refuse("stableFor", `must be shorter than timeout, such as "30s" with a timeout of "5m"`)
	}
	if given.StableFor == "" {
		if options.StableFor = stableFor; options.Timeout > 0 && stableFor >= options.Timeout {
			check.Refuse("timeout", "must be longer than stableFor, which defaults to %s here", duration.Format(stableFor))
		}
	}
	return timing{options, inputs.ValueOr(given.RewaitOnDrift, rewaitOnDrift), given.RewaitAlways}
}
