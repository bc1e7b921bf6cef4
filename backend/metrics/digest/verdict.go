package digest

import (
	"slices"

	"github.com/samber/lo"

	"quorum/backend/card"
)

// Verdict is what a list says of a card.
type Verdict struct {
	Recommendation card.Recommendation
	// CloseReads has each reason once. Label says what a change with no score is.
	CloseReads []card.CloseReadReason
	Label      string
}

// VerdictOf is the card's own.
func VerdictOf(reportCard *card.Card) Verdict {
	reasons := lo.Map(reportCard.CloseRead, func(read card.CloseRead, _ int) card.CloseReadReason { return read.Reason })
	return Verdict{reportCard.Recommendation, lo.Uniq(reasons), reportCard.Label}
}

// With adds reasons for a close read. The recommendation follows as it does in Card.Recommend.
func (v Verdict) With(reasons ...card.CloseReadReason) Verdict {
	v.CloseReads = slices.Concat(v.CloseReads, reasons)
	if len(v.CloseReads) > 0 && v.Recommendation != card.NeedsWork {
		v.Recommendation = card.NeedsDiscussion
	}
	return v
}

// IsReadClosely reports whether the card needs discussion for the sake of a close read.
func (v Verdict) IsReadClosely() bool {
	return v.Recommendation == card.NeedsDiscussion && len(v.CloseReads) > 0
}

// Verdict has no close read unless the commit came from WithCloseReads.
func (c *Commit) Verdict() Verdict { return Verdict{c.Recommendation, c.CloseReads, c.Label} }

// WithCloseReads gives commits the verdicts that their cards show. It is for lists of work and a repository's
// figures, and never for a figure about a person. The commits given are not changed.
func WithCloseReads(commits []*Commit, isHigh func(risk *float64) bool) []*Commit {
	shown := slices.Clone(commits)
	for i, c := range commits {
		verdict := c.Verdict().With(c.StoredCloseReads...)
		if isHigh(c.Risk) {
			verdict = verdict.With(card.HighRisk)
		}
		if len(verdict.CloseReads) > 0 {
			shown[i] = new(*c)
			shown[i].Recommendation, shown[i].CloseReads = verdict.Recommendation, verdict.CloseReads
		}
	}
	return shown
}

// withoutCloseReads is the recommendation that the card would have if it asked for none.
func withoutCloseReads(card *card.Card) card.Recommendation {
	if len(card.CloseRead) == 0 {
		return card.Recommendation
	}
	plain := *card
	plain.CloseRead = nil
	return plain.Recommend()
}
