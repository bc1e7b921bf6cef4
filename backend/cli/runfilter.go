package cli

import (
	"context"
	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/lifecycle"
	"quorum/backend/scanner"

	"github.com/spf13/cobra"
)

// runFlags narrow the commands that read agents' runs.
type runFlags struct {
	agentType, since, until string
	inRepository            bool
}

func (f *runFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.agentType, "type", "", "only this type of `AGENT`")
	flags.BoolVar(&f.inRepository, "in-repo", false, "only the runs in this repository, or in the one that --repo names")
	flags.StringVar(&f.since, "since", "", "only on or after `DATE` (2025-03-31, RFC 3339, or an age such as 30d)")
	flags.StringVar(&f.until, "until", "", "only on or before `DATE`")
}

// withRuns first reads again the runs that earlier rules read, so that no list mixes two kinds of verdict.
func (p *Program) withRuns(ctx context.Context, f runFlags, work func(*app.App, lifecycle.Filter) error) (err error) {
	filter := lifecycle.Filter{AgentType: f.agentType}
	filter.Period, err = dates.ParsePeriod(f.since, f.until, p.Now())
	if err != nil {
		return err
	}
	if f.inRepository {
		repo, err := scanner.Open(p.repo)
		if err != nil {
			return err
		}
		filter.Folders = lifecycle.FoldersOf(repo)
		repo.Close()
	}
	return p.withApp(ctx, func(a *app.App) error {
		bar := p.newBar()
		err := a.Lifecycle.RereadOutdated(ctx, func(done, total int) { bar.show("Reading earlier runs again", done, total) })
		bar.finish()
		if err != nil && ctx.Err() == nil {
			p.warn("some runs stay as an earlier version read them: %s", err)
		}
		return work(a, filter)
	})
}
