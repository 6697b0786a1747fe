package readiness

import (
	"github.com/pulumi-wait/pulumi-wait/provider/internal/expr"
	"github.com/pulumi-wait/pulumi-wait/provider/internal/kube/readiness/conditions"
)

// terminalFailure says why an object will never pass, or is empty. Only states that are documented
// as final count: most that look bad can heal.
func (s snapshot) terminalFailure(r Rules) string {
	if s.own.Current != nil {
		return s.failureByOwnRule()
	}
	if s.holds(s.builtIn.Failed) && !s.holds(s.builtIn.InProgress) {
		return s.byBuiltInRule(false, s.builtIn.Failed).Reason
	}
	if reason := s.failureByKind(r); reason != "" {
		return reason
	}
	if condition := findCondition(s.fields, "Progressing"); condition.Text("reason") == "ProgressDeadlineExceeded" && s.staleness(condition) == "" {
		return conditions.Why(condition)
	}
	return s.firstTrue("stalled", "Stalled")
}

func (s snapshot) failureByOwnRule() string {
	holds := func(condition *expr.Condition) (holds bool) {
		if condition != nil {
			holds, _ = s.evaluateWith(condition, s.ownVariables())
		}
		return holds
	}
	if holds(s.own.Failed) && !holds(s.own.InProgress) {
		return s.ownRuleSays("failed", s.own.Failed, true)
	}
	return ""
}

func (s snapshot) failureByKind(r Rules) string {
	switch s.kind.String() {
	case "Job.batch":
		// FailureTarget says the same while the Job's pods are still stopping. Criteria may be
		// waiting for Failed itself, so they are given the time.
		if len(r.Criteria) > 0 {
			return s.firstTrue("failed", "Failed")
		}
		return s.firstTrue("failed", "Failed", "FailureTarget")
	case "Pod":
		if r.Named && podFinished(s.fields) {
			return podEnd(s.fields)
		}
	case "CertificateSigningRequest.certificates.k8s.io":
		return joined("; ", s.firstTrue("denied", "Denied"), s.firstTrue("failed", "Failed"))
	case "CustomResourceDefinition.apiextensions.k8s.io":
		if names := findCondition(s.fields, "NamesAccepted"); conditions.IsFalse(names) && s.staleness(names) == "" {
			return conditions.Describe(names)
		}
	}
	return ""
}

// firstTrue words the first of some conditions that is true, or is empty.
func (s snapshot) firstTrue(opening string, conditionTypes ...string) string {
	for _, conditionType := range conditionTypes {
		if condition := s.currentlyTrue(conditionType); condition != nil {
			return joined(": ", opening, conditions.Why(condition))
		}
	}
	return ""
}
