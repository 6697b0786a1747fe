package await

import (
	"context"
	"errors"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/duration"
)

// Sleep lets time pass and counts it down. Only its context cuts it short.
func Sleep(ctx context.Context, length time.Duration, report func(string)) error {
	start := time.Now()
	for left := length; left > 0; left = length - time.Since(start) {
		report("sleeping, " + duration.Format(left) + " left")
		select {
		case <-time.After(length - time.Since(start) - nextMark(left)):
		case <-ctx.Done():
			slept := "after sleeping for " + duration.Format(time.Since(start))
			if errors.Is(ctx.Err(), context.Canceled) {
				return &Error{Interrupted: true, message: "interrupted " + slept}
			}
			return &Error{message: "timed out " + slept + "\nthe limit is the resource's customTimeouts"}
		}
	}
	if length > 0 {
		report("slept for " + duration.Format(length))
	}
	return nil
}

// nextMark is the time left at the next line of a countdown. A CI log keeps every line, so only
// the last few seconds are counted one by one.
func nextMark(left time.Duration) time.Duration {
	const finalCount = 5 * time.Second
	if left <= finalCount {
		return (left - 1).Truncate(time.Second)
	}
	return max((left - 1).Truncate(heartbeat), finalCount)
}
