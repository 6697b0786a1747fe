package await

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

const maxFrames = 4

// Recover turns a panic into a finding that stops one wait, where it would end the plugin and so
// every wait. The loop does this for Observe and Explain. A goroutine that a source starts must
// defer it for itself:
//
//	defer await.Recover(func(crash await.Finding) { answers <- crash })
func Recover(report func(Finding)) {
	cause := recover()
	if cause == nil {
		return
	}
	crash := Crashed.Says("this wait crashed, which is a bug in pulumi-wait: %v", cause)
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more && len(crash.Details) < maxFrames; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			crash.Details = append(crash.Details, fmt.Sprintf("in %s (%s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line))
		}
	}
	report(crash)
}
