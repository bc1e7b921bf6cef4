package builtin

import (
	"context"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/closeread"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/overview"
	"quorum/backend/evaluation/panel"
)

// Evaluate makes the built-in card for a change. It fails only when ctx ends.
func Evaluate(ctx context.Context, measured *facts.Change, settings panel.Settings, disabledRules []string) (*panel.Card, error) {
	card, reviewable := StartCard(measured)
	card.Engine, card.RuleVersion, card.ConvergenceTarget = panel.Builtin, RuleVersion, settings.ConvergenceTarget
	if !reviewable {
		return card, nil
	}
	unanalysed := lo.Map(measured.Select(isUnreadCode), func(file *facts.File, _ int) string { return text.Code(file.Path) })
	card.Limit(unanalysed, "Only the language-neutral rules were applied to %s.")
	card.SetOverview(overview.Of(measured))
	// Rules can find no logic in a language that they do not read, where a model may.
	card.NothingToJudge = card.NothingToJudge || len(unanalysed) > 0 && !measured.HasLogic()
	settings.EvidenceOnly = true
	discussion, err := panel.Discuss(ctx, Reviewers(measured, disabledRules, settings.MaxRounds), settings)
	if err != nil {
		return nil, err
	}
	// Simplicity and debt alone would give the best scores to the changes with least in them.
	consensus := discussion.Rounds[len(discussion.Rounds)-1].Consensus
	card.NothingToJudge = card.NothingToJudge || consensus.CodeQuality == nil && consensus.TestCoverage == nil
	card.LinesRead.Read = card.LinesRead.Total
	card.Conclude(discussion)
	return card, nil
}

// StartCard fills in what needs no reviewer, whichever engine is to judge: the files, the label and the close reads.
func StartCard(measured *facts.Change) (card *panel.Card, reviewable bool) {
	card = panel.NewCard(measured.Change)
	reviewable = card.Describe(measured)
	card.Label = overview.Label(measured)
	isAllRead := len(measured.Select((*facts.File).IsCode)) > 0 && len(measured.Select(isUnreadCode)) == 0
	card.NothingToJudge = measured.Routine() != "" || isAllRead && !measured.HasLogic()
	card.CloseRead = closeread.Find(measured)
	card.Recommendation = card.Recommend()
	return card, reviewable
}

func isUnreadCode(file *facts.File) bool { return file.IsCode() && !file.After.Language.Structural() }
