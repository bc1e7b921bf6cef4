package overview

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/review/cardview"
)

// addNeeds lists the changes that need work or a close read, each with its reason.
func (s Service) addNeeds(ctx context.Context, o *Overview, entries []*Entry) error {
	// The reason in its own words takes reading the card. Past these, its kind will do.
	const mostRead = 60
	handled, err := s.History.Handled(ctx)
	if err != nil {
		return err
	}
	needing := lo.Filter(entries, func(e *Entry, _ int) bool { return e.gist.NeedsAttention() })
	slices.SortStableFunc(needing, worstFirst)
	for i, e := range needing {
		e.IsHandled = e.gist.IsHandled(handled)
		e.Reason = text.Capitalize(lo.CoalesceOrEmpty(cardview.Reasons(e.gist.CloseReads), "its score is low")) + "."
		if i < mostRead {
			evaluation, err := s.History.Card(ctx, e.gist.ID)
			if err != nil {
				return err
			}
			e.Reason = lo.CoalesceOrEmpty(reasonOn(evaluation.Card), e.Reason)
		}
		if e.gist.Recommendation == card.NeedsWork {
			o.NeedsWork = append(o.NeedsWork, e)
		}
		if len(e.gist.CloseReads) > 0 {
			o.CloseRead = append(o.CloseRead, e)
		}
	}
	return nil
}

func reasonOn(reportCard *card.Card) string {
	worst := lo.FirstOrEmpty(reportCard.Findings)
	switch {
	case reportCard.Recommendation == card.NeedsWork && worst.Severity.Rank() >= card.Minor.Rank():
		return worst.Message
	case len(reportCard.CloseRead) > 0:
		read := reportCard.CloseRead[0]
		if read.Reason == card.HighRisk && len(reportCard.RiskReasons) > 0 {
			return "Risk is high. " + reportCard.RiskReasons[0].Text
		}
		return cardview.CloseReadText(read)
	}
	return ""
}

// open lists those that have not been handled, those that need work first.
func (o Overview) open() []*Entry {
	return lo.Reject(lo.Union(o.NeedsWork, o.CloseRead), func(e *Entry, _ int) bool { return e.IsHandled })
}
