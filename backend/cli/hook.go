package cli

import (
	"io"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/base/fault"
	"quorum/backend/lifecycle/agents"
	"quorum/backend/lifecycle/ingest"
)

// hookName is the command that must exit with 0 whatever happens, since an agent takes 2 as an order to go on.
const hookName = "hook"

func (p *Program) hookCommand() *cobra.Command {
	var show, recall bool
	command := &cobra.Command{
		Use:   hookName + " [--print [AGENT]]",
		Short: "Ingest the transcript that an agent's event names",
		Long:  "Read an agent's event on standard input, and ingest its transcript. It always exits with 0.",
		RunE: func(command *cobra.Command, args []string) error {
			if show {
				return p.printHook(lo.FirstOr(args, "claude"), recall)
			}
			if isTerminal(p.Stdin) {
				return fault.New(fault.Usage, "the hook reads an event on standard input; --print shows how to set it up")
			}
			return ingest.Hook{Environment: p.Environment, Output: p.Stdout}.Handle(command.Context(), p.Stdin)
		},
	}
	command.Flags().
		BoolVar(&show, "print", false, "print the entry for AGENT: claude (the default), codex, copilot, cursor, gemini or opencode")
	command.Flags().BoolVar(&recall, "recall", false, "with --print, also hand the agent the known recovery when a call fails")
	return command
}

func (p *Program) printHook(name string, recall bool) error {
	agent, err := agents.Named(name)
	if err != nil {
		return err
	}
	setup := lo.Ternary(recall, agent.RecallHook, agent.Hook)
	if setup.Text == "" {
		return fault.New(fault.Usage, "--recall is for Claude Code alone; %s can ask through `quorum mcp`", agent.Name)
	}
	return p.printSetup(agent, setup)
}

func (p *Program) printSetup(agent agents.Agent, setup agents.Setup) error {
	p.warn("for %s, add this to %s; Quorum does not change that file", agent.Name, setup.File)
	_, err := io.WriteString(p.Stdout, setup.Text)
	return err
}
