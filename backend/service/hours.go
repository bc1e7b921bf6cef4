package service

import (
	"context"

	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/hours"
)

// scaleFor leaves a model's hours alone, since the scale is measured against the built-in estimates.
func scaleFor(engine string, scale float64) float64 {
	if engine != panel.Builtin {
		return 1
	}
	return scale
}

// tuneHours sets the repository's scale from all the times that were entered.
func (p *Project) tuneHours(ctx context.Context) error {
	credits, err := p.store.Credits(ctx, p.id)
	if err != nil {
		return err
	}
	var ratios []float64
	for target, credit := range credits {
		if credit.Hours == 0 {
			continue
		}
		current, err := p.store.Current(ctx, p.id, target, panel.Builtin)
		if err != nil {
			return err
		} else if current.ID == 0 {
			continue
		}
		evaluation, err := p.store.Evaluation(ctx, p.id, current.ID)
		if err != nil {
			return err
		} else if estimate, _ := evaluation.Card.Metrics.Get(panel.ActualTime); estimate > 0 && evaluation.Card.Commit != nil {
			ratios = append(ratios, credit.Hours/estimate)
		}
	}
	return p.store.SetHoursScale(ctx, p.id, hours.Scale(ratios))
}

// EnterHours records the time that an evaluation's work really took, or with 0 forgets it.
func (p *Project) EnterHours(ctx context.Context, evaluationID int64, hours float64) error {
	owner, evaluation, err := p.anyEvaluation(ctx, evaluationID)
	if err != nil {
		return err
	}
	credits, err := p.store.Credits(ctx, owner.id)
	if err != nil {
		return err
	}
	credit := credits[evaluation.Target]
	credit.Hours = hours
	return p.SetCredit(ctx, evaluationID, credit)
}
