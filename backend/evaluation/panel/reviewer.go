package panel

import (
	"context"
	"quorum/backend/card"
)

// Reviewer is one member of the panel, already given the change to review.
type Reviewer interface {
	Role() card.Role
	Review(ctx context.Context, request Request) (card.Assessment, error)
}

// Request is all that a reviewer learns from the panel. It never holds another reviewer's scores.
// In round 1 only Round is set.
type Request struct {
	Round     int
	Own       card.Assessment
	Consensus card.Metrics
	// Shifts says, from round 3 on, how the last round moved the consensus.
	Shifts   []card.Shift
	Concerns []card.Concern
	// Evidence holds the findings that the concerns cite and this reviewer has not seen.
	Evidence []card.Finding
	// Overruled holds the examinations that have just lowered or withdrawn this reviewer's own findings.
	Overruled []card.Examination
}
