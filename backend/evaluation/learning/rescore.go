package learning

import (
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
)

// Rescore lays marks and approved mutes over a card, in the place of any that it had. The discussion stays as it was,
// so with none of either the card is again what the panel made.
func Rescore(reportCard *card.Card, feedback []Feedback, constraints []Constraint) {
	if len(reportCard.Rounds) == 0 || len(reportCard.Findings) == 0 && reportCard.Rescoring == nil {
		return
	}
	all, kept, wrong := reportCard.AllFindings(), []card.Finding{}, []card.Finding(nil)
	for _, finding := range all {
		finding.Mark = markOn(finding, feedback, constraints)
		if finding.Mark != nil && finding.Mark.Judgement == card.Wrong {
			wrong = append(wrong, finding)
		} else {
			kept = append(kept, finding)
		}
	}
	last := reportCard.Rounds[len(reportCard.Rounds)-1]
	reportCard.Findings, reportCard.Rescoring = all, nil
	reportCard.Judge(last.Consensus, last.Convergence)
	reportCard.Findings = kept
	if wrong == nil {
		return
	}
	rescoring := &card.Rescoring{
		Dismissed:            wrong,
		ScoreBefore:          reportCard.Metrics.CommitScore,
		RecommendationBefore: reportCard.Recommendation,
	}
	opinions := card.Opinions{}
	for _, answer := range reportCard.LatestAssessments() {
		if reportCard.Engine == card.Builtin {
			answer = builtin.Without(answer, wrong)
		} else {
			answer = allowFor(answer, wrong)
		}
		rescoring.Assessments = append(rescoring.Assessments, answer)
		opinions[answer.AgentRole] = &answer.Metrics
	}
	reportCard.Rescoring = rescoring
	reportCard.Judge(opinions.Consensus(), opinions.Convergence())
}

// markOn lets a mark made by hand win over a mute.
func markOn(finding card.Finding, feedback []Feedback, constraints []Constraint) *card.Mark {
	if at := slices.IndexFunc(feedback, func(f Feedback) bool { return f.IsOn(finding) }); at >= 0 {
		return &feedback[at].Mark
	}
	for _, c := range constraints {
		if c.State == Approved && c.covers(finding.Rule, finding.File) {
			return &card.Mark{Judgement: card.Wrong, Reason: c.Text, Constraint: c.ID}
		}
	}
	return nil
}

// allowFor gives a model's reviewer back what the rules would charge for its wrong findings, since a model does not say what each one cost.
func allowFor(answer card.Assessment, wrong []card.Finding) card.Assessment {
	for _, finding := range wrong {
		for _, metric := range finding.Pillars {
			value, given := answer.Metrics.Get(metric)
			points := builtin.Penalty(finding.Severity)
			switch {
			case !given || finding.AgentRole != answer.AgentRole || points == 0:
				continue
			case metric == card.Quality || metric == card.Tests:
				value = min(10, value+points)
			case metric == card.Complexity:
				value = max(1, value-points)
			case metric == card.DebtAdded:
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
