package history

import (
	"context"

	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/hours"
	"quorum/backend/metrics/risk"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// Card loads a stored card. People are named as .mailmap names them today.
func (h *History) Card(ctx context.Context, id int64) (*cards.Evaluation, error) {
	evaluation, err := h.Cards.Get(ctx, h.Repo.ID, id)
	if err != nil {
		return nil, err
	}
	card, mailmap := evaluation.Card, h.Repo.Mailmap.Load()
	card.Author = mailmap.Apply(card.Author)
	for i, person := range card.CoAuthors {
		card.CoAuthors[i] = mailmap.Apply(person)
	}
	if err := h.addAssistants(ctx, card); err != nil {
		return nil, err
	}
	return evaluation, h.applyOverlays(ctx, evaluation)
}

// applyOverlays adds to a stored card what history and the user have said since.
func (h *History) applyOverlays(ctx context.Context, evaluation *cards.Evaluation) error {
	card := evaluation.Card
	overlays, err := h.Overlays(ctx, evaluation.Target)
	if err != nil {
		return err
	}
	threshold, err := h.RiskThreshold(ctx)
	if err != nil {
		return err
	}
	risk.FlagHighRisk(card, threshold)
	card.Outcome = overlays.Outcome
	if card.Commits != nil {
		outcomes, err := h.OutcomesOf(ctx, []*digest.Commit{{Target: evaluation.Target, Parts: card.Hashes()}})
		if err != nil {
			return err
		}
		if outcome, known := outcomes[evaluation.Target]; known {
			card.Outcome = &outcome
		}
	}
	if card.Risk != nil && overlays.Recalibration != nil && overlays.Recalibration.Kept {
		card.PublishedRisk, card.Risk = card.Risk, new(overlays.Recalibration.Apply(*card.Risk))
	}
	card.SetHours(hours.ScaleFor(card.Engine, overlays.HoursScale), overlays.EnteredHours)
	return nil
}

// Overlays are what history and the user lay over one target's cards.
type Overlays struct {
	Recalibration *risk.Recalibration `json:"recalibration"`
	HoursScale    float64             `json:"scale"`
	EnteredHours  float64             `json:"entered"`
	Outcome       *card.Outcome       `json:"outcome"`
}

// Overlays returns those of a target, or with "" only the repository's own.
func (h *History) Overlays(ctx context.Context, target string) (Overlays, error) {
	return store.ScanJSON[Overlays](h.DB.Reader.QueryRowContext(ctx, `SELECT json_object(
		'recalibration', json((SELECT recalibration FROM tunings WHERE repository_id = ?1)),
		'scale', coalesce((SELECT hours_scale FROM tunings WHERE repository_id = ?1), 1),
		'entered', (SELECT credit ->> 'hours' FROM credits WHERE repository_id = ?1 AND target = ?2),
		'outcome', json((SELECT outcome FROM outcomes WHERE repository_id = ?1 AND target = ?2)))`, h.Repo.ID, target))
}

// RiskThreshold is the one level by which every card, list and report calls a risk high.
func (h *History) RiskThreshold(ctx context.Context) (risk.Threshold, error) {
	lastCard, err := h.Cards.LastEvaluationID(ctx)
	if err != nil {
		return risk.Threshold{}, err
	}
	return h.cache.threshold.Get(version{lastCard: lastCard}, func() (risk.Threshold, error) {
		commits, err := h.Cards.CountEvaluatedChanges(ctx, h.Repo.ID)
		if err != nil {
			return risk.Threshold{}, err
		}
		highest, err := h.Cards.HighestRisks(ctx, h.Repo.ID, risk.RisksNeeded(commits))
		return risk.NewThreshold(commits, highest), err
	})
}

// ShownVerdict is the verdict of a stored card once its risk is laid over it.
func ShownVerdict(reportCard cards.Summary, threshold risk.Threshold) digest.Verdict {
	if threshold.IsReachedBy(reportCard.Risk) {
		return reportCard.With(card.HighRisk)
	}
	return reportCard.Verdict
}

// WithCloseReads gives commits the verdicts that their cards show.
func (h *History) WithCloseReads(ctx context.Context, commits []*digest.Commit) ([]*digest.Commit, error) {
	threshold, err := h.RiskThreshold(ctx)
	return digest.WithCloseReads(commits, threshold.IsReachedBy), err
}

// Handled is the set of commits that the user has taken off the queue.
func (h *History) Handled(ctx context.Context) (map[string]bool, error) {
	targets, err := store.All(ctx, h.DB.Reader, store.ScanString, "SELECT target FROM handled WHERE repository_id = ?", h.Repo.ID)
	handled := make(map[string]bool, len(targets))
	for _, target := range targets {
		handled[target] = true
	}
	return handled, err
}
