package cli

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/search"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

func (p *Program) queryCommand() *cobra.Command {
	var q search.Query
	var narrow runFlags
	command := &cobra.Command{
		Use:   "query [WORDS]",
		Short: "Search what agents did, where they failed and what fixed it",
		Example: `  quorum query --query "write file" --type coder --limit 5
  quorum query --query validation --search-type failures
  quorum query --search-type stats`,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			q.Text = strings.TrimSpace(q.Text + " " + strings.Join(args, " "))
			return p.withRuns(ctx, narrow, func(a *app.App, filter lifecycle.Filter) error {
				q.Filter, q.OnlyAdvised = filter, !p.json
				if q.Text != "" {
					p.embedFew(ctx, a)
				}
				found, err := a.Searcher.Search(ctx, q)
				if err != nil {
					return err
				}
				if found.Warning != "" {
					p.warn("%s", found.Warning)
				}
				if p.json {
					return p.printJSON(found, true)
				}
				if q.SearchType == "tools" && len(found.Tools) == 0 {
					return p.printBlocks(nil, "no sequence of tools fails often enough to act on; --json lists them all")
				}
				return p.printBlocks(
					foundBlocks(found),
					"nothing was found; `quorum ingest` reads transcripts, and `quorum query --search-type stats` shows what there is",
				)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&q.Text, "query", "", "the `TEXT` to look for")
	flags.StringVar(&q.SearchType, "search-type", "all", strings.Join(search.SearchTypes, ", "))
	narrow.addTo(command)
	flags.IntVar(&q.Limit, "limit", 10, "at most `N` results of each kind")
	return command
}

// embedFew catches up before a semantic search, unless that would be a long wait.
func (p *Program) embedFew(ctx context.Context, a *app.App) {
	const few = 500
	pending, err := a.Vectors.Waiting(ctx)
	if pending > few {
		p.warn("%s are searched by their words only, until `quorum embed` has run", text.Count(pending, "text"))
	} else if pending > 0 {
		bar := p.newBar()
		_, err = a.Vectors.Embed(ctx, bar.show)
		bar.finish()
	}
	if err != nil {
		p.warn("%s", err)
	}
}

func foundBlocks(found search.Results) (blocks []doc.Block) {
	if len(found.Transcripts) > 0 {
		blocks = append(blocks, doc.Section{Title: "Agent transcript matches", Blocks: lifecycle.SnippetBlocks(found.Transcripts, true)})
	}
	if len(found.Failures) > 0 {
		blocks = append(blocks, doc.Section{Title: "Failure pattern matches", Blocks: lifecycle.FailureBlocks(found.Failures)})
	}
	sheets := []render.Sheet{lifecycle.ToolSheet(found.Tools), lifecycle.CalibrationSheet(found.Calibration)}
	if found.Stats != nil {
		sheets = lifecycle.StatsSheets(*found.Stats)
	}
	return append(blocks, sheetBlocks(sheets)...)
}

func (p *Program) analyzeFailuresCommand() *cobra.Command {
	var days, fewest int
	var narrow runFlags
	var asDigest bool
	command := &cobra.Command{
		Use:   "analyze-failures",
		Short: "List the errors that recur, and what fixed them",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			if fewest < 1 {
				return fault.New(fault.Usage, "the least number of occurrences must be 1 or more")
			}
			// A digest is for one repository's AGENTS.md, and a week is too short to show what recurs there.
			narrow.inRepository = narrow.inRepository || asDigest
			if asDigest && !command.Flags().Changed("days") {
				days = 0
			}
			return p.withRuns(ctx, narrow, func(a *app.App, filter lifecycle.Filter) (err error) {
				if narrow.since+narrow.until == "" {
					filter.Period, err = a.Searcher.LastDays(days)
				}
				if err != nil {
					return err
				}
				return p.printFailures(ctx, a, filter, fewest, asDigest)
			})
		},
	}
	flags := command.Flags()
	flags.IntVar(&days, "days", 7, "the errors of the last `N` days; 0 is all")
	flags.IntVar(&fewest, "min-occurrences", 2, "only those that happened `N` times")
	flags.BoolVar(&asDigest, "markdown", false, "print a short digest of this repository's, to paste into AGENTS.md")
	narrow.addTo(command)
	return command
}

func (p *Program) printFailures(ctx context.Context, a *app.App, filter lifecycle.Filter, fewest int, asDigest bool) error {
	if asDigest {
		digest, err := a.Searcher.Digest(ctx, filter, fewest)
		if err != nil {
			return err
		}
		if digest == "" {
			p.warn("no error has happened that often in this repository's runs")
		}
		_, err = io.WriteString(p.Stdout, digest)
		return err
	}
	patterns, err := a.Lifecycle.ClusterErrors(ctx, filter, fewest)
	if err != nil {
		return err
	}
	if p.json {
		return p.printJSON(patterns, true)
	}
	return p.printBlocks(lifecycle.FailureBlocks(patterns), "no error happened that often in that time; --days 0 covers all time")
}
