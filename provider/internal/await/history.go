package await

import (
	"fmt"
	"slices"
	"time"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/duration"
)

// How a wait began and how it ended say the most, so a long history loses its middle.
const (
	historyHead = 3
	historyTail = 7
)

type history struct {
	entries []historyEntry
	skipped int
}

type historyEntry struct {
	at      time.Duration
	summary string
}

func (h *history) add(at time.Duration, summary string) {
	if len(h.entries) == historyHead+historyTail {
		h.entries = slices.Delete(h.entries, historyHead, historyHead+1)
		h.skipped++
	}
	h.entries = append(h.entries, historyEntry{at, summary})
}

func (h *history) lines(clean func(string) string) []string {
	if len(h.entries) == 0 {
		return nil
	}
	times := make([]string, len(h.entries))
	width := 0
	for i, entry := range h.entries {
		times[i] = duration.Format(entry.at.Truncate(time.Second))
		width = max(width, len(times[i]))
	}
	lines := []string{"history:"}
	for i, entry := range h.entries {
		if i == historyHead && h.skipped > 0 {
			lines = append(lines, fmt.Sprintf("  %*s  (%d more)", width, "", h.skipped))
		}
		lines = append(lines, fmt.Sprintf("  %*s  %s", width, times[i], clean(entry.summary)))
	}
	return lines
}
