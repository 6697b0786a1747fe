package conventions

import "strings"

// polarity is what it means when a condition or a flag with some name is true, and when it is not.
type polarity int

const (
	// unclear names say nothing when true, and are more often good than bad.
	unclear polarity = iota
	// informative names, such as UpdateAvailable, are not about health.
	informative
	// essential names, such as Synced or DatabaseReady, must be true.
	essential
	// supporting names, such as VolumeAttached, must be true unless the object says that it is Ready.
	supporting
	// favourable names, such as Active, speak for an object, but a healthy one may do without.
	favourable
	// milestone names, such as Scheduled, must be true but prove nothing: more is to come.
	milestone
	// pause names, such as Suspended, explain why nothing else may be reported.
	pause
	// activity names, such as Reconciling, must not be true, nor must negative ones such as Degraded.
	activity
	negative
)

var (
	essentialHeads = setOf(`ready healthy synced synchronized insync uptodate reconciled succeeded success successful valid accepted
		admitted programmed established`)
	essentialNames   = setOf("resolvedrefs readytouse isready ishealthy")
	favourableHeads  = setOf("active enabled current latest inuse allowed updated upgraded scaled restored migrated")
	informativeHeads = setOf("managed limited deprecated upgradeable upgradable migratable")
	milestoneNames   = setOf("created initialized initialised scheduled podscheduled launched started submitted running")
	// waitingWords go before what is not so yet, as in WaitingForNodesReady.
	waitingWords = setOf("waiting awaiting pending")
	offers       = setOf("update updates upgrade upgrades version")
)

func polarityOf(name string) polarity {
	// A type may start with its operator's domain.
	w := split(name[strings.LastIndexByte(name, '/')+1:])
	head, joined := w.head(), strings.Join(w, "")
	switch m := w.meaning(); {
	case m == warning, informativeHeads(head), head == "available" && w.has(offers):
		return informative
	case m == failed, m == lacking:
		return negative
	case waitingWords(w.at(0)), m == busy && head == "up":
		return activity
	case milestoneNames(joined):
		return milestone
	case favourableHeads(head):
		return favourable
	case essentialHeads(head), essentialNames(joined), m.good() && len(w) == 1:
		return essential
	case meaningOf(head).good():
		return supporting
	case m == idle, meaningOf(head) == idle:
		return pause
	// An unknown "-ing" is no activity here: types such as ContinuousArchiving name a feature.
	case m == busy && w.has(func(word string) bool { return meaningOf(word) == busy }):
		return activity
	case m.good():
		return favourable
	}
	return unclear
}
