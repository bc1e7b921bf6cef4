package digest

import (
	"slices"

	"github.com/samber/lo"

	"quorum/backend/evaluation/panel"
)

// Verdict is what a list says of a card.
type Verdict struct {
	Recommendation panel.Recommendation
	// CloseReads has each reason once. Label says what a change with no score is.
	CloseReads []panel.CloseReadReason
	Label      string
}

// VerdictOf is the card's own.
func VerdictOf(card *panel.Card) Verdict {
	reasons := lo.Map(card.CloseRead, func(read panel.CloseRead, _ int) panel.CloseReadReason { return read.Reason })
	return Verdict{card.Recommendation, lo.Uniq(reasons), card.Label}
}

// With adds reasons for a close read. The recommendation follows as it does in Card.Recommend.
func (v Verdict) With(reasons ...panel.CloseReadReason) Verdict {
	v.CloseReads = slices.Concat(v.CloseReads, reasons)
	if len(v.CloseReads) > 0 && v.Recommendation != panel.NeedsWork {
		v.Recommendation = panel.NeedsDiscussion
	}
	return v
}

// IsReadClosely reports whether the card needs discussion for the sake of a close read.
func (v Verdict) IsReadClosely() bool {
	return v.Recommendation == panel.NeedsDiscussion && len(v.CloseReads) > 0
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
			verdict = verdict.With(panel.HighRisk)
		}
		if len(verdict.CloseReads) > 0 {
			shown[i] = new(*c)
			shown[i].Recommendation, shown[i].CloseReads = verdict.Recommendation, verdict.CloseReads
		}
	}
	return shown
}

// withoutCloseReads is the recommendation that the card would have if it asked for none.
func withoutCloseReads(card *panel.Card) panel.Recommendation {
	if len(card.CloseRead) == 0 {
		return card.Recommendation
	}
	plain := *card
	plain.CloseRead = nil
	return plain.Recommend()
}
