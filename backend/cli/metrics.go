package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorum/backend/fault"
	"quorum/backend/quality"
	"quorum/backend/report"
	"quorum/backend/report/doc"
	"quorum/backend/service"
	"quorum/backend/store"
)

// spanCommand prints a report on a span of records. With no --since, that is the latest run if latest is set, and else all time.
func (p *Program) spanCommand(use, short string, latest bool, ask func(context.Context, *service.Service, store.Span) (any, []report.Sheet, error)) *cobra.Command {
	var agent, since string
	command := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			period, err := service.ParsePeriod(since, "", p.Now())
			if err != nil {
				return err
			}
			return p.withService(command.Context(), func(s *service.Service) error {
				result, sheets, err := ask(command.Context(), s, store.Span{Agent: agent, Since: period.Since, LatestRun: latest && since == ""})
				if err != nil {
					return err
				} else if p.json {
					return p.printJSON(result, true)
				}
				return p.printBlocks(sheetBlocks(sheets), "nothing is recorded for that")
			})
		},
	}
	command.Flags().StringVar(&agent, "agent", "", "only the agent or reviewer with this `NAME`")
	command.Flags().StringVar(&since, "since", "", "a `DATE`, or an age such as 30d (default: "+map[bool]string{true: "the latest run", false: "all time"}[latest]+")")
	return command
}

func sheetBlocks(sheets []report.Sheet) (blocks []doc.Block) {
	for _, sheet := range sheets {
		if len(sheet.Rows) > 0 {
			blocks = append(blocks, sheet.Blocks()...)
		}
	}
	return blocks
}

func (p *Program) tokensCommand() *cobra.Command {
	return p.spanCommand("metrics-tokens", "Report the tokens a line of documents and models' replies, by agent", true, func(ctx context.Context, s *service.Service, span store.Span) (any, []report.Sheet, error) {
		tokens, err := s.Tokens(ctx, span)
		return tokens, report.TokenSheets(tokens.Agents, tokens.Records), err
	})
}

func (p *Program) costCommand(name string) *cobra.Command {
	history := name == "cost-history"
	short := "Report what models have cost, by model and reviewer" + map[bool]string{true: ", day by day"}[history]
	return p.spanCommand(name, short, !history, func(ctx context.Context, s *service.Service, span store.Span) (any, []report.Sheet, error) {
		costs, err := s.Costs(ctx, span)
		return costs, costs.Sheets(history), err
	})
}

func (p *Program) feedbackCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "feedback", Short: "Give feedback on findings and documents, and see whether it helps", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(p.markCommand(), p.precisionCommand(), p.proposalsCommand(), p.recordFeedbackCommand(), p.abCommand(),
		p.spanCommand("report", "Report how often feedback raised a score", false, func(ctx context.Context, s *service.Service, span store.Span) (any, []report.Sheet, error) {
			result, err := s.Feedback(ctx, span)
			return result, report.FeedbackSheets(result.Overall, result.Agents, result.Records), err
		}))
	return command
}

func (p *Program) recordFeedbackCommand() *cobra.Command {
	var f quality.Feedback
	command := &cobra.Command{
		Use: "record PATH --before SCORE --after SCORE", Short: "Record an artifact's score before and after feedback", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return p.withService(command.Context(), func(s *service.Service) (err error) {
				f.Path = args[0]
				if f, err = s.RecordFeedback(command.Context(), f); err != nil {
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
			return p.withService(command.Context(), func(s *service.Service) error {
				trial, err := s.CompareFeedback(command.Context(), args[0], args[1], alpha, fewest)
				if err != nil {
					return err
				} else if trial.T == nil {
					return p.tell(trial, trial.Verdict)
				}
				return p.tell(trial, fmt.Sprintf("%s\nt = %.3f, df = %.1f, d = %.2f, from %d and %d samples.", trial.Verdict, *trial.T, *trial.DF, *trial.D, trial.Samples[0], trial.Samples[1]))
			})
		},
	}
	command.Flags().Float64Var(&alpha, "alpha", quality.UsualAlpha, "the `P` under which a difference is significant")
	command.Flags().IntVar(&fewest, "min-samples", quality.UsualFewest, "test only with `N` on each side")
	return command
}

func (p *Program) exportAIWG(ctx context.Context, folder string) error {
	if folder == "" || folder == "-" {
		return fault.New(fault.Usage, "--format aiwg needs a folder, such as --output .aiwg")
	}
	return p.withService(ctx, func(s *service.Service) error {
		summary, err := s.ExportAIWG(ctx, folder)
		if err != nil {
			return err
		}
		return p.tell(map[string]string{"summary": summary}, summary)
	})
}
