package review

import (
	"context"
	"time"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/evidence"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/rules"
	"quorum/backend/metrics/risk"
	"quorum/backend/models"
	"quorum/backend/scanner"
)

// Evaluator has the panel judge a change. It needs no repository, and stores no card.
type Evaluator struct {
	Reader *facts.Reader
	Models models.Service
	Paths  config.Paths
	Now    func() time.Time
}

// EvaluateFile reviews a diff file that belongs to no repository, and so stores nothing.
func (e Evaluator) EvaluateFile(ctx context.Context, path string, options Options) (*card.Card, error) {
	plan, err := e.plan(ctx, options, repositoryInputs{})
	if err != nil {
		return nil, err
	}
	c, err := scanner.ReadPatch(path)
	if err != nil {
		return nil, err
	}
	card, err := e.review(ctx, e.measure(c, plan), plan)
	if err == nil {
		risk.FlagHighRisk(card, risk.FixedThreshold)
		card.SetHours(1, 0)
	}
	return card, err
}

func (e Evaluator) measure(c *change.Change, plan plan) *facts.Change {
	return e.Reader.Read(c, plan.repository.Globs, plan.patterns...)
}

func (e Evaluator) review(ctx context.Context, measured *facts.Change, plan plan) (card *card.Card, err error) {
	c, given := measured.Change, evidence.Of(measured, plan.reports)
	measured.Coverage = given.Coverage
	if plan.model != nil {
		watched, record := e.Models.Watch(ctx, models.Task{
			Engine: plan.version.Engine, Title: reviewTitle(c), Folder: plan.root, Commit: c.Commit.Hash, Kind: quality.Overview,
		})
		card, err = plan.reviewWithModel(watched, measured)
		record(card)
		if err == nil {
			rules.AddWarnings(card, measured, plan.repository.DisabledRules)
		}
	} else {
		card, err = builtin.Evaluate(ctx, measured, plan.panel, plan.repository.DisabledRules)
	}
	if err != nil {
		return nil, err
	}
	given.AddTo(card)
	if len(card.Rounds) > 0 {
		risk.AssessRisk(card, measured)
	}
	card.EvaluatedAt = e.timestamp()
	if card.Date.IsZero() {
		card.Date = card.EvaluatedAt
	}
	return card, nil
}

func (e Evaluator) timestamp() time.Time { return e.Now().UTC().Truncate(time.Second) }
