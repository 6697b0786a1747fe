package provider

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi-go-provider/middleware"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

const skipDestroyVariable = "PULUMI_WAIT_SKIP_DESTROY"

// lifecycle answers the engine's calls for one resource type, the same way for all of them.
type lifecycle struct {
	*resource
	clients *clients
	// refreshed maps a URN to the outputs that its refresh just changed; see Diff.
	refreshed sync.Map
}

var _ middleware.CustomResource = (*lifecycle)(nil)

// call is what a job needs from one request.
type call struct {
	*clients
	scrubber scrub.Scrubber
	log      p.Logger
}

func (l *lifecycle) call(ctx context.Context, check *checker) call {
	return call{l.clients, check.scrubber.With(l.clients.credentials()...), p.GetLogger(ctx)}
}

func (l *lifecycle) Check(ctx context.Context, req p.CheckRequest) (p.CheckResponse, error) {
	l.refreshed.Delete(req.Urn)
	inputs, _, check := l.check(req.Inputs)
	for _, name := range plainPasswords(inputs) {
		p.GetLogger(ctx).Warning(name + " holds a password but is not secret, so Pulumi shows and stores it in plain text")
	}
	return p.CheckResponse{Inputs: inputs, Failures: check.failures()}, nil
}

// Create fails with a plain error and no partial state, since a refresh would clear the failure
// from such a state and leave a wait that never passed looking done.
func (l *lifecycle) Create(ctx context.Context, req p.CreateRequest) (p.CreateResponse, error) {
	state, err := l.wait(ctx, req.Properties, req.DryRun)
	if err != nil || req.DryRun {
		return p.CreateResponse{Properties: state}, err
	}
	return p.CreateResponse{ID: strings.ToLower(rand.Text()), Properties: state}, nil
}

func (l *lifecycle) Update(ctx context.Context, req p.UpdateRequest) (p.UpdateResponse, error) {
	inputs, job, check := l.check(req.Inputs)
	if l.targetChanged(req.OldInputs, inputs) || len(job.stale(l.clients, req.State)) > 0 {
		state, err := l.wait(ctx, inputs, req.DryRun)
		return p.UpdateResponse{Properties: state}, err
	}
	return p.UpdateResponse{Properties: l.state(inputs, l.outputs.pick(req.State), l.call(ctx, check))}, nil
}

// wait runs the create-time wait and returns the new state. A preview gets unknown outputs.
func (l *lifecycle) wait(ctx context.Context, raw property.Map, preview bool) (property.Map, error) {
	inputs, job, check := l.check(raw)
	if preview {
		for _, f := range l.outputs.fields {
			inputs = inputs.Set(f.name, property.New(property.Computed))
		}
		return inputs, nil
	}
	if err := check.err(); err != nil {
		return property.Map{}, err
	}
	c := l.call(ctx, check)
	outputs, err := job.create(ctx, c)
	if err != nil {
		return property.Map{}, err
	}
	return l.state(inputs, outputs, c), nil
}

// state is what the stack stores: the inputs, echoed, and the outputs with their secrets marked.
func (l *lifecycle) state(inputs, outputs property.Map, c call) property.Map {
	released := inputs.Get(triggersName)
	if released.IsNull() {
		released = property.New(property.Map{})
	}
	return merge(inputs, l.protect(outputs, inputs, c.scrubber)).Set(releasedName, unmarked(released).WithSecret(released.HasSecrets()))
}

func (l *lifecycle) Delete(ctx context.Context, req p.DeleteRequest) error {
	_, job, check := l.check(l.inputs.pick(req.Properties))
	destroy := job.destroy(req.Properties)
	if destroy == nil {
		return nil
	}
	c := l.call(ctx, check)
	if skip, _ := strconv.ParseBool(strings.TrimSpace(os.Getenv(skipDestroyVariable))); skip {
		c.log.Info("skipped the destroy-time wait because " + skipDestroyVariable + " is set")
		return nil
	}
	err := check.err()
	if err == nil {
		err = destroy(ctx, c)
	}
	if err != nil {
		return fmt.Errorf("%w\nto delete without this wait, set %s=true", err, skipDestroyVariable)
	}
	return nil
}
