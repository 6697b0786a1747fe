// Package awaittest runs a source through the real loop in the background, for tests that play the
// target in the meantime. It works on virtual time too.
package awaittest

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/await"
)

// Run is one wait.
type Run[R any] struct {
	// Cancel interrupts the wait.
	Cancel context.CancelFunc

	t        testing.TB
	reported await.Signal
	done     chan struct{}
	outcome  await.Outcome[R]
	err      error

	mu       sync.Mutex
	statuses []string
}

// Start begins a wait that ends with the test at the latest. Its timeout defaults to 3 minutes.
func Start[R any](t testing.TB, options await.Options, open func(life context.Context) await.Source[R]) *Run[R] {
	life, cancel := context.WithCancel(t.Context())
	r := &Run[R]{Cancel: cancel, t: t, reported: await.NewSignal(), done: make(chan struct{})}
	options.DefaultTimeout = 3 * time.Minute
	options.Report = func(line string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.statuses = append(r.statuses, line)
		r.reported.Notify()
	}
	source := open(life)
	go func() {
		defer close(r.done)
		defer cancel()
		r.outcome, r.err = await.Until(life, source, options)
	}()
	t.Cleanup(func() { <-r.done })
	return r
}

// Ended reports whether the wait is over.
func (r *Run[R]) Ended() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// Statuses returns the status lines so far.
func (r *Run[R]) Statuses() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.statuses)
}

// AwaitStatus returns once a status line has held the text.
func (r *Run[R]) AwaitStatus(text string) {
	r.t.Helper()
	for {
		ended, all := r.Ended(), strings.Join(r.Statuses(), "\n")
		if strings.Contains(all, text) {
			return
		}
		if ended {
			r.t.Fatalf("the wait ended (%v) with no status that holds %q:\n%s", r.err, text, all)
		}
		select {
		case <-r.reported:
		case <-r.done:
		}
	}
}

// Passes waits for the end, which must be a pass.
func (r *Run[R]) Passes() await.Outcome[R] {
	r.t.Helper()
	if <-r.done; r.err != nil {
		r.t.Fatalf("the wait failed: %v", r.err)
	}
	return r.outcome
}

// Fails waits for the end, which must be an error that holds each of the texts.
func (r *Run[R]) Fails(texts ...string) await.Error {
	r.t.Helper()
	<-r.done
	failure, failed := r.err.(*await.Error) //nolint:errorlint // Until never wraps it.
	if !failed {
		r.t.Fatalf("the wait passed: %s", r.outcome.Summary)
	}
	for _, text := range texts {
		if !strings.Contains(failure.Error(), text) {
			r.t.Errorf("the error lacks %q:\n%v", text, failure)
		}
	}
	return *failure
}
