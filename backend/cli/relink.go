package cli

import (
	"github.com/spf13/cobra"

	"quorum/backend/service"
)

func (p *Program) relinkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "relink",
		Short: "Bring along the cards and settings of a repository that was moved",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withProject(command.Context(), func(project *service.Project) error {
				old, err := project.Relink(command.Context())
				if err != nil {
					return err
				} else if p.json {
					return p.printJSON(map[string]string{"movedFrom": old}, true)
				}
				out := p.newPrinter()
				out.line("Took over the cards and settings of ", out.paint(plain, old), ".")
				return out.err
			})
		},
	}
}
