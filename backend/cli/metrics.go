package cli

import (
	"context"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/documents"
	"quorum/backend/render"
)

// spanCommand prints a report on a span of records. With no --since, that is the latest run if latest is set, and else all time.
func (p *Program) spanCommand(
	use, short string,
	latest bool,
	ask func(context.Context, *app.App, documents.RecordQuery) (any, []render.Sheet, error),
) *cobra.Command {
	var agent, since string
	command := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			period, err := dates.ParsePeriod(since, "", p.Now())
			if err != nil {
				return err
			}
			return p.withApp(command.Context(), func(a *app.App) error {
				result, sheets, err := ask(
					command.Context(),
					a,
					documents.RecordQuery{Agent: agent, Since: period.Since, LatestRun: latest && since == ""},
				)
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(result, true)
				}
				return p.printBlocks(sheetBlocks(sheets), "nothing is recorded for that")
			})
		},
	}
	command.Flags().StringVar(&agent, "agent", "", "only the agent or reviewer with this `NAME`")
	command.Flags().
		StringVar(&since, "since", "", "a `DATE`, or an age such as 30d (default: "+lo.Ternary(latest, "the latest run", "all time")+")")
	return command
}

func (p *Program) tokensCommand() *cobra.Command {
	return p.spanCommand(
		"metrics-tokens",
		"Report the tokens a line of documents and models' replies, by agent",
		true,
		func(ctx context.Context, a *app.App, span documents.RecordQuery) (any, []render.Sheet, error) {
			tokens, err := a.Records.TokenReport(ctx, span)
			return tokens, documents.TokenSheets(tokens.Agents, tokens.Records), err
		},
	)
}

func (p *Program) costCommand(name string) *cobra.Command {
	history := name == "cost-history"
	short := "Report what models have cost, by model and reviewer" + lo.Ternary(history, ", day by day", "")
	return p.spanCommand(
		name,
		short,
		!history,
		func(ctx context.Context, a *app.App, span documents.RecordQuery) (any, []render.Sheet, error) {
			costs, err := a.Calls.Costs(ctx, span)
			return costs, costs.Sheets(history), err
		},
	)
}
