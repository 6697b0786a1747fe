package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// process is a running command whose output is stamped with the time of its arrival.
type process struct {
	*sandbox.Process
	bench *bench
	cmd   *exec.Cmd

	mu     sync.Mutex
	chunks []string
	times  []time.Time
}

func (b *bench) start(cmd *exec.Cmd) *process {
	p := &process{bench: b, cmd: cmd}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p, p, time.Second
	p.Process = must(sandbox.StartCommandWith(cmd, syscall.SIGINT))
	return p
}

func (p *process) Write(chunk []byte) (int, error) {
	now := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.chunks, p.times = append(p.chunks, string(chunk)), append(p.times, now)
	return len(chunk), nil
}

// printed waits until a text has been printed count times, and returns when that was.
func (p *process) printed(text string, count int) (at time.Time) {
	searched, carried := 0, ""
	p.bench.until(func() bool {
		exited := p.Exited()
		p.mu.Lock()
		defer p.mu.Unlock()
		for ; searched < len(p.chunks); searched++ {
			// The end of the chunk before is searched again, in case the text was split.
			chunk := carried + p.chunks[searched]
			if count -= strings.Count(chunk, text); count <= 0 {
				at = p.times[searched]
				return true
			}
			carried = chunk[max(len(chunk)-len(text)+1, 0):]
		}
		if exited {
			check(fmt.Errorf("%s ended without printing %q:\n%s", p.cmd.Path, text, strings.Join(p.chunks, "")))
		}
		return false
	})
	return at
}

// succeed waits for a clean end.
func (p *process) succeed() {
	if p.bench.until(p.Exited); p.ExitCode() != 0 {
		check(fmt.Errorf("%s failed:\n%s", p.cmd.Path, strings.Join(p.chunks, "")))
	}
}

func (p *process) interrupt() {
	p.Signal(syscall.SIGINT)
	<-p.Done()
}

// plugins returns the plugin processes that a run of the CLI has started. There is one for the
// resources, and one from which the YAML host got the schema.
func (p *process) plugins() []int {
	var pids []int
	for _, stat := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		text, _ := os.ReadFile(stat) // Other processes come and go.
		pid, rest, isPlugin := strings.Cut(string(text), " (pulumi-resource")
		if _, fields, _ := strings.Cut(rest, ") "); isPlugin && strings.Fields(fields)[1] == strconv.Itoa(p.PID()) {
			pids = append(pids, must(strconv.Atoi(pid)))
		}
	}
	return pids
}

// megabytes is the processes' proportional set size, in which a shared page counts once in all.
func megabytes(pids ...int) float64 {
	total := 0.0
	for _, pid := range pids {
		_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid)))), "\nPss:")
		total += must(strconv.ParseFloat(strings.Fields(rest)[0], 64)) * 1024 / 1e6
	}
	return total
}

// cpuSeconds is the user and system time that live processes have used.
func cpuSeconds(pids ...int) float64 {
	const ticksPerSecond = 100
	total := 0.0
	for _, pid := range pids {
		_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))), ") ")
		for _, ticks := range strings.Fields(rest)[11:13] {
			total += must(strconv.ParseFloat(ticks, 64)) / ticksPerSecond
		}
	}
	return total
}
