package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorum/backend/fault"
	"quorum/backend/growth"
	"quorum/backend/service"
	"quorum/backend/text"
)

func addLensFlags(command *cobra.Command, lens *service.Lens) {
	flags := command.Flags()
	flags.IntVar(&lens.Months, "months", 3, "look back `N` months")
	flags.StringVar(&lens.Since, "since", "", "the period starts on `DATE`, in place of --months")
	flags.StringVar(&lens.Until, "until", "", "the period ends on `DATE` (default: now)")
	flags.StringVar(&lens.Team, "team", "", "only the members and paths of the team `NAME`")
	flags.BoolVar(&lens.Everywhere, "all-repos", false, "take in the stored cards of every repository")
	flags.StringVar(&lens.Engine, "engine", "", "use the cards of `ENGINE` (default: builtin)")
	command.MarkFlagsMutuallyExclusive("months", "since")
}

// withPeople first makes the built-in cards that the lens's period, and the one before it, need.
func (p *Program) withPeople(ctx context.Context, lens service.Lens, work func(*service.Project) error) error {
	if lens.Months < 1 {
		return fault.New(fault.Usage, "--months must be 1 or more, not %d", lens.Months)
	}
	return p.withProject(ctx, func(project *service.Project) error {
		if err := cmp.Or(project.CheckEngine(ctx, lens.Engine), p.catchUpOn(ctx, project, lens)); err != nil {
			return err
		}
		return work(project)
	})
}

func (p *Program) catchUpOn(ctx context.Context, project *service.Project, lens service.Lens) error {
	period, err := lens.Period(p.Now())
	if err != nil {
		return err
	}
	backlog, err := project.Backlog(ctx, service.Period{Since: period.Before(p.Now()).Since, Until: period.Until})
	if err != nil {
		return err
	}
	return p.runWithBar(ctx, backlog, 0, nil)
}

func (p *Program) peopleCommand() *cobra.Command {
	var lens service.Lens
	command := &cobra.Command{
		Use:   "people [NAME]",
		Short: "List people by name with their habits, or print one's profile",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return p.withPeople(command.Context(), lens, func(project *service.Project) error {
				profiles, hint, err := project.Profiles(command.Context(), lens, args)
				if err != nil {
					return err
				} else if hint != "" {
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
	addLensFlags(command, &lens)
	return command
}

// catchUp gives a scope without a start the usual one, and makes the built-in cards that it and the period before need.
func (p *Program) catchUp(ctx context.Context, project *service.Project, scope service.Scope, months int) (service.Scope, error) {
	lens := service.Lens{Months: months, Since: scope.Since, Until: scope.Until}
	period, err := lens.Period(p.Now())
	if err != nil {
		return scope, err
	}
	if scope.Since+scope.Until == "" {
		latest, err := project.LatestActivity(ctx, scope.Author, period.Until)
		if err != nil {
			return scope, err
		} else if !latest.IsZero() && latest.Before(period.Since) {
			lens.Until = latest.In(p.Now().Location()).Format(time.DateOnly)
			p.warn("there is no commit in the last %s, so this covers those up to %s", text.Count(months, "month"), lens.Until)
			period, _ = lens.Period(p.Now()) // only its date is new, and that is well formed
		}
	}
	scope.Since, scope.Until = period.Since.Format(time.RFC3339), lens.Until
	return scope, p.catchUpOn(ctx, project, lens)
}
