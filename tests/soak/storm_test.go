package soak

import (
	"math/rand/v2"
	"time"
)

// hazard is a part of the world that can break, in one way at a time.
type hazard struct {
	name   string
	faults []fault
	mend   func() error
}

type fault struct {
	name  string
	begin func()
}

// hanging names the faults that hold replies back, and deliver them when they are mended.
const hanging = "hanging"

// outage is one fault in a storm. Its start counts from that of the round.
type outage struct {
	name          string
	start, length time.Duration
	begin         func()
	end           func() error
}

func (h hazard) outage(f fault, start, length time.Duration) outage {
	return outage{h.name + ": " + f.name, start, length, f.begin, h.mend}
}

// storm holds each hazard's outages, in order. Those of different hazards overlap freely.
type storm [][]outage

// drawStorm uses every fault once, for a part of an equal share of the time.
func drawStorm(random *rand.Rand, hazards []hazard, length time.Duration) storm {
	drawn := make(storm, len(hazards))
	for i, h := range hazards {
		share := length / time.Duration(max(len(h.faults), 2))
		for slot, next := range random.Perm(len(h.faults)) {
			lasts := between(random, share/10, share*6/10)
			start := time.Duration(slot)*share + between(random, 0, share-lasts)
			drawn[i] = append(drawn[i], h.outage(h.faults[next], start, lasts))
		}
	}
	return drawn
}

// always adapts a repair that cannot fail.
func always(mend func()) func() error {
	return func() error {
		mend()
		return nil
	}
}
