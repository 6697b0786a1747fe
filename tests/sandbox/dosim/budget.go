package dosim

import (
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// budget holds the times of one token's requests, oldest first. Each counts for a full hour.
type budget struct {
	spent []time.Time
}

func (b *budget) spend(requests int, at time.Time) {
	b.spent = append(b.spent, slices.Repeat([]time.Time{at}, requests)...)
	slices.SortFunc(b.spent, time.Time.Compare)
}

func (b *budget) since(start time.Time) []time.Time {
	first, _ := slices.BinarySearchFunc(b.spent, start.Add(1), time.Time.Compare)
	return b.spent[first:]
}

// admit counts a request if the limits allow it, and sets the headers that report on them.
func (b *budget) admit(header http.Header, options Options, throttled bool) bool {
	now := time.Now()
	b.spent = b.since(now.Add(-time.Hour))
	lastMinute := b.since(now.Add(-time.Minute))

	admitted, remaining := false, 0
	switch {
	case throttled:
		header.Set("Retry-After", seconds(options.RetryAfter))
	case len(b.spent) >= options.PerHour:
		// Only the limit per minute comes with Retry-After.
	case len(lastMinute) >= options.PerMinute:
		header.Set("Retry-After", seconds(lastMinute[0].Add(time.Minute).Sub(now)))
	default:
		b.spent = append(b.spent, now)
		admitted, remaining = true, options.PerHour-len(b.spent)
	}
	oldest := now
	if len(b.spent) > 0 {
		oldest = b.spent[0]
	}
	header.Set("Ratelimit-Limit", strconv.Itoa(options.PerHour))
	header.Set("Ratelimit-Remaining", strconv.Itoa(remaining))
	header.Set("Ratelimit-Reset", strconv.FormatInt(oldest.Add(time.Hour).Unix(), 10))
	return admitted
}

func seconds(length time.Duration) string { return strconv.Itoa(int(math.Ceil(length.Seconds()))) }
