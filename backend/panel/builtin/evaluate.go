package builtin

import (
	"context"

	"quorum/backend/panel"
	"quorum/backend/signals"
	"quorum/backend/signals/source"
	"quorum/backend/text"
)

// Evaluate makes the built-in card for a change. It fails only when ctx ends.
func Evaluate(ctx context.Context, facts *signals.Facts, settings panel.Settings, disabledRules []string) (*panel.Card, error) {
	card := panel.NewCard(facts.Change)
	card.Engine, card.RuleVersion, card.ConvergenceTarget = panel.Builtin, RuleVersion, settings.ConvergenceTarget
	if !card.Describe(facts) {
		return card, nil
	}
	var unanalysed []string
	for _, file := range facts.Files {
		if file.Counted() && file.IsCode() && !source.ForPath(file.Path).Structural() {
			unanalysed = append(unanalysed, text.Code(file.Path))
		}
	}
	card.Limit(unanalysed, "Only the language-neutral rules were applied to %s.")
	card.SetOverview(Overview(facts))
	discussion, err := panel.Discuss(ctx, Reviewers(facts, disabledRules), settings)
	if err != nil {
		return nil, err
	}
	card.LinesRead.Read = card.LinesRead.Total
	card.Conclude(discussion)
	return card, nil
}
