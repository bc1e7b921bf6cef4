package bindings

import (
	"quorum/backend/desktop"
	"quorum/backend/metrics/history"
)

// Commits serves the list of commits.
type Commits struct{ Shared }

// Commits returns a page of the filtered commit list.
func (b *Commits) Commits(filter history.Filter, offset, limit int) (history.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (history.Page, error) { return w.Commits(b.Ctx, filter, offset, limit) })
}

// Authors lists the listed branch's authors.
func (b *Commits) Authors() ([]string, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) ([]string, error) { return w.Authors(), nil })
}
