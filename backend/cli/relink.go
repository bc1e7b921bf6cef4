package cli

import (
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/text"
)

func (p *Program) relinkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "relink",
		Short: "Bring along the cards and settings of a repository that was moved",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withProject(command.Context(), func(project *app.Project) error {
				old, err := project.Relink(command.Context())
				if err != nil {
					return err
				}
				return p.tell(map[string]string{"movedFrom": old}, "Took over the cards and settings of "+text.Code(old)+".")
			})
		},
	}
}
