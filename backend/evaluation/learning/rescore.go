package learning

import (
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/panel"
)

// Rescore lays marks and approved mutes over a card, in the place of any that it had. The discussion stays as it was,
// so with none of either the card is again what the panel made.
func Rescore(card *panel.Card, feedback []Feedback, constraints []Constraint) {
	if len(card.Rounds) == 0 || len(card.Findings) == 0 && card.Rescoring == nil {
		return
	}
	all, kept, wrong := card.AllFindings(), []panel.Finding{}, []panel.Finding(nil)
	for _, finding := range all {
		if finding.Mark = markOn(finding, feedback, constraints); finding.Mark != nil && finding.Mark.Judgement == panel.Wrong {
			wrong = append(wrong, finding)
		} else {
			kept = append(kept, finding)
		}
	}
	last := card.Rounds[len(card.Rounds)-1]
	card.Findings, card.Rescoring = all, nil
	card.Judge(last.Consensus, last.Convergence)
	if card.Findings = kept; wrong == nil {
		return
	}
	rescoring := &panel.Rescoring{Dismissed: wrong, ScoreBefore: card.Metrics.CommitScore, RecommendationBefore: card.Recommendation}
	opinions := panel.Opinions{}
	for _, answer := range card.LatestAssessments() {
		if card.Engine == panel.Builtin {
			answer = builtin.Without(answer, wrong)
		} else {
			answer = allowFor(answer, wrong)
		}
		rescoring.Assessments, opinions[answer.AgentRole] = append(rescoring.Assessments, answer), &answer.Metrics
	}
	card.Rescoring = rescoring
	card.Judge(opinions.Consensus(), opinions.Convergence())
}

// markOn lets a mark made by hand win over a mute.
func markOn(finding panel.Finding, feedback []Feedback, constraints []Constraint) *panel.Mark {
	if at := slices.IndexFunc(feedback, func(f Feedback) bool { return f.IsOn(finding) }); at >= 0 {
		return &feedback[at].Mark
	}
	for _, c := range constraints {
		if c.State == Approved && c.covers(finding.Rule, finding.File) {
			return &panel.Mark{Judgement: panel.Wrong, Reason: c.Text, Constraint: c.ID}
		}
	}
	return nil
}

// allowFor gives a model's reviewer back what the rules would charge for its wrong findings, since a model does not say what each one cost.
func allowFor(answer panel.Assessment, wrong []panel.Finding) panel.Assessment {
	for _, finding := range wrong {
		for _, metric := range finding.Pillars {
			value, given := answer.Metrics.Get(metric)
			points := builtin.Penalty(finding.Severity)
			switch {
			case !given || finding.AgentRole != answer.AgentRole || points == 0:
				continue
			case metric == panel.Quality || metric == panel.Tests:
				value = min(10, value+points)
			case metric == panel.Complexity:
				value = max(1, value-points)
			case metric == panel.DebtAdded:
				const hoursPerPoint = 0.5
				value = max(0, value-hoursPerPoint*points)
			default:
				continue
			}
			answer.Metrics.Set(metric, stats.Round(value, 2))
			answer.Details += " (Its " + metric.Label() + " is now " + metric.Format(value) + ", since a finding was marked wrong.)"
		}
	}
	return answer
}
