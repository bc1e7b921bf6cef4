package builtin

import (
	"context"

	"quorum/backend/change"
	"quorum/backend/panel"
	"quorum/backend/signals"
)

// NewCard starts a card in this engine's name.
func NewCard(c *change.Change, settings panel.Settings) *panel.Card {
	card := panel.NewCard(c)
	card.Engine, card.RuleVersion, card.ConvergenceTarget = Engine, RuleVersion, settings.ConvergenceTarget
	return card
}

// Evaluate makes the built-in card for a change. It fails only when ctx ends.
func Evaluate(ctx context.Context, facts *signals.Facts, settings panel.Settings, disabledRules []string) (*panel.Card, error) {
	card := NewCard(facts.Change, settings)
	if !card.Describe(facts) {
		return card, nil
	}
	card.SetOverview(Overview(facts))
	discussion, err := panel.Discuss(ctx, Reviewers(facts, disabledRules), settings)
	if err != nil {
		return nil, err
	}
	card.LinesRead.Read = card.LinesRead.Total
	card.Conclude(discussion)
	return card, nil
}
