//go:build desktop || dev || bindings

package main

import (
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/service"
)

// Backup asks where to write one, and writes it. It returns what to tell the user, or "" if they cancelled.
func (a *App) Backup() (string, error) {
	return with(a.ready().Service, func(s *service.Service) (string, error) {
		path, err := a.dialogs("Back up").File(s.BackupName())
		if err != nil || path == "" {
			return "", err
		}
		return s.Backup(a.ctx, path)
	})
}

// Restore asks for a backup, and has the next start take it. It returns what to tell the user, or "" if they cancelled.
func (a *App) Restore() (string, error) {
	a.ready()
	path, err := runtime.OpenFileDialog(a.window, runtime.OpenDialogOptions{Title: "Restore a backup"})
	if err != nil || path == "" {
		return "", err
	}
	return "Quit Quorum and start it again to finish. The present data is kept beside the restored.", a.env.StageRestore(a.ctx, path)
}

// Remove deletes all that is stored about a repository, and closes it if it is open.
func (a *App) Remove(id string) error { return service.Explain(a.ready().Remove(id)) }
