package transit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/suggest"
)

// The states that the rules name.
const (
	pending           = "pending"
	available         = "available"
	pendingAcceptance = "pendingAcceptance"
	deleted           = "deleted"
	failed            = "failed"
	rejected          = "rejected"
	associated        = "associated"
)

// States are the states that a wait accepts.
type States []string

// ParseGatewayStates reads states in any letter case. None stands for the default.
func ParseGatewayStates(texts []string) (States, error) {
	return parseStates(texts, []string{pending, available, "modifying", "deleting", deleted})
}

// ParseAttachmentStates reads states in any letter case. None stands for the default.
func ParseAttachmentStates(texts []string) (States, error) {
	return parseStates(texts, []string{
		"initiating", "initiatingRequest", pendingAcceptance, pending, available, "modifying", "rollingBack",
		"failing", failed, "rejecting", rejected, "deleting", deleted,
	})
}

func parseStates(texts, known []string) (States, error) {
	if len(texts) == 0 {
		return States{available}, nil
	}
	var states States
	for _, text := range texts {
		i := slices.IndexFunc(known, func(state string) bool { return strings.EqualFold(state, strings.TrimSpace(text)) })
		if i < 0 {
			return nil, fmt.Errorf("must be among %s, not %q%s", strings.Join(known, ", "), text, suggest.DidYouMean(text, known))
		}
		if !states.has(known[i]) {
			states = append(states, known[i])
		}
	}
	return states, nil
}

func (s States) String() string { return strings.Join(s, " or ") }

// AllDead reports whether none of the states is that of a working attachment.
func (s States) AllDead() bool { return !slices.ContainsFunc(s, isAlive) }

func (s States) has(state string) bool { return slices.Contains(s, state) }

// reachableFrom reports whether an object in this state is, or may yet be, in a wanted one.
func (s States) reachableFrom(state string) bool {
	return isAlive(state) || s.has(state) || s.has(fateOf(state))
}

// fateOf returns the final state that a dead or dying object ends in, and "" for any other.
// A state that AWS adds later thus counts as alive, and keeps a wait going.
func fateOf(state string) string {
	switch state {
	case "failing", failed:
		return failed
	case "rejecting", rejected:
		return rejected
	case "deleting", deleted:
		return deleted
	default:
		return ""
	}
}

func isAlive(state string) bool { return fateOf(state) == "" }

func isFinal(state string) bool { return state != "" && fateOf(state) == state }
