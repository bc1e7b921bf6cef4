package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/growth"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
)

func addPeopleFlags(command *cobra.Command, filter *history.Filter) {
	flags := command.Flags()
	flags.IntVar(&filter.Months, "months", 3, "look back `N` months")
	flags.StringVar(&filter.Since, "since", "", "the period starts on `DATE`, in place of --months")
	flags.StringVar(&filter.Until, "until", "", "the period ends on `DATE` (default: now)")
	flags.StringVar(&filter.Team, "team", "", "only the members and paths of the team `NAME`")
	flags.BoolVar(&filter.Everywhere, "all-repos", false, "take in the stored cards of every repository")
	flags.StringVar(&filter.Engine, "engine", "", "use the cards of `ENGINE` (default: builtin)")
	command.MarkFlagsMutuallyExclusive("months", "since")
}

// withPeople first makes the built-in cards that the filter's period, and the one before it, need, and those of some months back.
func (p *Program) withPeople(ctx context.Context, filter history.Filter, months int, work func(*app.Project) error) error {
	if filter.Months < 1 {
		return fault.New(fault.Usage, "--months must be 1 or more, not %d", filter.Months)
	}
	return p.withProject(ctx, func(project *app.Project) error {
		if err := project.History.CheckEngine(ctx, filter.Engine); err != nil {
			return err
		}
		if err := p.catchUp(ctx, project, filter, months); err != nil {
			return err
		}
		return work(project)
	})
}

func (p *Program) peopleCommand() *cobra.Command {
	var filter history.Filter
	command := &cobra.Command{
		Use:   "people [NAME]",
		Short: "List people by name with their habits, or print one's profile",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return p.withPeople(command.Context(), filter, 0, func(project *app.Project) error {
				profiles, hint, err := project.Profiles.List(command.Context(), filter, args)
				if err != nil {
					return err
				}
				if hint != "" {
					p.warn("%s", hint)
				}
				if p.json {
					return p.printJSON(profiles, true)
				}
				out := p.newPrinter()
				if len(args) == 0 && len(profiles) > 0 {
					out.blocks("", growth.PeopleBlocks(profiles)...)
					return out.err
				}
				for _, profile := range profiles {
					out.heading(profile.Name + " <" + strings.Join(profile.Emails, ", ") + ">")
					out.blocks("", growth.PersonReport{Profile: profile}.Document().Blocks...)
				}
				return out.err
			})
		},
	}
	addPeopleFlags(command, &filter)
	return command
}

// evaluateOutdated gives a scope without a start the usual one, and makes the built-in cards that it and the period before need.
func (p *Program) evaluateOutdated(ctx context.Context, project *app.Project, scope history.Filter, months int) (history.Filter, error) {
	filter := history.Filter{Months: months, Since: scope.Since, Until: scope.Until}
	period, err := filter.RecentPeriod(p.Now())
	if err != nil {
		return scope, err
	}
	if scope.Since+scope.Until == "" {
		latest, err := project.History.LatestActivity(ctx, scope.Author, period.Until)
		if err != nil {
			return scope, err
		}
		if !latest.IsZero() && latest.Before(period.Since) {
			filter.Until = latest.In(p.Now().Location()).Format(time.DateOnly)
			p.warn("there is no commit in the last %s, so this covers those up to %s", text.Count(months, "month"), filter.Until)
			period, _ = filter.RecentPeriod(p.Now()) // only its date is new, and that is well formed
		}
	}
	scope.Since, scope.Until = period.Since.Format(time.RFC3339), filter.Until
	return scope, p.catchUp(ctx, project, filter, codemap.KnowledgeMonths)
}
