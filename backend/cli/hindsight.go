package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/render/doc"
	"quorum/backend/repository"
)

func (p *Program) hindsightCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hindsight",
		Short: "Check the scores and the risk against the fixes and reverts that followed",
		Args:  cobra.NoArgs,
		Long: "Check the scores and the risk against the fixes and reverts that followed.\n" +
			"The built-in reviewers first evaluate whatever the integration branch has that is new to them.",
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				backlog, err := project.Reviewer.Backlog(ctx, dates.Period{})
				if err != nil {
					return err
				}
				if err := p.runWithBar(ctx, backlog, 0, nil); err != nil {
					return err
				}
				if err := project.Hindsight.FollowOutcomes(ctx); err != nil {
					return err
				}
				record, err := project.Hindsight.TrackRecord(ctx)
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(record, true)
				}
				var blocks []doc.Block
				for _, sentence := range record.Summary {
					blocks = append(blocks, doc.Paragraph{Text: doc.Sentence(sentence)})
				}
				return p.printBlocks(append(blocks, sheetBlocks(hindsight.TrackSheets(record))...), "")
			})
		},
	}
}

func (p *Program) hoursCommand() *cobra.Command {
	return &cobra.Command{
		Use: "hours REV HOURS", Short: "Enter the time that a commit really took; 0 forgets it", Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			hours, err := strconv.ParseFloat(args[1], 64)
			if err != nil {
				return fault.New(fault.Usage, "the hours must be a number, such as 1.5, not %q", args[1])
			}
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				evaluation, err := project.Reviewer.Shown(ctx, repository.RevisionTarget(args[0]), "")
				if err != nil {
					return err
				}
				if err := project.Hours.Enter(ctx, evaluation.ID, hours); err != nil {
					return err
				}
				evaluation, err = project.History.Card(ctx, evaluation.ID)
				if err != nil {
					return err
				}
				if hours == 0 {
					return p.tell(evaluation.Card, "Its time is an estimate again.")
				}
				return p.tell(
					evaluation.Card,
					fmt.Sprintf("Recorded %v h. This repository's other estimates move toward the times that you enter.", hours),
				)
			})
		},
	}
}
