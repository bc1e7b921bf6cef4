package card

import (
	"cmp"
	"slices"
)

// Judgement is what a user thinks of a finding.
type Judgement string

// The judgements.
const (
	Useful Judgement = "useful"
	Wrong  Judgement = "wrong"
)

// Mark is a user's word on a finding.
type Mark struct {
	Judgement Judgement `json:"judgement"`
	Reason    string    `json:"reason"`
	// Constraint is the ID of the approved constraint that muted the finding, if no one marked it by hand.
	Constraint string `json:"constraint,omitempty"`
}

// Rescoring is how a card differs from its discussion, because some findings no longer count.
type Rescoring struct {
	Dismissed            []Finding      `json:"dismissed"`
	ScoreBefore          *float64       `json:"scoreBefore"`
	RecommendationBefore Recommendation `json:"recommendationBefore"`
	// Assessments take the place of the reviewers' last answers.
	Assessments []Assessment `json:"assessments"`
}

// AllFindings lists those that count and those that were dismissed, worst first.
func (c *Card) AllFindings() []Finding {
	all := append([]Finding{}, c.Findings...)
	if c.Rescoring != nil {
		all = append(all, c.Rescoring.Dismissed...)
	}
	slices.SortFunc(all, func(a, b Finding) int { return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), a.ID-b.ID) })
	return all
}
