package bindings

import (
	"quorum/backend/app"
	"quorum/backend/backup"
	"quorum/backend/desktop"
)

// Settings serves the settings and backups.
type Settings struct{ Shared }

// Settings returns what the settings screen shows.
func (b *Settings) Settings() (desktop.SettingsPage, error) { return b.Session.Settings() }

// Set changes a setting.
func (b *Settings) Set(key, value string) error { return b.Session.Set(key, value) }

// Backup asks where to write one, and writes it. It returns what to tell the user, or "" if they cancelled.
func (b *Settings) Backup() (string, error) {
	return with(b.Session.App, func(a *app.App) (string, error) {
		path, err := b.Session.Host().PickSavePath("Back up", backup.NewName(a.Environment))
		if err != nil || path == "" {
			return "", err
		}
		return backup.Save(b.Ctx, a.Environment, a.DB, path)
	})
}

// Restore asks for a backup, and has the next start take it. It returns what to tell the user, or "" if they cancelled.
func (b *Settings) Restore() (string, error) {
	path, err := b.Session.Host().PickFile(desktop.Picker{Title: "Restore a backup"})
	if err != nil || path == "" {
		return "", err
	}
	err = backup.StageRestore(b.Ctx, b.Session.Environment, path)
	return "Quit Quorum and start it again to finish. The present data is kept beside the restored.", err
}
