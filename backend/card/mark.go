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

// SetMuted names what comments mute. Muting a critical finding is a close read.
func (c *Card) SetMuted(muted []Finding) {
	const most = 50
	slices.SortStableFunc(muted, func(a, b Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	c.Muted = muted[:min(len(muted), most)]
	for _, f := range c.Muted {
		if f.Severity == Critical {
			c.CloseRead = append(c.CloseRead, CloseRead{
				Reason: CheckSoftened, File: f.File, Line: f.Line, Side: f.Side, Excerpt: f.Excerpt,
				Message: "A comment mutes a critical finding: " + f.Message,
			})
		}
	}
}

// AddFindings adds some that no reviewer made to a finished card. They bear on its verdict, and not on its scores.
func (c *Card) AddFindings(findings []Finding) {
	if len(findings) == 0 {
		return
	}
	lastID := 0
	for _, f := range c.Findings {
		lastID = max(lastID, f.ID)
	}
	for _, round := range c.Rounds {
		for _, examination := range round.Examinations {
			lastID = max(lastID, examination.Finding.ID)
		}
	}
	for i, f := range findings {
		f.ID = lastID + 1 + i
		c.Findings = append(c.Findings, f)
	}
	c.Findings = c.AllFindings()
	c.Recommendation = c.Recommend()
}
