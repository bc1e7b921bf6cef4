package bindings

import (
	"quorum/backend/app"
	"quorum/backend/desktop"
	"quorum/backend/exchange"
)

// Exchange serves exports and imports.
type Exchange struct{ Shared }

// Save asks where to write an export, and writes it. It returns what to tell the user, or "" if they cancelled.
func (b *Exchange) Save(export desktop.ExportRequest) (string, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (string, error) { return w.Save(b.Ctx, export, b.Session.Host()) })
}

// Copy puts an export on the clipboard.
func (b *Exchange) Copy(export desktop.ExportRequest) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error {
		content, err := w.ExportText(b.Ctx, export)
		if err != nil {
			return err
		}
		return b.Session.Host().Copy(content)
	})
}

// PickImport shows the native folder picker. It returns "" if that is cancelled.
func (b *Exchange) PickImport() (string, error) {
	return b.Session.Host().PickFolder(desktop.AnyFolder("Import a folder"))
}

// Import reads another tool's folder.
func (b *Exchange) Import(path string) (exchange.ImportResult, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (exchange.ImportResult, error) {
		defer w.Touch()
		return w.Import(b.Ctx, path)
	})
}

// PickAIWG shows the native folder picker. It returns "" if that is cancelled.
func (b *Exchange) PickAIWG() (string, error) {
	return b.Session.Host().PickFolder(desktop.AnyFolder("Export into a folder"))
}

// ExportAIWG writes every record of tokens and feedback, and says where. A relative folder starts at the repository's top.
func (b *Exchange) ExportAIWG(folder string) (string, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (string, error) { return w.AIWG.ExportFrom(b.Ctx, w.Repo.Root(), folder) })
}

// CopyText puts text that the window shows on the clipboard.
func (b *Exchange) CopyText(content string) error { return b.Session.Host().Copy(content) }

// TakeOverSettings accepts what an import offered.
func (b *Exchange) TakeOverSettings(values map[string]string) error {
	return do(b.Session.App, func(a *app.App) error { return a.Paths.Settings.SetAll(values) })
}
