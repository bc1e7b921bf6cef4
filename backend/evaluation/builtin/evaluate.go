package builtin

import (
	"context"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/closeread"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/overview"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
)

// Evaluate makes the built-in card for a change. It fails only when ctx ends.
func Evaluate(ctx context.Context, measured *facts.Change, settings panel.Settings, disabledRules []string) (*card.Card, error) {
	reportCard, reviewable := StartCard(measured)
	reportCard.Engine = card.Builtin
	reportCard.RuleVersion = RuleVersion
	reportCard.ConvergenceTarget = settings.ConvergenceTarget
	if !reviewable {
		return reportCard, nil
	}
	unanalysed := lo.Map(measured.Select(isUnreadCode), func(file *facts.File, _ int) string { return text.Code(file.Path) })
	reportCard.Limit(unanalysed, "Only the language-neutral rules were applied to %s.")
	reportCard.SetOverview(overview.Of(measured))
	// Rules can find no logic in a language that they do not read, where a model may.
	reportCard.NothingToJudge = reportCard.NothingToJudge || len(unanalysed) > 0 && !measured.HasLogic()
	settings.EvidenceOnly = true
	report := rules.Run(measured, disabledRules)
	reportCard.SetMuted(report.Muted)
	discussion, err := panel.Discuss(ctx, seat(measured, report, settings.MaxRounds), settings)
	if err != nil {
		return nil, err
	}
	// Simplicity and debt alone would give the best scores to the changes with least in them.
	consensus := discussion.Rounds[len(discussion.Rounds)-1].Consensus
	reportCard.NothingToJudge = reportCard.NothingToJudge || consensus.CodeQuality == nil && consensus.TestCoverage == nil
	reportCard.LinesRead.Read = reportCard.LinesRead.Total
	reportCard.Conclude(discussion)
	return reportCard, nil
}

// StartCard fills in what needs no reviewer, whichever engine is to judge: the files, the label and the close reads.
func StartCard(measured *facts.Change) (reportCard *card.Card, reviewable bool) {
	reportCard = card.New(measured.Change)
	reviewable = panel.Describe(reportCard, measured)
	reportCard.Label = overview.Label(measured)
	isAllRead := len(measured.Select((*facts.File).IsCode)) > 0 && len(measured.Select(isUnreadCode)) == 0
	reportCard.NothingToJudge = measured.Routine() != "" || isAllRead && !measured.HasLogic()
	reportCard.CloseRead = closeread.Find(measured)
	reportCard.Recommendation = reportCard.Recommend()
	return reportCard, reviewable
}

func isUnreadCode(file *facts.File) bool { return file.IsCode() && !file.After.Language.Structural() }
