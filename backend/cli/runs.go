package cli

import (
	"context"
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/lifecycle"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"quorum/backend/review/authorship"
)

func (p *Program) runsCommand() *cobra.Command {
	var narrow runFlags
	var limit int
	var archived, onlyFailed bool
	command := &cobra.Command{
		Use:   "runs [ID]",
		Short: "List agents' runs, or print one's timeline and commits",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if limit < 1 {
				return fault.New(fault.Usage, "--limit must be 1 or more")
			}
			if archived && len(args) == 0 {
				return fault.New(fault.Usage, "--transcript needs a run's id")
			}
			return p.withRuns(ctx, narrow, func(a *app.App, filter lifecycle.Filter) error {
				if archived {
					return a.Lifecycle.WriteTranscript(ctx, args[0], p.Stdout)
				}
				if len(args) > 0 {
					return p.printRun(ctx, a, args[0])
				}
				runs, err := a.Lifecycle.Runs(ctx, filter, onlyFailed, limit)
				switch {
				case err != nil:
					return err
				case p.json:
					return p.printJSON(runs, true)
				case len(runs) == 0:
					return p.printBlocks(nil, "there is no such run; `quorum ingest` reads transcripts")
				}
				return p.printBlocks([]doc.Block{lifecycle.RunsTable(runs)}, "")
			})
		},
	}
	flags := command.Flags()
	narrow.addTo(command)
	flags.BoolVar(&onlyFailed, "failed", false, "only the runs that failed")
	flags.IntVar(&limit, "limit", 20, "the latest `N`")
	flags.BoolVar(&archived, "transcript", false, "print the run's archived transcript, with its secrets masked")
	return command
}

// printRun looks for the run's commits only if it is called in a repository.
func (p *Program) printRun(ctx context.Context, a *app.App, id string) error {
	find := func(ctx context.Context, id string) (authorship.RunPage, error) {
		return authorship.Load(ctx, a.Lifecycle, id)
	}
	if project, err := a.OpenProject(ctx, p.repo); err == nil {
		defer project.Close()
		find = project.Run
	}
	page, err := find(ctx, id)
	if err != nil {
		return err
	}
	if p.json {
		return p.printJSON(page, true)
	}
	blocks := []doc.Block{
		lifecycle.RunsTable(append([]lifecycle.Run{page.Run}, page.Subagents...)),
		doc.Paragraph{Text: doc.Sentence(lifecycle.RunFacts(page.Run)), Muted: true},
	}
	if page.Run.ForkedFrom != "" {
		blocks = append(blocks, render.Muted("Forked from %s. The steps that they share are counted once.", page.Run.ForkedFrom))
	}
	var commits doc.Bullets
	for _, c := range page.Commits {
		commits = append(
			commits,
			doc.Sentence(
				fmt.Sprintf("%s scored %s: %s%s", change.ShortHash(c.Row.Hash), c.Row.Score, c.Row.Subject, lo.Ternary(c.Guess, " (a guess)", "")),
			),
		)
	}
	for _, hash := range page.Unfound {
		commits = append(commits, doc.Sentence(hash+", which was not found here"))
	}
	if len(commits) > 0 {
		blocks = append(blocks, doc.Section{Title: "Commits", Blocks: []doc.Block{commits}})
	}
	if len(page.Timeline) < page.Run.ToolCalls {
		p.warn("retention has deleted some of its steps; --transcript prints them all")
	}
	return p.printBlocks(append(blocks, doc.Section{Title: "Timeline", Blocks: lifecycle.SnippetBlocks(page.Timeline, false)}), "")
}
