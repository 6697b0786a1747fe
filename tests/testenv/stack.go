package testenv

import (
	"context"
	"testing"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/cli"
)

// patience bounds each wait on the CLI, so that a hang fails one test, with its output.
const patience = 4 * time.Minute

// Stack is a cli.Project whose errors fail the test.
type Stack struct {
	*cli.Project
	t testing.TB
}

// NewStack creates a YAML project from the sections of its program, with the plugin installed.
func NewStack(t testing.TB, program string) *Stack {
	t.Helper()
	project, err := cli.New(t.TempDir())
	Check(t, err)
	s := StackOf(t, project)
	s.SetProgram(program)
	return s
}

// StackFrom copies the project in a folder, and installs the plugin.
func StackFrom(t testing.TB, source string) *Stack {
	t.Helper()
	project, err := cli.NewFrom(t.TempDir(), source)
	Check(t, err)
	return StackOf(t, project)
}

// StackOf wraps an existing project, for instance to use it in a subtest.
func StackOf(t testing.TB, project *cli.Project) *Stack { return &Stack{Project: project, t: t} }

// SetProgram replaces the program.
func (s *Stack) SetProgram(program string) {
	s.t.Helper()
	Check(s.t, s.Project.SetProgram(program))
}

// SetConfig sets a configuration value. Nil removes it.
func (s *Stack) SetConfig(key string, value any) {
	s.t.Helper()
	Check(s.t, s.Project.SetConfig(key, value))
}

// SetSecret sets an encrypted configuration value.
func (s *Stack) SetSecret(key, value string) {
	s.t.Helper()
	Check(s.t, s.Project.SetSecret(key, value))
}

// State reads the stored state.
func (s *Stack) State() cli.State {
	s.t.Helper()
	state, err := s.Project.State()
	Check(s.t, err)
	return state
}

// Outputs returns the stored outputs of a resource, which must exist.
func (s *Stack) Outputs(resource string) map[string]any {
	s.t.Helper()
	found := s.State().Resource(resource)
	if found == nil {
		s.t.Fatalf("the state has no resource named %s", resource)
		return nil
	}
	return found.Outputs
}

// Preview must succeed.
func (s *Stack) Preview(flags ...string) cli.Result {
	s.t.Helper()
	return s.Succeed(append([]string{"preview"}, flags...)...)
}

// Up skips the preview and must succeed.
func (s *Stack) Up(flags ...string) cli.Result {
	s.t.Helper()
	return s.StartUp(flags...).Succeed()
}

// UpFails skips the preview, carries on past each error, and must fail.
func (s *Stack) UpFails(flags ...string) cli.Result {
	s.t.Helper()
	return s.StartUp(append([]string{"--continue-on-error"}, flags...)...).Fail()
}

// Refresh skips the preview and must succeed.
func (s *Stack) Refresh(flags ...string) cli.Result {
	s.t.Helper()
	return s.Succeed(append([]string{"refresh", "--skip-preview"}, flags...)...)
}

// Destroy skips the preview and must succeed.
func (s *Stack) Destroy(flags ...string) cli.Result {
	s.t.Helper()
	return s.Succeed(append([]string{"destroy", "--skip-preview"}, flags...)...)
}

// Succeed runs any CLI command, which must succeed.
func (s *Stack) Succeed(args ...string) cli.Result {
	s.t.Helper()
	return s.Start(args...).Succeed()
}

// Fail runs any CLI command, which must fail.
func (s *Stack) Fail(args ...string) cli.Result {
	s.t.Helper()
	return s.Start(args...).Fail()
}

// StartUp starts an update with no preview, and with enough slots for every wait to run at once.
func (s *Stack) StartUp(flags ...string) *Run {
	s.t.Helper()
	return s.Start(append([]string{"up", "--skip-preview", "--parallel=128"}, flags...)...)
}

// Start starts any CLI command in the background.
func (s *Stack) Start(args ...string) *Run {
	s.t.Helper()
	run, err := s.Project.Start(args...)
	Check(s.t, err)
	s.t.Cleanup(run.Stop)
	return &Run{Run: run, t: s.t}
}

// Run is a cli.Run whose errors fail the test.
type Run struct {
	*cli.Run
	t testing.TB
}

// AwaitOutput waits until the command has printed text.
func (r *Run) AwaitOutput(text string) {
	r.t.Helper()
	Check(r.t, r.Run.AwaitOutput(r.context(), text))
}

// AwaitMessage waits until a resource has a status line or other message that contains text.
func (r *Run) AwaitMessage(resource, text string) {
	r.t.Helper()
	Check(r.t, r.Run.AwaitMessage(r.context(), resource, text))
}

// AwaitDone waits until a step on a resource has succeeded.
func (r *Run) AwaitDone(resource string) {
	r.t.Helper()
	Check(r.t, r.Run.AwaitDone(r.context(), resource))
}

// Wait waits for the command's end, whatever its exit code.
func (r *Run) Wait() cli.Result {
	r.t.Helper()
	result, err := r.Run.Wait(r.context())
	Check(r.t, err)
	return result
}

// Succeed waits for the command, which must succeed.
func (r *Run) Succeed() cli.Result {
	r.t.Helper()
	result := r.Wait()
	if result.ExitCode != 0 {
		r.t.Fatalf("pulumi exited with code %d:\n%s", result.ExitCode, result.Output)
	}
	return result
}

// Fail waits for the command, which must fail.
func (r *Run) Fail() cli.Result {
	r.t.Helper()
	result := r.Wait()
	if result.ExitCode == 0 {
		r.t.Fatalf("pulumi succeeded, but should have failed:\n%s", result.Output)
	}
	return result
}

func (r *Run) context() context.Context {
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	r.t.Cleanup(cancel)
	return ctx
}
