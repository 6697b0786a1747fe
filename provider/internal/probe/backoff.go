package probe

import "time"

// backoffStep leaves room for 77 attempts in the default timeout of 10 minutes.
const backoffStep = 200 * time.Millisecond

// Backoff spaces out attempts that hang up in the middle of a server's handshake. MySQL blocks a
// host after 100 of those in a row (max_connect_errors), and with it the application on that host.
type Backoff struct{ pause time.Duration }

// Next counts one such attempt, and returns the least pause after it.
func (b *Backoff) Next() time.Duration {
	b.pause += backoffStep
	return b.pause
}
