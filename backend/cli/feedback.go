package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/render"
)

func (p *Program) feedbackCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "feedback", Short: "Give feedback on findings and documents, and see whether it helps", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		p.markCommand(),
		p.precisionCommand(),
		p.proposalsCommand(),
		p.recordFeedbackCommand(),
		p.abCommand(),
		p.spanCommand(
			"report",
			"Report how often feedback raised a score",
			false,
			func(ctx context.Context, a *app.App, span documents.RecordQuery) (any, []render.Sheet, error) {
				result, err := a.Records.FeedbackReport(ctx, span)
				return result, documents.FeedbackSheets(result.Overall, result.Agents, result.Records), err
			},
		),
	)
	return command
}

func (p *Program) recordFeedbackCommand() *cobra.Command {
	var f quality.Feedback
	command := &cobra.Command{
		Use: "record PATH --before SCORE --after SCORE", Short: "Record an artifact's score before and after feedback", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return p.withApp(command.Context(), func(a *app.App) (err error) {
				f.Path = args[0]
				f, err = a.Records.RecordFeedback(command.Context(), f)
				if err != nil {
					return err
				}
				return p.tell(f, fmt.Sprintf("Recorded %s: %+g points.", f.ID, f.Delta))
			})
		},
	}
	flags := command.Flags()
	flags.Float64Var(&f.Before, "before", -1, "the `SCORE` before, from 0 to 100")
	flags.Float64Var(&f.After, "after", -1, "the `SCORE` after")
	flags.StringVar(&f.Agent, "agent", "", "the `NAME` of who was given the feedback")
	flags.StringVar(&f.Strategy, "strategy", "", "the `NAME` of the kind of feedback, for A/B tests")
	flags.StringVar(&f.Category, "category", "", "the artifact's `TYPE`")
	flags.Lookup("before").DefValue, flags.Lookup("after").DefValue = "0", "0" // help then shows no default
	return command
}

func (p *Program) abCommand() *cobra.Command {
	var alpha float64
	var fewest int
	command := &cobra.Command{
		Use: "ab A B", Short: "Compare two strategies, or two files of numbers, by Welch's t-test", Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			return p.withApp(command.Context(), func(a *app.App) error {
				trial, err := a.Records.CompareFeedback(command.Context(), args[0], args[1], alpha, fewest)
				if err != nil {
					return err
				}
				if trial.T == nil {
					return p.tell(trial, trial.Verdict)
				}
				return p.tell(
					trial,
					fmt.Sprintf(
						"%s\nt = %.3f, df = %.1f, d = %.2f, from %d and %d samples.",
						trial.Verdict,
						*trial.T,
						*trial.DF,
						*trial.D,
						trial.Samples[0],
						trial.Samples[1],
					),
				)
			})
		},
	}
	command.Flags().Float64Var(&alpha, "alpha", quality.UsualAlpha, "the `P` under which a difference is significant")
	command.Flags().IntVar(&fewest, "min-samples", quality.UsualFewest, "test only with `N` on each side")
	return command
}
