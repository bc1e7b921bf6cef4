package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/text"
	"quorum/backend/growth"
)

func (p *Program) teamsCommand() *cobra.Command {
	var name, members, paths, doomed string
	command := &cobra.Command{
		Use:     "teams",
		Short:   "List, save or delete teams",
		Example: `  quorum teams --set Payments --members "ana@example.com,Ben" --paths "billing,api/pay*"`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				keys, err := project.Rosters.Keys(ctx, commaList(members))
				switch {
				case err != nil:
				case doomed != "":
					err = project.People.DeleteTeam(ctx, doomed)
				case name+members+paths != "":
					team, _ := project.People.Team(ctx, name) // if there is none, this starts it
					team.Name = cmp.Or(team.Name, name)
					if command.Flags().Changed("members") {
						team.Members = keys
					}
					if command.Flags().Changed("paths") {
						team.Paths = commaList(paths)
					}
					var checked growth.TeamPaths
					checked, err = project.Rosters.SaveTeam(ctx, name, team)
					if err == nil && checked.Sentence != "" {
						fmt.Fprintln(p.Stderr, text.Printable(checked.Sentence))
					}
				}
				if err != nil {
					return err
				}
				teams, err := project.People.Teams(ctx)
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(teams, true)
				}
				out := p.newPrinter()
				if len(teams) == 0 {
					p.warn("there are no teams yet; --set makes one")
				}
				for _, team := range teams {
					out.paragraph(
						plain,
						"",
						team.Name+": "+cmp.Or(strings.Join(team.Members, ", "), "everyone")+", in "+cmp.Or(strings.Join(team.Paths, ", "), "all of the code"),
					)
				}
				return out.err
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&name, "set", "", "make the team `NAME`, or change what is given of it")
	flags.StringVar(&members, "members", "", "its people, as `\"A,B\"` (default: everyone)")
	flags.StringVar(&paths, "paths", "", "its files, folders or globs, as `\"A,B\"` (default: all)")
	flags.StringVar(&doomed, "delete", "", "delete the team `NAME`")
	command.MarkFlagsMutuallyExclusive("set", "delete")
	return command
}
