package cli

import (
	"fmt"
	"io"
	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/lifecycle/agents"
	"quorum/backend/mcpserver"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
)

func (p *Program) mcpCommand() *cobra.Command {
	var show, allRepositories bool
	command := &cobra.Command{
		Use:   "mcp [--print [AGENT]]",
		Short: "Let a coding agent ask Quorum, by the Model Context Protocol",
		Long: "Serve review_change, search_failures, file_history and assess_document on standard input and output.\n" +
			"It writes nothing into the repository, and asks no model.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if show {
				return p.printServerEntries(args)
			}
			if len(args) > 0 {
				return fault.New(fault.Usage, "an agent is named only after --print; --repo names the repository")
			}
			ctx := command.Context()
			return p.withApp(ctx, func(a *app.App) error {
				server := &mcpserver.Server{App: a, Dir: p.repo, AllRepositories: allRepositories, Version: p.Version}
				return server.Serve(ctx, p.Stdin, p.Stdout)
			})
		},
	}
	command.Flags().BoolVar(&show, "print", false, "print the entry for AGENT, or for each agent")
	command.Flags().BoolVar(&allRepositories, "all-repos", false, "let search_failures look in the runs of every repository")
	return command
}

func (p *Program) printServerEntries(names []string) error {
	if len(names) > 0 {
		agent, err := agents.Named(names[0])
		if err != nil {
			return err
		}
		return p.printSetup(agent, agent.Server)
	}
	entries := lo.Map(agents.All(), func(agent agents.Agent, _ int) string {
		return fmt.Sprintf("# %s: %s\n%s", agent.Name, agent.Server.File, agent.Server.Text)
	})
	_, err := io.WriteString(p.Stdout, strings.Join(entries, "\n"))
	return err
}
