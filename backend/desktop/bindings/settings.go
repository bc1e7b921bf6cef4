package bindings

import (
	"quorum/backend/app"
	"quorum/backend/backup"
	"quorum/backend/base/text"
	"quorum/backend/desktop"
)

// Settings serves the settings and backups.
type Settings struct{ Shared }

// Settings returns what the settings screen shows.
func (b *Settings) Settings() (desktop.SettingsPage, error) { return b.Session.Settings() }

// Set changes a setting from the value that the page has seen.
func (b *Settings) Set(key, seen, value string) error { return b.Session.Set(key, seen, value) }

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

// Restore asks for a backup, and goes back to it. It returns what to tell the user, or "" if they cancelled.
func (b *Settings) Restore() (string, error) {
	path, err := b.Session.Host().PickFile(desktop.Picker{Title: "Restore a backup"})
	if err != nil || path == "" {
		return "", err
	}
	if err := b.Session.Restore(path); err != nil {
		return "", err
	}
	return "Restored " + text.Code(path) + ". The data that it replaced is kept beside the database.", nil
}

// WriteTeamFile puts the open repository's settings into its team's file. It returns what to tell the user.
func (b *Settings) WriteTeamFile() (string, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (string, error) { return w.WriteTeamFile(b.Ctx) })
}

// ResetSettings sets a settings file aside that cannot be read.
func (b *Settings) ResetSettings() error {
	_, err := b.Session.Paths.Settings.Reset()
	return err
}

// WaitNotice says what the window's work is waiting for, or is "".
func (b *Settings) WaitNotice() string { return b.Session.WaitNotice() }
