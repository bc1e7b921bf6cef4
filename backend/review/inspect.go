package review

import (
	"context"

	"quorum/backend/base/jobs"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/evaluation/evidence"
	"quorum/backend/evaluation/rules"
	"quorum/backend/metrics/risk"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
)

// Inspect makes a built-in card for the gate, and stores nothing. The change has no say in how it is judged: the kinds of its files
// come from its base, and a file that only looks generated is still searched for keys.
func (r *Reviewer) Inspect(ctx context.Context, c *change.Change, team config.Team, reports []*evidence.Report) (*card.Card, error) {
	plan, err := r.planUnder(ctx, team, Options{Reports: reports, wholePanel: true})
	if err != nil {
		return nil, err
	}
	c.Attributes, err = r.Repo.Git.AttributesOfBase(c)
	if err != nil {
		return nil, err
	}
	evaluation := &cards.Evaluation{Summary: cards.Summary{Target: keyOf(c), EngineVersion: plan.version}}
	err = jobs.Recover(r.Log, func() (err error) {
		measured := r.measure(c, plan)
		evaluation.Card, err = r.Evaluator.review(ctx, measured, plan)
		if err == nil {
			evaluation.Card.AddFindings(rules.KeysInUncounted(measured, plan.repository.DisabledRules))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	err = r.Marks.Apply(ctx, evaluation, plan.Lessons)
	risk.FlagHighRisk(evaluation.Card, risk.FixedThreshold) // a ranked one would depend on the cards that this machine has
	evaluation.Card.SetHours(1, 0)
	return evaluation.Card, err
}

// keyOf is what a change's cards are stored under.
func keyOf(c *change.Change) string {
	switch c.Origin {
	case change.FromCommit, change.FromLanding:
		return c.Commit.Key()
	case change.FromRange:
		return repository.RangeKey(c)
	}
	return string(c.Origin) + ":" + c.Identity()
}
