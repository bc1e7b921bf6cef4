package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"quorum/backend/panel/builtin"
)

func (p *Program) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the built-in reviewers' rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if p.json {
				return p.printJSON(builtin.Rules, true)
			}
			out := p.newPrinter()
			for i, rule := range builtin.Rules {
				if i == 0 || rule.Reviewer != builtin.Rules[i-1].Reviewer {
					out.heading(rule.Reviewer.Name())
				}
				out.paragraph(plain, fmt.Sprintf("  %-24s", rule.ID), rule.Reason)
			}
			return out.err
		},
	}
}
