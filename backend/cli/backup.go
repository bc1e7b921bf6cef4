package cli

import (
	"os"
	"path/filepath"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/backup"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

func (p *Program) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup [FILE]", Short: "Save the database, the settings and your patterns in one file", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			// The current folder is usually a repository, where private data does not belong.
			path := lo.FirstOr(args, filepath.Dir(p.Paths.Database)+string(filepath.Separator))
			if isFolder(path) {
				path = filepath.Join(path, backup.NewName(p.Environment))
			}
			if path == "-" {
				return fault.New(fault.Usage, "a backup needs a file, not standard output")
			}
			if _, err := os.Lstat(path); err == nil {
				return fault.New(fault.Invalid, "%s exists already, and a backup replaces nothing", path)
			}
			path, err := filepath.Abs(path)
			if err != nil {
				return err
			}
			return p.withApp(command.Context(), func(a *app.App) error {
				summary, err := backup.Save(command.Context(), p.Environment, a.DB, path)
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
			if err := backup.Restore(command.Context(), p.Environment, args[0]); err != nil {
				return err
			}
			return p.tell(
				map[string]string{"restored": args[0]},
				"Restored. Any database that it replaced is kept in "+text.Code(filepath.Dir(p.Paths.Database))+
					", with \"before\" and the date in its name.",
			)
		},
	}
}

func (p *Program) removeCommand() *cobra.Command {
	var yes bool
	command := &cobra.Command{
		Use: "remove", Short: "Delete all that is stored about a repository, whose own files stay as they are", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withApp(command.Context(), func(a *app.App) error {
				id, folder, err := a.Repositories.Find(command.Context(), p.repo)
				if err == nil && !yes {
					p.warn("this deletes the cards, marks, plans and settings of %s, and the agents' runs in that folder; it cannot be undone", folder)
					err = p.askToGoOn("delete them", "nothing was deleted")
				}
				if err != nil {
					return err
				}
				if err := a.Remove(command.Context(), id); err != nil {
					return err
				}
				return p.tell(map[string]string{"removed": folder}, "Removed all that was stored about "+text.Code(folder)+".")
			})
		},
	}
	command.Flags().BoolVar(&yes, "yes", false, "do not ask first")
	return command
}
