package bindings

import (
	"quorum/backend/app"
	"quorum/backend/desktop"
	"quorum/backend/repository"
	"quorum/backend/store"
)

// Repositories opens, lists and forgets repositories.
type Repositories struct {
	Shared
	// StartDir is the folder named on the command line, or "".
	StartDir string
}

// StartFolder is the folder named on the command line, or "".
func (b *Repositories) StartFolder() string { return b.StartDir }

// PickFolder shows the native folder picker. It returns "" if that is cancelled.
func (b *Repositories) PickFolder() (string, error) {
	return b.Session.Host().PickFolder(desktop.Picker{Title: "Open a git repository"})
}

// Recent lists the repositories opened before.
func (b *Repositories) Recent() ([]repository.Recent, error) {
	return with(b.Session.App, func(a *app.App) ([]repository.Recent, error) { return a.Repositories.Recent(b.Ctx) })
}

// Forget takes a repository off the recent list.
func (b *Repositories) Forget(id string) error {
	return do(b.Session.App, func(a *app.App) error { return a.Repositories.Forget(b.Ctx, id) })
}

// Open switches to the repository at or above a folder.
func (b *Repositories) Open(folder string) (desktop.Status, error) { return b.Session.Open(folder) }

// Status is the state of the open repository.
func (b *Repositories) Status() (desktop.Status, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (desktop.Status, error) { return w.Status(), nil })
}

// ShowBranch lists another branch; "" follows HEAD.
func (b *Repositories) ShowBranch(branch string) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.ShowBranch(b.Ctx, branch) })
}

// SetPaused stops or resumes the evaluation of history.
func (b *Repositories) SetPaused(paused bool) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error {
		w.SetPaused(paused)
		return nil
	})
}

// Relink takes over what was stored for the folder that this repository was moved from.
func (b *Repositories) Relink() error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.Relink(b.Ctx) })
}

// Fetch runs the user's git fetch.
func (b *Repositories) Fetch() error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.Fetch(b.Ctx) })
}

// CancelFetch stops a fetch.
func (b *Repositories) CancelFetch() {
	if w, err := b.Session.Workspace(); err == nil {
		w.CancelFetch()
	}
}

// Remove deletes all that is stored about a repository, and closes it if it is open.
func (b *Repositories) Remove(id string) error { return store.Explain(b.Session.Remove(id)) }
