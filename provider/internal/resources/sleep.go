package resources

import (
	"errors"
	"strings"
	"time"

	"github.com/pulumi/pulumi-go-provider/infer"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/inputs"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/lifecycle"
)

// Sleep is wait:index:Sleep.
var Sleep = lifecycle.SleepDefinition[sleepArgs]{
	Name: "Sleep",
	Description: "Pauses for a fixed time when it is created, deleted, or both. " +
		"Use it only where nothing can be observed: the other waits end as soon as their target is ready.\n\n" +
		"The import id is `CREATE,DESTROY`, such as `30s,1m`. Either side may be empty. An import does not sleep.",
	Example: lifecycle.Example{{Name: "createDuration", Value: "30s"}},
	Plan:    planSleep,
	ParseID: parseSleepID,
}.Resource()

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

func planSleep(args sleepArgs, check *inputs.Checker) (onCreate, onDestroy time.Duration) {
	if args == (sleepArgs{}) {
		check.Refuse("createDuration", `or destroyDuration is required, such as "30s"`)
	}
	return check.Duration("createDuration", args.CreateDuration), check.Duration("destroyDuration", args.DestroyDuration)
}
