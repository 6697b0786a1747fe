package conventions

import (
	"strings"
	"sync"
)

// meaning is what a word, or a few of them, say about an object.
type meaning int

// Of the words in one text, the one with the highest meaning decides.
const (
	unknown meaning = iota
	// neutral is for words such as "logging", which would be taken for work in progress.
	neutral
	healthy
	// finished is healthy, and also ends the work that is named before it: "ScalingComplete".
	finished
	// unused is for a feature that is switched off.
	unused
	idle
	busy
	// lacking is a healthy word, denied: "NotReady".
	lacking
	warning
	failed
)

func (m meaning) good() bool { return m == healthy || m == finished }

var vocabulary = sync.OnceValue(func() map[string]meaning {
	known := map[string]meaning{}
	for m, list := range map[meaning]string{
		neutral: `alerting autoscaling archiving auditing billing binding caching clustering load balancing logging mapping
			messaging monitoring networking peering pooling profiling routing setting sharding spring string thing tracing
			during nothing everything something`,
		healthy: `ready healthy available active running ok okay green up online alive live operational normal stable steady
			good valid validated verified accepted admitted approved allowed authorized authenticated programmed established
			bound attached mounted connected reachable discoverable resolved synced synchronized synchronised insync uptodate
			current latest reconciled converged applied deployed installed provisioned configured created exists present
			initialized initialised bootstrapped registered enrolled joined issued signed published released promoted
			enforced compliant satisfied fulfilled allocated reserved assigned scheduled launched started activated enabled
			updated upgraded scaled restored imported migrated replicated propagated distributed generated populated
			processed loaded stored uploaded downloaded built compiled delivered advertised adopted exposed secured unsealed
			serving listening watching streaming working passing succeeding inuse inservice implemented realized ensured provided`,
		finished: `complete completed done finished succeeded success successful successfully passed pass`,
		unused:   `disabled skipped unmanaged unused ignored excluded excludes`,
		idle: `paused suspended stopped halted hibernated hibernating sleeping asleep frozen shutdown poweredoff poweroff off cordoned
			inactive standby maintenance unknown undefined unspecified indeterminate inconclusive superseded`,
		busy: `pending progressing progress inprogress ongoing waiting wait awaiting queued enqueued init
			submitted requested initiated planned required requires needed needs outdated stale outofsync outofdate
			creating provisioning initializing initialising initialization bootstrapping starting booting launching
			preparing installing deploying applying configuring reconfiguring reconciling syncing synchronizing processing
			updating upgrading downgrading modifying changing patching scaling resizing expanding shrinking rolling
			restarting rebooting reloading recreating replacing migrating rebalancing recovering repairing remediating
			restoring importing cloning copying uploading downloading pulling building issuing renewing rotating
			validating verifying planning scheduling attaching connecting joining registering activating promoting
			finalizing finalising retry retrying failover switchover draining pausing suspending resuming stopping
			deleting terminating destroying removing uninstalling decommissioning deprovisioning settingup shuttingdown`,
		warning: `warn warning warnings yellow amber orange uncertain`,
		failed: `fail fails failed failing failure failures error errors errored erroneous err exception fatal panic fault
			faulted faulty broken bad red critical down dead offline degraded impaired unstable partial partially incomplete
			invalid illegal malformed misconfigured incompatible unsupported inconsistent insufficient mismatch mismatched
			conflict conflicts conflicted conflicting duplicate corrupt corrupted missing lost dangling orphan orphaned notfound alreadyexists limitreached
			rejected refused denied declined forbidden unauthorized revoked expired blocked stalled stuck terminal
			abort aborted canceled cancelled abandoned interrupted killed evicted crash crashed crashing crashloop backoff
			timeout timedout exceeded exhausted throttled pressure fallback rollback rolledback drifted diverged
			disconnected unschedulable unresponsive unrecoverable irrecoverable noncompliant outofservice abnormal problem
			problems issues violated cannot unable deleted terminated destroyed removed uninstalled`,
	} {
		for word := range strings.FieldsSeq(list) {
			known[word] = m
		}
	}
	return known
})

// phrases count as one word, however they are divided.
var phrases = setOf(`uptodate insync outofsync outofdate inprogress inuse inservice outofservice timedout backoff crashloop
	rollback rolledback notfound settingup shutdown shuttingdown poweredoff noncompliant atprovider alreadyexists limitreached`)

// setOf builds its set on first use, so that no start of the plugin pays for it.
func setOf(list string) func(word string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
	return func(word string) bool { return set()[word] }
}
