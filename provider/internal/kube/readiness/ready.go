package readiness

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conventions"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/rules"
)

// Policy is the provider's say in what is ready.
type Policy struct {
	Rules rules.Set
	// Strict keeps an object from passing on no evidence.
	Strict bool
	// Library holds the rules for operators. The default is rules.BuiltIn.
	Library *rules.Library
}

func (p Policy) builtInRule(kind schema.GroupKind) (rules.Rule, error) {
	if IsKubernetes(kind.Group) {
		return rules.Rule{}, nil
	}
	return cmp.Or(p.Library, rules.BuiltIn).For(kind)
}

// NeedsDefinition reports whether a kind is left to the conventions, which read its CRD if they can.
func (r Rules) NeedsDefinition(kind schema.GroupKind) bool {
	if _, own := r.Policy.Rules.For(kind); own || len(r.Criteria) > 0 || IsKubernetes(kind.Group) {
		return false
	}
	rule, _ := r.Policy.builtInRule(kind)
	return rule.Current == nil
}

// ready lets the first that knows the kind decide: the user's rule, a built-in one, the conventions.
func (r Rules) ready(s snapshot) Verdict {
	switch {
	case s.own.Current != nil:
		return s.byOwnRule()
	case s.statusless:
		return yes("exists").verdict()
	case s.mayHold(s.builtIn.InProgress), s.holds(s.builtIn.Failed):
		return s.byBuiltInRule(false, cmp.Or(s.builtIn.InProgress, s.builtIn.Failed))
	case s.builtIn.Current != nil:
		return s.byBuiltInRule(s.holds(s.builtIn.Current), s.builtIn.Current)
	}
	if known, ok := s.byKind(); ok {
		return known.verdict()
	}
	switch answer, grounds := s.byConventions(); {
	case answer == conventions.NotYet:
		return Verdict{Reason: cmp.Or(s.message(), grounds)}
	case answer == conventions.Ready:
		return Verdict{Outcome: Passed, Reason: cmp.Or(s.message(), grounds)}
	case answer == conventions.Statusless, s.ofKubernetes:
		return yes("exists").verdict()
	default:
		return r.withoutEvidence(s, grounds)
	}
}

func (s snapshot) byConventions() (conventions.Answer, string) {
	return conventions.Read(conventions.Subject{
		Object: s.fields, Definition: s.Definition, Staleness: s.staleness,
		// Those of Kubernetes' own kinds that get here may have an empty status for good.
		HasStatus: s.HasStatus && !s.ofKubernetes,
	})
}

func (r Rules) withoutEvidence(s snapshot, grounds string) Verdict {
	verdict := Verdict{Outcome: Passed, NoEvidence: true, Reason: "exists, with no evidence that it is ready"}
	if r.Policy.Strict {
		verdict.Outcome, verdict.Reason = Waiting, "no evidence that it is ready, which strictReadiness needs"
	}
	verdict.Reason += fmt.Sprintf(`: %s; give criteria, or add to the provider's readinessRules a rule such as `+
		`{apiVersion: %s, kind: %s, current: "status.phase == 'Ready'"}`, grounds, s.GetAPIVersion(), s.GetKind())
	return verdict
}

// byOwnRule goes in Flux's order. Whether a failure stops the wait is for terminalFailure to say.
func (s snapshot) byOwnRule() Verdict {
	variables := s.ownVariables()
	var verdict Verdict
	for _, step := range []struct {
		key       string
		condition *expr.Condition
	}{{"inProgress", s.own.InProgress}, {"failed", s.own.Failed}, {"current", s.own.Current}} {
		if step.condition == nil {
			continue
		}
		holds, err := s.evaluateWith(step.condition, variables)
		if errors.Is(err, expr.ErrTooCostly) {
			return Verdict{Outcome: Fatal, Reason: "readinessRules: " + step.key + " " + err.Error()}
		}
		verdict.Reason = s.ownRuleSays(step.key, step.condition, holds)
		if err != nil {
			verdict.Reason = fmt.Sprintf("readinessRules: %s is undecided: %s", step.key, err) + s.trouble()
		}
		if holds && step.key == "current" {
			verdict.Outcome = Passed
		}
		if holds {
			break
		}
	}
	return verdict
}

func (s snapshot) ownRuleSays(key string, condition *expr.Condition, holds bool) string {
	said := fmt.Sprintf("readinessRules: %s is %t", key, holds) + s.seen(condition)
	if holds && key == "current" {
		return said
	}
	return said + s.trouble()
}

// trouble is the cause that the conventions find, if any, to end a sentence.
func (s snapshot) trouble() string {
	if answer, grounds := s.byConventions(); answer == conventions.NotYet {
		return "; " + grounds
	}
	return ""
}

// byBuiltInRule words a rule's answer: by its message, or else as the conventions do if they agree.
func (s snapshot) byBuiltInRule(ready bool, deciding *expr.Condition) Verdict {
	if message := s.message(); message != "" {
		return check{ready, message}.verdict()
	}
	answer, grounds := s.byConventions()
	if ready && answer == conventions.Ready || !ready && answer == conventions.NotYet {
		return check{ready, grounds}.verdict()
	}
	status := s.fields.At("status")
	reason := "ready by the rule for its kind"
	switch {
	case !ready && len(status) == 0:
		return no("no status yet; is its controller running?").verdict()
	case !ready:
		reason = "not " + reason
	}
	reason += s.seen(deciding)
	if status["conditions"] != nil {
		reason += "; " + conditionsPresent(status)
	}
	return check{ready, reason}.verdict()
}

func (s snapshot) message() string {
	if s.builtIn.Message == nil {
		return ""
	}
	return s.builtIn.Message.Text(context.Background(), s.builtInVariables())
}

// holds evaluates a part of the built-in rule. One that is left out or undecided is not true.
func (s snapshot) holds(condition *expr.Condition) bool {
	if condition == nil {
		return false
	}
	holds, _ := s.evaluateWith(condition, s.builtInVariables())
	return holds
}

// mayHold is holds for a part that keeps an object back, which an object too large to check must not get past.
func (s snapshot) mayHold(condition *expr.Condition) bool {
	if condition == nil {
		return false
	}
	holds, err := s.evaluateWith(condition, s.builtInVariables())
	return holds || errors.Is(err, expr.ErrTooCostly)
}

func (s snapshot) ownVariables() map[string]any {
	return rules.Variables(s.fields, s.currentConditions())
}

func (s snapshot) builtInVariables() map[string]any { return rules.WithEmptyParts(s.ownVariables()) }
