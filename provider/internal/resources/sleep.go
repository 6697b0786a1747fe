package provider

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/pulumi/pulumi-go-provider/infer"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

// sleep shares the lifecycle, but has no target to look at and so is no definition.
var sleep = &resource{
	name: "Sleep",
	description: "Pauses for a fixed time when it is created, deleted, or both. " +
		"Use it only where nothing can be observed: the other waits end as soon as their target is ready.\n\n" +
		"The import id is `CREATE,DESTROY`, such as `30s,1m`. Either side may be empty. An import does not sleep.",
	example:      example{{"createDuration", "30s"}},
	inputs:       shapeOf[sleepArgs]().plus(shapeOf[triggerInputs]()),
	outputs:      shapeOf[triggerOutputs](),
	prepare:      prepareSleep,
	inputsFromID: inputsFrom(parseSleepID),
}

type sleepArgs struct {
	CreateDuration  string `pulumi:"createDuration,optional" wait:"tuning"`
	DestroyDuration string `pulumi:"destroyDuration,optional" wait:"tuning"`
}

func (s *sleepArgs) Annotate(a infer.Annotator) {
	a.Describe(&s.CreateDuration, "How long to sleep on create and when `triggers` change, such as `30s`. Changing it does not sleep.")
	a.Describe(&s.DestroyDuration, "How long to sleep on delete, such as `1m`. `PULUMI_WAIT_SKIP_DESTROY=true` skips it.")
}

func parseSleepID(id string) (sleepArgs, error) {
	sides := strings.Split(id, ",")
	if len(sides) != 2 {
		return sleepArgs{}, errors.New(`a Sleep's id is its create and destroy durations, such as "30s,1m", "30s," or ",1m"`)
	}
	return sleepArgs{strings.TrimSpace(sides[0]), strings.TrimSpace(sides[1])}, nil
}

type sleepJob struct {
	onCreate, onDestroy time.Duration
	// secret hides the countdown, from which a secret duration could be read.
	secret bool
}

func prepareSleep(check *checker) job {
	args := decode[sleepArgs](check.inputs)
	if args == (sleepArgs{}) {
		check.refuse("createDuration", `or destroyDuration is required, such as "30s"`)
	}
	return sleepJob{
		onCreate:  check.duration("createDuration", args.CreateDuration),
		onDestroy: check.duration("destroyDuration", args.DestroyDuration),
		secret:    check.inputs.Delete(triggersName).HasSecrets(),
	}
}

func (j sleepJob) create(ctx context.Context, c call) (property.Map, error) {
	return property.Map{}, j.sleep(ctx, c, j.onCreate)
}

func (j sleepJob) destroy(property.Map) func(context.Context, call) error {
	if j.onDestroy == 0 {
		return nil
	}
	return func(ctx context.Context, c call) error { return j.sleep(ctx, c, j.onDestroy) }
}

func (j sleepJob) sleep(ctx context.Context, c call, length time.Duration) error {
	// A Sleep holds one of the engine's slots like any other wait.
	defer c.crowd.join()()
	if j.secret {
		c.log.InfoStatus("sleeping for " + scrub.Mask)
		return await.Sleep(ctx, length, func(string) {})
	}
	return await.Sleep(ctx, length, c.log.InfoStatus)
}

// adopt takes the sleep as slept, which is what moving from another provider's Sleep needs.
func (sleepJob) adopt(context.Context, call) (property.Map, error) { return property.Map{}, nil }

func (sleepJob) refresh(context.Context, call, property.Map) property.Map { return property.Map{} }

func (sleepJob) stale(*clients, property.Map) []string { return nil }
