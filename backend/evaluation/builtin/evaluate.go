package builtin

import (
	"context"

	"quorum/backend/evaluation/closeread"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// Evaluate makes the built-in card for a change. It fails only when ctx ends.
func Evaluate(ctx context.Context, measured *facts.Change, settings panel.Settings, disabledRules []string) (*panel.Card, error) {
	card, reviewable := StartCard(measured)
	card.Engine, card.RuleVersion, card.ConvergenceTarget = panel.Builtin, RuleVersion, settings.ConvergenceTarget
	if !reviewable {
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
	settings.EvidenceOnly = true
	discussion, err := panel.Discuss(ctx, Reviewers(measured, disabledRules), settings)
	if err != nil {
		return nil, err
	}
	card.LinesRead.Read = card.LinesRead.Total
	card.Conclude(discussion)
	return card, nil
}

// StartCard fills in what needs no reviewer, whichever engine is to judge: the files, and the close reads.
func StartCard(measured *facts.Change) (card *panel.Card, reviewable bool) {
	card = panel.NewCard(measured.Change)
	reviewable = card.Describe(measured)
	card.CloseRead = closeread.Find(measured)
	card.Recommendation = card.Recommend()
	return card, reviewable
}
