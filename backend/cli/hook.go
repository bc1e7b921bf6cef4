package cli

import (
	"io"

	"github.com/spf13/cobra"

	"quorum/backend/base/fault"
	"quorum/backend/lifecycle/ingest"
)

// hookName is the command that must exit with 0 whatever happens, since an agent takes 2 as an order to go on.
const hookName = "hook"

func (p *Program) hookCommand() *cobra.Command {
	var show bool
	command := &cobra.Command{
		Use:   hookName,
		Short: "Ingest the transcript that an agent's Stop or SubagentStop event names",
		Long:  "Read a Stop or SubagentStop event on standard input, and ingest its transcript. It always exits with 0.",
		RunE: func(command *cobra.Command, _ []string) error {
			if show {
				p.warn("add this to Claude Code's settings.json; Quorum does not change that file")
				_, err := io.WriteString(p.Stdout, ingest.HookSettings())
				return err
			}
			if isTerminal(p.Stdin) {
				return fault.New(fault.Usage, "the hook reads an event on standard input; --print shows how to set it up")
			}
			return ingest.Hook(command.Context(), p.Environment, p.Stdin)
		},
	}
	command.Flags().BoolVar(&show, "print", false, "print the entry to add to Claude Code's settings")
	return command
}
