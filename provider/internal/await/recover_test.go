package await

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/scrub"
)

func TestAPanicFailsOnlyItsWait(t *testing.T) {
	options := Options{Timeout: time.Hour, Scrubber: scrub.Scrubber{}.With("hunter2")}
	source := Source[int]{Goal: "it", Observe: func(context.Context) Observation[int] { panic("cannot parse hunter2") }}
	_, err := Until(t.Context(), source, options)
	assert.Regexp(t, `^gave up after .*\nlast seen: this wait crashed.*: cannot parse \[secret\]\n  in .*\(recover_test.go:\d+\)`, err)

	source = Fixed[int]("it", Failed.Says("broken"))
	source.Explain = func(context.Context) []string { panic("no cause") }
	_, err = Until(t.Context(), source, options)
	assert.Regexp(t, `last seen: broken\n  this wait crashed.*: no cause`, err)
}
