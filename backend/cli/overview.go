package cli

import (
	"io"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/overview"
	"quorum/backend/render/markdown"
)

func (p *Program) overviewCommand() *cobra.Command {
	var filter history.Filter
	var asMarkdown bool
	command := &cobra.Command{
		Use:   "overview",
		Short: "Say what shipped, what needs a look, what went wrong and what moved",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				if err := p.catchUp(ctx, project, filter, codemap.UsualMonths); err != nil {
					return err
				}
				o, err := project.Overview.Overview(ctx, filter)
				if err != nil {
					return err
				}
				return p.printOverview(o, asMarkdown)
			})
		},
	}
	addPeriodFlags(command, &filter, "a week")
	command.Flags().BoolVar(&filter.Everywhere, "all-repos", false, "take in the stored cards of every repository")
	command.Flags().BoolVar(&asMarkdown, "markdown", false, "print Markdown, for a stand-up")
	return command
}

func (p *Program) printOverview(o overview.Overview, asMarkdown bool) error {
	if o.LastActive != "" {
		p.warn("`--until %s` gives the last period with changes", o.LastActive)
	}
	switch {
	case p.json:
		return p.printJSON(o, true)
	case asMarkdown:
		_, err := io.WriteString(p.Stdout, markdown.Render(o.Document(), 2))
		return err
	}
	return p.printBlocks(o.Document().Blocks, "")
}
