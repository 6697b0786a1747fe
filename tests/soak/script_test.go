package soak

import (
	"math/rand/v2"
	"time"
)

// patience is how long a target that stays ready may go unnoticed once the storm is over. A
// healthy run comes nowhere near it. It is less than the time after which the provider replaces a
// silent watch, which would hide a lost event.
const patience = 90 * time.Second

// script is the life of one wait and its target. Its times count from the start of the round.
type script struct {
	scenario  scenario
	operation operation
	// The first change is made before the round starts.
	changes []change
	start   time.Duration

	timeout   time.Duration
	stableFor time.Duration
	// customTimeouts gives the timeout as that resource option, and not as an input.
	customTimeouts bool
	// interruptAfter, if set, cancels the wait as Ctrl-C does.
	interruptAfter time.Duration
	// mustPass means that the target ends up ready, and that the wait has time to see it.
	mustPass bool
}

type change struct {
	at    time.Duration
	ready bool
}

// drawScripts deals the scenarios in turn. The first wait of each is a create, and has to pass.
func drawScripts(random *rand.Rand, scenarios []scenario, count int, storm time.Duration) []script {
	scripts := make([]script, count)
	for i := range scripts {
		scripts[i] = drawScript(random, storm, i < len(scenarios) || chance(random, 25))
		scripts[i].scenario = scenarios[i%len(scenarios)]
		if operations := []operation{creating, creating, updating, refreshing, importing}; i >= len(scenarios) {
			scripts[i].operation = operations[random.IntN(len(operations))]
		}
	}
	return scripts
}

func drawScript(random *rand.Rand, storm time.Duration, mustPass bool) script {
	s := script{start: between(random, 0, storm*8/10), mustPass: mustPass, customTimeouts: chance(random, 20)}
	if chance(random, 25) {
		s.stableFor = between(random, 3*time.Second, 4*time.Second)
	}
	// The engine's timeouts are cut to whole seconds.
	s.timeout = (s.stableFor + between(random, 2*time.Second, 7*time.Second)).Truncate(time.Second)
	end := min(s.start+s.timeout, storm)

	// A target that was ready until just before its wait shows up any answer from a cache.
	s.changes = []change{{0, chance(random, 30)}, {max(s.start-between(random, -100*time.Millisecond, time.Second), 0), false}}
	flaps := chance(random, 60)
	for at := s.start + between(random, 0, 3*time.Second); at < end; at += between(random, 200*time.Millisecond, 3*time.Second) {
		if flaps && chance(random, 50) {
			s.changes = append(s.changes, change{at, true})
			at += between(random, 0, 700*time.Millisecond)
		}
		s.changes = append(s.changes, change{at, false})
	}
	switch {
	case mustPass:
		s.changes = append(s.changes, change{end, true})
		s.timeout = storm + patience
	case chance(random, 25):
		s.interruptAfter = between(random, time.Millisecond, s.timeout)
	}
	return s
}

func chance(random *rand.Rand, percent int) bool { return random.IntN(100) < percent }

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return (least + time.Duration(random.Int64N(int64(most-least)))).Truncate(time.Millisecond)
}
