package await

import (
	"context"
	"time"
)

// limit is the one deadline of a wait, and the setting that it came from.
type limit struct {
	length time.Duration
	name   string
	// note tells the reader of a timeout which setting it was, where that is not obvious.
	note string
	// advice follows the note when more time may help.
	advice string
}

func limitOf(ctx context.Context, options Options, start time.Time) limit {
	deadline, hasCustom := ctx.Deadline()
	custom := deadline.Sub(start)
	switch {
	case hasCustom && options.Timeout == 0:
		return limit{custom, "customTimeouts", "the limit is the resource's customTimeouts", ""}
	case hasCustom && custom < options.Timeout:
		return limit{custom, "customTimeouts", "the limit is the resource's customTimeouts, which is shorter than its timeout", ""}
	case hasCustom:
		return limit{options.Timeout, "timeout", "the limit is the resource's timeout, which is shorter than its customTimeouts", ""}
	case options.Timeout > 0:
		return limit{options.Timeout, "timeout", "", ""}
	default:
		return limit{options.DefaultTimeout, "the provider's defaultTimeout", "the limit is the provider's defaultTimeout", "; set timeout to wait longer"}
	}
}
