package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// Command prepares any program to run in the project's folder and environment. The name "pulumi" means the CLI.
func (p *Project) Command(name string, args ...string) *exec.Cmd {
	if name == "pulumi" {
		name = p.pulumi
	}
	cmd := exec.Command(name, args...)
	cmd.Dir = p.Dir
	for name, value := range p.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// Run is a CLI command that has been started.
type Run struct {
	*sandbox.Process
	eventLog string
}

// Start starts the CLI. Commands that use the engine are confirmed, and have their events recorded.
func (p *Project) Start(args ...string) (*Run, error) {
	run := &Run{}
	args = slices.Clone(args)
	if len(args) > 0 && slices.Contains([]string{"up", "preview", "refresh", "destroy", "import"}, args[0]) {
		log, err := os.CreateTemp(p.scratch, "events-")
		if err != nil {
			return nil, err
		}
		if err := log.Close(); err != nil {
			return nil, err
		}
		run.eventLog = log.Name()
		args = append(args, "--event-log", run.eventLog)
		if args[0] != "preview" && !slices.Contains(args, "--preview-only") {
			args = append(args, "--yes")
		}
	}
	var err error
	// Plugins run in process groups of their own, so only the CLI can stop them.
	run.Process, err = sandbox.StartCommandWith(p.Command("pulumi", append(args, "--color=never")...), syscall.SIGINT)
	return run, err
}

// Run runs the CLI to its end. A command that fails is no error: see Result.ExitCode.
func (p *Project) Run(ctx context.Context, args ...string) (Result, error) {
	run, err := p.Start(args...)
	if err != nil {
		return Result{}, err
	}
	return run.Wait(ctx)
}

// Interrupt does what Ctrl-C does.
func (r *Run) Interrupt() { r.Signal(syscall.SIGINT) }

// Stop interrupts the CLI, and kills it if that does not end it.
func (r *Run) Stop() {
	r.Interrupt()
	select {
	case <-r.Done():
	case <-time.After(20 * time.Second):
		r.Kill()
	}
}

// Wait waits for the command's end. If ctx ends first, it stops the command.
func (r *Run) Wait(ctx context.Context) (Result, error) {
	select {
	case <-r.Done():
		return r.SoFar(), nil
	case <-ctx.Done():
		r.Stop()
		return r.SoFar(), fmt.Errorf("pulumi did not finish: %w\n%s", ctx.Err(), r.Output())
	}
}

// AwaitOutput waits until the command has printed text.
func (r *Run) AwaitOutput(ctx context.Context, text string) error {
	return r.Await(ctx, func() error {
		if !strings.Contains(r.Output(), text) {
			return fmt.Errorf("it has not printed %q", text)
		}
		return nil
	})
}

// AwaitMessage waits until a resource has a status line or other message that contains text.
func (r *Run) AwaitMessage(ctx context.Context, resource, text string) error {
	return r.Await(ctx, func() error {
		if !strings.Contains(r.SoFar().Messages(resource), text) {
			return fmt.Errorf("%s has not said %q", resource, text)
		}
		return nil
	})
}

// AwaitDone waits until a step on a resource has succeeded.
func (r *Run) AwaitDone(ctx context.Context, resource string) error {
	return r.Await(ctx, func() error {
		if !r.SoFar().Step(resource).Done {
			return fmt.Errorf("%s is not done", resource)
		}
		return nil
	})
}

// SoFar returns what has happened up to now. ExitCode is -1 while the command runs.
func (r *Run) SoFar() Result {
	result := Result{ExitCode: -1}
	if r.Exited() {
		result.ExitCode = r.ExitCode()
	}
	result.Output = r.Output()
	if events, err := os.ReadFile(r.eventLog); err == nil {
		result.addEvents(events)
	}
	return result
}
