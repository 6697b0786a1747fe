// Package heap tunes the garbage collector for a process that should start quickly, and then
// mostly waits. A GOGC in the environment is left to set the collector's pace.
package heap

import (
	"os"
	"runtime/debug"
	"time"
)

var paced = os.Getenv("GOGC") == ""

// The libraries allocate some 10 MB as they load, and collecting meanwhile takes a fifth of the
// start. This package imports none of them, so it is loaded before those that allocate most.
func init() {
	if paced {
		debug.SetGCPercent(-1)
	}
}

// StartCollector must be called first in main. Its pace trades a little CPU for a smaller heap.
func StartCollector() {
	if paced {
		debug.SetGCPercent(50)
	}
	ReleaseSoon()
}

// ReleaseSoon returns the garbage of the work at hand to the system, once that work has been
// answered. An idle process would keep it.
func ReleaseSoon() { time.AfterFunc(100*time.Millisecond, debug.FreeOSMemory) }
