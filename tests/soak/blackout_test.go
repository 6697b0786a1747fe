package soak

import "time"

// A blackout is the one round that is not drawn by chance, which seldom lines it up. Each target
// is ready when its wait starts. Then every network goes silent with no error, and the target
// fails unseen. stableFor runs out before the replies that were held back arrive.
const (
	blackoutStart     = time.Second
	blackoutFailure   = blackoutStart + 300*time.Millisecond
	blackoutStableFor = 4500 * time.Millisecond
	blackoutEnd       = 5 * time.Second
	blackoutTimeout   = 6 * time.Second
)

func blackout(w *world) ([]script, storm) {
	var scripts []script
	for _, s := range w.scenarios {
		scripts = append(scripts, script{
			scenario:  s,
			changes:   []change{{0, true}, {blackoutFailure, false}},
			timeout:   blackoutTimeout,
			stableFor: blackoutStableFor,
		})
	}
	var silence storm
	for _, h := range w.hazards {
		for _, f := range h.faults {
			if f.name == hanging {
				silence = append(silence, []outage{h.outage(f, blackoutStart, blackoutEnd-blackoutStart)})
			}
		}
	}
	return scripts, silence
}
