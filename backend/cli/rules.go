package cli

import (
	"fmt"

	"quorum/backend/evaluation/rules"

	"github.com/spf13/cobra"
)

func (p *Program) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the built-in reviewers' rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if p.json {
				return p.printJSON(rules.All, true)
			}
			out := p.newPrinter()
			for i, rule := range rules.All {
				if i == 0 || rule.Reviewer != rules.All[i-1].Reviewer {
					out.heading(rule.Reviewer.Name())
				}
				out.paragraph(plain, fmt.Sprintf("  %-24s", rule.ID), rule.Reason)
			}
			return out.err
		},
	}
}
