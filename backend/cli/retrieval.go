package cli

import (
	"io"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/review/docsearch"
)

func (p *Program) retrievalCommand() *cobra.Command {
	var since string
	var gate, forget bool
	command := &cobra.Command{
		Use:   "retrieval-report [REV]",
		Short: "Report on the model reviewers' searches of the docs",
		Long:  "Report on the searches behind one commit's current cards, or with no REV behind all of them.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			period, err := dates.ParsePeriod(since, "", p.Now())
			if err != nil {
				return err
			}
			ctx, revision := command.Context(), lo.FirstOrEmpty(args)
			return p.withProject(ctx, func(project *app.Project) error {
				if forget {
					return project.Docs.Clear(ctx, revision)
				}
				summary, err := project.Docs.Report(ctx, revision, period.Since)
				if err != nil {
					return err
				}
				if p.json {
					err = p.printJSON(summary, true)
				} else {
					_, err = io.WriteString(p.Stdout, text.Printable(docsearch.RetrievalMarkdown(summary)))
				}
				if err == nil && gate && !summary.GatePassed {
					return fault.New(fault.Gate, "the gate needs all five reviewers to look in the docs, and over 75%% of queries to find some")
				}
				return err
			})
		},
	}
	command.Flags().StringVar(&since, "since", "", "only queries made on or after `DATE`")
	command.Flags().BoolVar(&gate, "gate", false, "exit with 3 unless the gate passes")
	command.Flags().BoolVar(&forget, "clear", false, "forget the tracked queries")
	command.MarkFlagsMutuallyExclusive("clear", "gate")
	command.MarkFlagsMutuallyExclusive("clear", "since")
	return command
}
