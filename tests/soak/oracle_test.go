package soak

import "time"

// history is the oracle: what was done to one target, and when. It owes nothing to the provider.
type history []entry

// entry is a change, which took effect at some instant from began to done.
type entry struct {
	state
	began, done time.Time
}

// spell is a time outside which the target cannot have been in a state.
type spell struct {
	state
	from, until time.Time
}

// apply makes a change and records it.
func (h *history) apply(to target, ready bool) error {
	e := entry{state: state{ready: ready, step: len(*h) + 1}, began: time.Now()}
	err := to.set(e.state)
	e.done = time.Now()
	*h = append(*h, e)
	return err
}

// readyBetween returns the ready spells, cut to the given times. Any doubt about when a change
// took effect goes in the provider's favour, so that a slow machine cannot cause a false alarm.
func (h history) readyBetween(start, end time.Time) []spell {
	var spells []spell
	for i, e := range h {
		s := spell{e.state, latest(e.began, start), end}
		if i+1 < len(h) {
			s.until = earliest(h[i+1].done, end)
		}
		if s.ready && !s.until.Before(s.from) {
			spells = append(spells, s)
		}
	}
	return spells
}

func earliest(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
