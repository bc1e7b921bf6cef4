package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"quorum/backend/service"
	"quorum/backend/text"
)

func (p *Program) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup [FILE]", Short: "Save the database, the settings and your patterns in one file", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			path := append(args, "")[0]
			if isFolder(path) {
				path = filepath.Join(path, p.BackupName())
			}
			return p.withService(command.Context(), func(s *service.Service) error {
				summary, err := s.Backup(command.Context(), path)
				if err != nil {
					return err
				}
				return p.tell(map[string]string{"path": path}, summary)
			})
		},
	}
}

func (p *Program) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Go back to a backup, and keep the present data beside it", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := p.Restore(command.Context(), args[0]); err != nil {
				return err
			}
			return p.tell(map[string]string{"restored": args[0]}, "Restored. The database that it replaced, if any, is kept as "+text.Code(p.Paths.Database+".before-…")+".")
		},
	}
}

func (p *Program) removeCommand() *cobra.Command {
	var yes bool
	command := &cobra.Command{
		Use: "remove", Short: "Delete all that is stored about a repository, whose own files stay as they are", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withService(command.Context(), func(s *service.Service) error {
				id, folder, err := s.Stored(command.Context(), p.repo)
				if err == nil && !yes {
					p.warn("this deletes the cards, marks, plans and settings of %s, and the agents' runs in that folder; it cannot be undone", folder)
					err = p.askToGoOn("delete them", "nothing was deleted")
				}
				if err != nil {
					return err
				} else if err := s.Remove(command.Context(), id); err != nil {
					return err
				}
				return p.tell(map[string]string{"removed": folder}, "Removed all that was stored about "+text.Code(folder)+".")
			})
		},
	}
	command.Flags().BoolVar(&yes, "yes", false, "do not ask first")
	return command
}
