package main

import (
	"os/exec"
	"path/filepath"
	"time"
)

// pluginStart is the time until a plugin prints its port, which is what the engine waits for.
func (b *bench) pluginStart() []row {
	baseline := filepath.Join(b.scratch, "baseline")
	b.goTool("build", "-ldflags=-s -w", "-o", baseline, "./tests/bench/baseline")
	measure := func(path string) func(int) time.Duration {
		return func(int) time.Duration {
			startedAt := time.Now()
			plugin := b.start(exec.Command(path))
			defer plugin.Kill()
			return plugin.printed("\n", 1).Sub(startedAt)
		}
	}
	ours, peer := medians(101, measure(b.plugin), measure(b.installed(baseline)))
	return []row{{work: "plugin start", unit: "ms", ours: ours, peer: peer, peerName: "no resources", maxRatio: 1.3}}
}
