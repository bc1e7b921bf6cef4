package builtin

import (
	"context"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// Evaluate makes the built-in card for a change. It fails only when ctx ends.
func Evaluate(ctx context.Context, measured *facts.Change, settings panel.Settings, disabledRules []string) (*panel.Card, error) {
	card := panel.NewCard(measured.Change)
	card.Engine, card.RuleVersion, card.ConvergenceTarget = panel.Builtin, RuleVersion, settings.ConvergenceTarget
	if !card.Describe(measured) {
		return card, nil
	}
	var unanalysed []string
	for _, file := range measured.Files {
		if file.Counted() && file.IsCode() && !syntax.ForPath(file.Path).Structural() {
			unanalysed = append(unanalysed, text.Code(file.Path))
		}
	}
	card.Limit(unanalysed, "Only the language-neutral rules were applied to %s.")
	card.SetOverview(Overview(measured))
	discussion, err := panel.Discuss(ctx, Reviewers(measured, disabledRules), settings)
	if err != nil {
		return nil, err
	}
	card.LinesRead.Read = card.LinesRead.Total
	card.Conclude(discussion)
	return card, nil
}
