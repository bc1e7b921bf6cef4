package trends

import (
	"context"

	"quorum/backend/base/text"
	"quorum/backend/metrics/history"
)

// PlanStandings tells how the running plans of a filter's team stand. The package that has the plans provides it.
type PlanStandings func(context.Context, history.Filter) (Standings, error)

// Standings adds up some plans. Its JSON keys may be added to, and never renamed.
type Standings struct {
	Plans int `json:"plans"`
	// Counts words how many key results have each status.
	Counts string `json:"summary"`
	// Team has the key results of the team's own plan. AtRisk has anyone's that are at risk or off track.
	Team   []KeyResult `json:"team"`
	AtRisk []KeyResult `json:"-"`
}

// KeyResult is one as it stands.
type KeyResult struct {
	// Owner is a person's name, or a team's. OwnerKey finds their plans.
	Owner    string `json:"owner"`
	OwnerKey string `json:"ownerKey"`
	Text     string `json:"text"`
	Status   string `json:"status"`
	SoFar    string `json:"soFar"`
}

// Sentence words the key result with its status.
func (kr KeyResult) Sentence() string {
	sentence := text.Capitalize(kr.Status) + ", " + kr.Owner + ": " + kr.Text + "."
	if kr.SoFar != "" {
		sentence += " So far: " + kr.SoFar + "."
	}
	return sentence
}
