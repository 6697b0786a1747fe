package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/connections"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
)

const storedConfigHint = "refresh and destroy use the provider configuration stored in the stack; " +
	"if it is out of date, pass --run-program"

// waitJob runs the plan of a Definition through the loop.
type waitJob[Results any] struct {
	plan   Plan[Results]
	timing timing
}

func (j *waitJob[Results]) waitsOnCreate() bool { return j.plan.OnCreate != nil }

func (j *waitJob[Results]) checkSettings(c *connections.Clients) {
	if j.plan.CheckSettings != nil {
		j.plan.CheckSettings(c)
	}
}

func (j *waitJob[Results]) create(ctx context.Context, c call) (property.Map, error) {
	// Taken first, since a kubeconfig's file can be rewritten while the wait runs.
	digest, _ := j.digest(c.Clients)
	outcome := await.Outcome[Results]{At: time.Now()}
	outcome.Summary = "nothing to wait for until this resource is deleted"
	if j.waitsOnCreate() {
		var err error
		if outcome, err = run(ctx, c, j.plan.OnCreate, j.timing.options); err != nil {
			return property.Map{}, err
		}
	}
	if options := j.timing.options; j.plan.OnDelete != nil && options.Timeout == 0 && options.StableFor >= c.DefaultTimeout {
		c.log.Warning("stableFor is not shorter than the provider's defaultTimeout, so the wait on delete will fail: set timeout")
	}
	return inputs.Merge(resultsOf(outcome.Result), inputs.EncodeAll(waitOutputs{
		Ready:          true,
		ReadyAt:        readyAt(outcome.At),
		WaitedSeconds:  float64(outcome.Waited.Milliseconds()) / 1000,
		Summary:        outcome.Summary,
		ProviderDigest: digest,
	})), nil
}

func (j *waitJob[Results]) adopt(ctx context.Context, c call) (property.Map, error) {
	return j.create(ctx, c)
}

func (j *waitJob[Results]) refresh(ctx context.Context, c call, state property.Map) property.Map {
	if !j.waitsOnCreate() {
		return property.Map{}
	}
	wasReady := !isFalse(state.Get(readyName))
	open := j.plan.OnCreate
	if j.plan.OnRefresh != nil {
		open = j.plan.OnRefresh(inputs.Decode[Results](state))
	}
	outcome, err := run(ctx, c, open, await.Options{
		Timeout:         c.RefreshTimeout,
		PollInterval:    j.timing.options.PollInterval,
		Once:            !wasReady,
		AcceptCleanedUp: wasReady,
	})
	verdict := func(ready bool, summary string) property.Map {
		return property.Map{}.Set(readyName, property.New(ready)).Set(summaryName, property.New(summary))
	}
	// A summary may differ from look to look, so it is stored only along with a real change.
	var failure *await.Error
	switch {
	case err == nil && !outcome.CleanedUp:
		results := withoutBlanks(resultsOf(outcome.Result))
		if !wasReady || len(inputs.Changes(state, inputs.Merge(state, results), inputs.SameContent)) > 0 {
			return inputs.Merge(results, verdict(true, outcome.Summary))
		}
	case !errors.As(err, &failure) || failure.Interrupted:
	case !failure.State.SawTarget():
		c.log.Warning(withHint("could not refresh, so the state is unchanged: "+failure.Summary, failure))
	default:
		c.log.Warning("no longer ready: " + failure.Summary)
		if wasReady {
			return verdict(false, failure.Summary)
		}
	}
	return property.Map{}
}

func (j *waitJob[Results]) destroy(state property.Map) func(context.Context, call) error {
	if j.plan.OnDelete == nil {
		return nil
	}
	return func(ctx context.Context, c call) error {
		_, err := run(ctx, c, j.plan.OnDelete(inputs.Decode[Results](state)), j.timing.options)
		if failure := (*await.Error)(nil); errors.As(err, &failure) {
			return errors.New(withHint(err.Error(), failure))
		}
		return err
	}
}

func (j *waitJob[Results]) stale(c *connections.Clients, state property.Map) []string {
	var outputs []string
	if j.timing.rewaitOnDrift && isFalse(state.Get(readyName)) {
		outputs = append(outputs, readyName)
	}
	if j.timing.rewaitAlways {
		outputs = append(outputs, readyAtName)
	}
	// A kubeconfig that cannot be read says nothing about where it would point.
	if digest, err := j.digest(c); err == nil && !inputs.SameContent(state.Get(digestName), property.New(digest)) {
		outputs = append(outputs, digestName)
	}
	return outputs
}

func (j *waitJob[Results]) digest(c *connections.Clients) (string, error) {
	if j.plan.Location == nil || !j.waitsOnCreate() {
		return "", nil
	}
	where, err := j.plan.Location(c)
	return where.Digest(), err
}

// run opens a source and waits for it.
func run[Results any](ctx context.Context, c call, open Opener[Results], options await.Options) (await.Outcome[Results], error) {
	options.DefaultTimeout, options.Scrubber, options.Report = c.DefaultTimeout, c.scrubber, c.log.InfoStatus
	// The source outlives customTimeouts, so that it can still explain a timeout.
	lifetime, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()

	leave := c.running.join()
	outcome, err := await.Until(ctx, open.guarded(lifetime, c.Clients), options)
	withOthers := leave()
	if outcome.Warning != "" {
		c.log.Warning(outcome.Warning)
	}
	if failure := (*await.Error)(nil); errors.As(err, &failure) && failure.NeverAppeared && withOthers {
		err = fmt.Errorf("%w\n%s", err, starvationHint)
	}
	return outcome, err
}

func withHint(message string, failure *await.Error) string {
	if failure.State == await.Denied || failure.State == await.Blocked {
		return message + "\n" + storedConfigHint
	}
	return message
}
