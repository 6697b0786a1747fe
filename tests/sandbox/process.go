package sandbox

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// Process is a child program in a process group of its own. On Linux it ends with its parent, even one
// that is killed.
type Process struct {
	cmd    *exec.Cmd
	output *os.File
	done   chan struct{}
}

// Start finds a program and starts it.
func Start(name string, args ...string) (*Process, error) {
	path, err := Find(name)
	if err != nil {
		return nil, err
	}
	return StartCommand(exec.Command(path, args...))
}

// StartCommand starts a prepared command. Streams that the caller left unset are kept for Output.
func StartCommand(cmd *exec.Cmd) (*Process, error) {
	return StartCommandWith(cmd, syscall.SIGKILL)
}

// StartCommandWith is StartCommand for a program that has children of its own to stop: when the parent
// dies it gets the given signal in place of SIGKILL.
func StartCommandWith(cmd *exec.Cmd, onParentDeath syscall.Signal) (*Process, error) {
	// Unlike a pipe, a file neither breaks when we die nor holds up Wait while a grandchild has it open.
	output, err := os.CreateTemp("", "pulumi-wait-output-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(output.Name()); err != nil {
		return nil, err
	}
	if cmd.Stdout == nil {
		cmd.Stdout = output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = output
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	signalOnParentDeath(cmd.SysProcAttr, onParentDeath)

	p := &Process{cmd: cmd, output: output, done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux sends the signal when the starting thread ends, so keep that thread for the child's life.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.done)
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait() // ExitCode reports the outcome.
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// PID is the process id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed once the process has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// Exited reports whether the process has exited.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// ExitCode waits for the process. It is -1 if a signal ended it.
func (p *Process) ExitCode() int {
	<-p.done
	return p.cmd.ProcessState.ExitCode()
}

// Output is everything written so far to stdout and stderr.
func (p *Process) Output() string {
	text, err := io.ReadAll(io.NewSectionReader(p.output, 0, math.MaxInt64))
	if err != nil {
		return fmt.Sprintf("%s\n(reading the output: %v)", text, err)
	}
	return string(text)
}

// Signal signals the process group, as a terminal does. It does nothing once the process has exited.
func (p *Process) Signal(signal syscall.Signal) {
	if !p.Exited() {
		_ = syscall.Kill(-p.PID(), signal) // It may be exiting just now.
	}
}

// Kill ends the process group with SIGKILL and waits for the process.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.done
}

// Await calls check until it returns nil. If the process exits or ctx ends first, the error holds the
// last complaint and the end of the output.
func (p *Process) Await(ctx context.Context, check func() error) error {
	for {
		exited := p.Exited() // Read first, so that check still sees the last output.
		err := check()
		switch {
		case err == nil:
			return nil
		case exited:
			return p.failure(fmt.Sprintf("exited with code %d", p.ExitCode()), err)
		case ctx.Err() != nil:
			return p.failure("is still running", fmt.Errorf("%w: %w", ctx.Err(), err))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (p *Process) failure(state string, cause error) error {
	lines := strings.Split(p.Output(), "\n")
	tail := strings.Join(lines[max(0, len(lines)-80):], "\n")
	return fmt.Errorf("%s %s: %w\n%s", filepath.Base(p.cmd.Path), state, cause, tail)
}
