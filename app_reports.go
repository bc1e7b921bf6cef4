//go:build desktop || dev || bindings

package main

import (
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/render"
	"quorum/backend/service"
)

// Trends adds up the commits in a scope.
func (a *App) Trends(scope service.Scope) (service.TrendsPage, error) {
	return ask(a, func(w *service.Workspace) (service.TrendsPage, error) { return w.Trends(a.ctx, scope) })
}

// Behind lists the commits behind a point or a row of the trends.
func (a *App) Behind(scope service.Scope, slice render.Slice) (service.Page, error) {
	return ask(a, func(w *service.Workspace) (service.Page, error) { return w.Behind(a.ctx, scope, slice) })
}

// Queue lists the commits that need work or discussion.
func (a *App) Queue(scope service.Scope) (service.Queue, error) {
	return ask(a, func(w *service.Workspace) (service.Queue, error) { return w.Queue(a.ctx, scope) })
}

// SetHandled takes a commit off the queue, or puts it back.
func (a *App) SetHandled(evaluationID int64, handled bool) error {
	return tell(a, func(w *service.Workspace) error { return w.SetHandled(a.ctx, evaluationID, handled) })
}

// Save asks where to write an export, and writes it. It returns what to tell the user, or "" if they cancelled.
func (a *App) Save(export service.ExportRequest) (string, error) {
	return ask(a, func(w *service.Workspace) (string, error) { return w.Save(a.ctx, export, a.dialogs("Export")) })
}

func (a *App) dialogs(title string) service.Dialogs {
	return service.Dialogs{
		File: func(name string) (string, error) {
			return runtime.SaveFileDialog(a.window, runtime.SaveDialogOptions{Title: title, DefaultFilename: name, CanCreateDirectories: true})
		},
		Folder: func() (string, error) { return a.pickFolder(title + " into a folder") },
	}
}

// Copy puts an export on the clipboard.
func (a *App) Copy(export service.ExportRequest) error {
	return tell(a, func(w *service.Workspace) error {
		content, err := w.ExportText(a.ctx, export)
		if err != nil {
			return err
		}
		return runtime.ClipboardSetText(a.window, content)
	})
}

// PickImport shows the native folder picker. It returns "" if that is cancelled.
func (a *App) PickImport() (string, error) { return a.pickFolder("Import a folder") }

// Import reads another tool's folder.
func (a *App) Import(path string) (service.ImportResult, error) {
	return ask(a, func(w *service.Workspace) (service.ImportResult, error) { return w.Import(a.ctx, path) })
}

func (a *App) pickFolder(title string) (string, error) {
	a.ready()
	return runtime.OpenDirectoryDialog(a.window, runtime.OpenDialogOptions{Title: title, DefaultDirectory: firstFolder(), CanCreateDirectories: true, ShowHiddenFiles: true})
}
