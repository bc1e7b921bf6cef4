package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/exchange"
	"quorum/backend/growth"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/review"
	"quorum/backend/review/cards"
)

const defaultBatchSize = 10

func (p *Program) batchCommand() *cobra.Command {
	var filters selectionFlags
	var options review.Options
	var workers int
	var output string
	var maxCost float64
	var dryRun, yes, generateOKR bool
	command := &cobra.Command{
		Use:   "batch",
		Short: "Evaluate many commits and store their cards",
		Long: fmt.Sprintf(
			"Evaluate many commits and store their cards. Merges, and commits with an up-to-date card, are passed over.\n"+
				"With no count and no dates, it takes the latest %d.",
			defaultBatchSize,
		),
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			selection, err := filters.selection(command, p.Now())
			if err != nil {
				return err
			}
			if workers < 0 || maxCost < 0 {
				return fault.New(fault.Usage, "--parallel and --max-cost cannot be negative")
			}
			if !filters.all && strings.TrimSpace(selection.Since+selection.Until) == "" {
				selection.Count = cmp.Or(selection.Count, defaultBatchSize)
			}
			if command.Flags().Changed("max-cost") {
				options.MaxCost = &maxCost
			}
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				p.advise(ctx, project)
				commits, err := project.History.Commits(ctx, selection)
				if err != nil {
					return err
				}
				if len(commits) == 0 {
					p.warn("no commit matches these filters")
				}
				batch, err := project.Reviewer.NewBatch(ctx, commits, options)
				if err != nil {
					return err
				}
				estimate, err := batch.Estimate(ctx)
				if err != nil {
					return err
				}
				if dryRun {
					return p.printDryRun(batch, estimate)
				}
				if err := p.confirm(estimate, yes); err != nil {
					return err
				}
				// What was evaluated before a failure is still followed and written.
				runErr := p.runBatch(ctx, batch, workers)
				followErr := p.follow(ctx, project)
				writeErr := p.alsoWriteTree(project.App, output, project.Repo.Root(), func(root string) (exchange.TreeResult, error) {
					return project.Exporter.WriteTree(ctx, root, project.History.CardsOf(ctx, commits, batch.Engine()))
				})
				err = cmp.Or(runErr, followErr, writeErr)
				printed := batchOutput{BatchResult: batch.Result}
				if generateOKR && len(commits) > 0 && ctx.Err() == nil {
					draftErr := p.draftAfter(ctx, project, batch, commits, output, &printed)
					err = cmp.Or(err, draftErr)
				}
				if p.json {
					printErr := p.printJSON(printed, true)
					err = cmp.Or(printErr, err)
				}
				return err
			})
		},
	}
	filters.addTo(command)
	addOptionFlags(command, &options, &output)
	flags := command.Flags()
	flags.IntVar(&workers, "parallel", 0, "evaluate `N` commits at a time (default: one for each core, or 2 with a model)")
	flags.BoolVar(&dryRun, "dry-run", false, "say what would be evaluated, and evaluate nothing")
	flags.Float64Var(&maxCost, "max-cost", 0, "spend at most `USD` on a model")
	flags.BoolVar(&generateOKR, "generate-okr", false, "then draft OKRs for the commits' authors")
	flags.BoolVar(&yes, "yes", false, "do not ask before spending on a model")
	return command
}

// follow only warns, since the cards stand without their outcomes.
func (p *Program) follow(ctx context.Context, project *app.Project) error {
	if err := project.Hindsight.FollowOutcomes(ctx); err != nil && ctx.Err() == nil {
		p.warn("what happened next was not traced: %s", err)
	}
	return ctx.Err()
}

type batchOutput struct {
	review.BatchResult
	OKRs []growth.OKRs `json:"okrs,omitzero"`
}

// draftAfter takes the 3 months up to the batch's newest commit.
func (p *Program) draftAfter(
	ctx context.Context,
	project *app.Project,
	batch *review.Batch,
	commits []*change.Commit,
	output string,
	printed *batchOutput,
) error {
	newest := slices.MaxFunc(commits, func(a, b *change.Commit) int { return a.Date.Compare(b.Date) })
	filter := history.Filter{Until: newest.Date.In(p.Now().Location()).Format(time.DateOnly)}
	if err := p.catchUp(ctx, project, filter, codemap.KnowledgeMonths); err != nil {
		return err
	}
	drafts, hint, err := project.Plans.DraftsForAuthors(ctx, filter, commits, batch.Session())
	printed.OKRs = drafts
	deliverErr := p.deliverDrafts(project, drafts, hint, output)
	return cmp.Or(err, deliverErr)
}

func (p *Program) confirm(estimate review.Estimate, yes bool) error {
	if estimate.Calls == 0 {
		return nil
	}
	p.warn("%s", estimate.Sentence)
	if yes || estimate.Cost != nil && *estimate.Cost == 0 {
		return nil
	}
	return p.askToGoOn("spend this", "nothing was sent")
}

func (p *Program) printDryRun(batch *review.Batch, estimate review.Estimate) error {
	if p.json {
		hashes := make([]string, len(batch.Pending))
		for i, commit := range batch.Pending {
			hashes[i] = commit.Hash
		}
		return p.printJSON(map[string]any{
			"pending": hashes, "stored": batch.Result.Stored, "merges": batch.Result.Merges, "estimatedCost": estimate.Cost,
			"estimatedCalls": estimate.Calls, "estimatedInputTokens": estimate.InputTokens,
		}, true)
	}
	_, err := fmt.Fprintf(
		p.Stdout,
		"Would evaluate %s.%s\n%s\n",
		text.Count(len(batch.Pending), "commit"),
		describeSkipped(batch.Result),
		text.Printable(estimate.Sentence),
	)
	return err
}

func (p *Program) runBatch(ctx context.Context, batch *review.Batch, workers int) error {
	const warningsShown = 10
	started := p.Now()
	err := p.runWithBar(ctx, batch, workers, func(evaluation *cards.Evaluation) string {
		reportCard := evaluation.Card
		if reportCard.Status == card.Evaluated || reportCard.Status == card.Skipped && batch.Result.Skipped > warningsShown && !p.verbose {
			return ""
		}
		return fmt.Sprintf("%s %s: %s", change.ShortHash(evaluation.Target), reportCard.Status, reportCard.Reason)
	})
	result := batch.Result
	if result.Skipped > warningsShown && !p.verbose {
		p.warn("%s more were skipped; --verbose lists them all", text.Number(result.Skipped-warningsShown))
	}
	if result.Failed > 0 && err == nil {
		err = fault.New(fault.Internal, "%s could not be evaluated", text.Count(result.Failed, "commit"))
	}
	if p.json {
		return err
	}
	_, printErr := fmt.Fprintf(
		p.Stdout,
		"Evaluated %s in %.1f s; %s skipped, %s failed.%s\n`quorum list` shows the cards.\n",
		text.Count(result.Evaluated, "commit"),
		p.Now().Sub(started).Seconds(),
		text.Number(result.Skipped),
		text.Number(result.Failed),
		describeSkipped(result),
	)
	return cmp.Or(printErr, err)
}

func describeSkipped(result review.BatchResult) string {
	var parts []string
	if result.Stored > 0 {
		parts = append(parts, text.Count(result.Stored, "commit")+" with an up-to-date card")
	}
	if result.Merges > 0 {
		parts = append(parts, text.Count(result.Merges, "merge"))
	}
	spent := ""
	if result.Tokens.InputTokens > 0 {
		spent = " Cost: " + render.Money(result.Tokens.TotalCost) + "."
	}
	if parts == nil {
		return spent
	}
	return spent + " Passed over " + text.List(parts, len(parts)) + "."
}
