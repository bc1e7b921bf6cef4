package card

import (
	"slices"

	"quorum/backend/base/stats"
)

// ScorePart is one term of the commit score.
type ScorePart struct {
	Name string `json:"name"`
	// Value runs from 1 to 10, higher being better. Share is its weight among the parts that were assessed.
	Value float64 `json:"value"`
	Share float64 `json:"share"`
}

// CommitScore is the weighted mean of quality, tests, simplicity and net debt for the change's size
// in meaningful lines. It is nil when none of them was assessed.
func CommitScore(consensus Metrics, lines int) (*float64, []ScorePart) {
	parts := []ScorePart{}
	if quality, ok := consensus.Get(Quality); ok {
		parts = append(parts, ScorePart{"quality", quality, 0.35})
	}
	if tests, ok := consensus.Get(Tests); ok {
		parts = append(parts, ScorePart{"tests", tests, 0.30})
	}
	if complexity, ok := consensus.Get(Complexity); ok {
		parts = append(parts, ScorePart{"simplicity", stats.Round(11-complexity, 2), 0.20})
	}
	if debt, ok := consensus.NetDebt(); ok {
		// The allowance keeps a few minutes of debt from sinking a one-line change.
		const noDebt, pointsPerHour, allowance = 9, 3, 50
		perHundredLines := 100 * debt / float64(lines+allowance)
		parts = append(parts, ScorePart{"debt", stats.Round(max(1, min(10, noDebt-pointsPerHour*perHundredLines)), 2), 0.15})
	}
	if len(parts) == 0 {
		return nil, parts
	}
	var sum, weights float64
	for _, part := range parts {
		sum, weights = sum+part.Value*part.Share, weights+part.Share
	}
	for i := range parts {
		parts[i].Share = stats.Round(parts[i].Share/weights, 3)
	}
	return new(stats.Round(sum/weights, 1)), parts
}

// Recommendation is a card's verdict.
type Recommendation string

// The verdicts, in the order in which they are tried.
const (
	NeedsWork         Recommendation = "needs work"
	NeedsDiscussion   Recommendation = "needs discussion"
	NotAssessed       Recommendation = "not assessed"
	ShipWithFollowUps Recommendation = "ship with follow-ups"
	Ship              Recommendation = "ship"
)

// PassingScore is the commit score under which a change needs work.
const PassingScore = 5

// Recommend gives the first verdict that applies. Low convergence counts only for a model: rules that weigh different evidence do not disagree.
func (c *Card) Recommend() Recommendation {
	has := func(severity Severity) bool {
		return slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Severity == severity })
	}
	score := c.Metrics.CommitScore
	isDivided := c.Engine != Builtin && c.ConvergenceScore != nil && *c.ConvergenceScore < LowConvergence
	switch {
	case has(Critical) || score != nil && *score < PassingScore:
		return NeedsWork
	case len(c.CloseRead) > 0 || isDivided:
		return NeedsDiscussion
	case score == nil:
		return NotAssessed
	case has(Major):
		return ShipWithFollowUps
	}
	return Ship
}
