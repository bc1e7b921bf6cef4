package cli

import (
	"context"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

func addPeriodFlags(command *cobra.Command, filter *history.Filter, usualSpan string) {
	flags := command.Flags()
	flags.StringVar(&filter.Since, "since", "", "the period starts on `DATE`, or an age such as 30d (default: "+usualSpan+" before its end)")
	flags.StringVar(&filter.Until, "until", "", "the period ends on `DATE` (default: now)")
	flags.StringVar(&filter.Team, "team", "", "only the members and paths of the team `NAME`")
}

// catchUp makes the built-in cards from some months before a filter's end, or from its start if that is earlier.
// It goes on to today, and follows the outcomes, since what became of a change can be told only from all that came after.
func (p *Program) catchUp(ctx context.Context, project *app.Project, filter history.Filter, months int) error {
	period, err := filter.RecentPeriod(p.Now())
	if err != nil {
		return err
	}
	since := lo.Earliest(period.Before(p.Now()).Since, dates.AddMonths(period.Until, -months))
	backlog, err := project.Reviewer.Backlog(ctx, dates.Period{Since: since})
	if err == nil {
		err = p.runWithBar(ctx, backlog, 0, nil)
	}
	if err != nil {
		return err
	}
	return p.follow(ctx, project)
}

func (p *Program) hotspotsCommand() *cobra.Command {
	var filter history.Filter
	command := &cobra.Command{
		Use:   "hotspots [PATH]",
		Short: "List the files that change and are fixed most and are in poor health, and who knows them",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				if err := p.catchUp(ctx, project, filter, codemap.KnowledgeMonths); err != nil {
					return err
				}
				filter.Path = project.Repo.Relative(lo.FirstOrEmpty(args))
				m, err := project.CodeMap.Map(ctx, filter)
				if err != nil {
					return err
				}
				return p.printMap(m)
			})
		},
	}
	addPeriodFlags(command, &filter, "a year")
	return command
}

func (p *Program) printMap(m codemap.Map) error {
	const listed = 20
	if len(m.Changed()) == 0 {
		p.warn("%s", m.WhyEmpty())
	}
	if p.json {
		return p.printJSON(m.Changed(), true)
	}
	if len(m.Changed()) == 0 {
		return nil
	}
	blocks := []doc.Block{render.Prose(m.Basis()), m.Table(listed), render.Muted("Worst first. %s", codemap.Method)}
	if len(m.Risks) > 0 {
		blocks = append(blocks, doc.Section{Title: "Known to too few", Blocks: []doc.Block{m.RiskBullets(listed)}})
	}
	return p.printBlocks(blocks, "")
}
