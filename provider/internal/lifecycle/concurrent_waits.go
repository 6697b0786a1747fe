package lifecycle

import "sync"

const starvationHint = "other waits were running, and each holds one of the engine's --parallel slots: " +
	"if this stack creates the target, add it to the wait's dependsOn or raise --parallel"

// concurrentWaits knows whether waits ran side by side. The engine does not tell a provider its --parallel
// limit, so any other wait may be what kept a target from being created.
type concurrentWaits struct {
	mu      sync.Mutex
	running int
	joined  int
}

// join counts a wait as running until leave is called, which reports whether others ran too.
func (c *concurrentWaits) join() (leave func() (withOthers bool)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running++
	c.joined++
	othersAtStart, ticket := c.running > 1, c.joined
	return func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.running--
		return othersAtStart || c.joined != ticket
	}
}
