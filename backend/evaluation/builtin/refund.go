package builtin

import (
	"slices"

	"quorum/backend/card"
	"quorum/backend/evaluation/rules"
)

// Penalty is the most that a finding of some severity costs a score.
func Penalty(severity card.Severity) float64 { return penalties[severity].points }

// Without gives a built-in reviewer's answer as it stands once some findings are known to be wrong. What each one cost is given back
// in a step of its own. If the finding that a change is untested is wrong, so is the measure behind it, and tests are not assessed.
func Without(answer card.Assessment, wrong []card.Finding) card.Assessment {
	s := &scoreSheet{reasons: slices.Clone(answer.Reasons)}
	for _, reason := range answer.Reasons {
		if slices.ContainsFunc(wrong, func(f card.Finding) bool { return isChargeFor(f, reason) }) {
			refund := s.add(reason.Metric, -reason.Effect, "Given back, since this does not count: %s", reason.Text)
			refund.File, refund.Line, refund.Side = reason.File, reason.Line, reason.Side
		}
	}
	if slices.ContainsFunc(wrong, func(f card.Finding) bool { return rules.Named(f.Rule).Restates == card.Tests }) {
		s.reasons = slices.DeleteFunc(s.reasons, func(r card.Reason) bool { return r.Metric == card.Tests })
	}
	rescored := s.assessment()
	answer.Metrics, answer.Reasons = rescored.Metrics, rescored.Reasons
	return answer
}

func isChargeFor(f card.Finding, reason card.Reason) bool {
	return reason.File == f.File && reason.Line == f.Line && (reason.Text == f.Message || reason.Metric == rules.Named(f.Rule).Restates)
}
