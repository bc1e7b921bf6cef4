package bindings

import (
	"quorum/backend/desktop"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/overview"
)

// Overview serves the first screen.
type Overview struct{ Shared }

// Page answers a lead's questions about a period.
func (b *Overview) Page(filter history.Filter) (overview.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (overview.Page, error) { return w.Overview.Page(b.Ctx, filter) })
}

// CodeMap serves the map of the source.
type CodeMap struct{ Shared }

// Page shows the files under a folder, or all of them.
func (b *CodeMap) Page(filter history.Filter, folder string) (codemap.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (codemap.Page, error) { return w.CodeMap.Page(b.Ctx, filter, folder) })
}

// File shows one file.
func (b *CodeMap) File(filter history.Filter, path string) (codemap.FilePage, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (codemap.FilePage, error) { return w.CodeMap.FilePage(b.Ctx, filter, path) })
}

// TouchedBy lists the hotspots among a card's files.
func (b *CodeMap) TouchedBy(evaluationID int64) ([]codemap.Touched, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) ([]codemap.Touched, error) {
		owner, err := w.Owner(b.Ctx, evaluationID)
		if err != nil || owner.Repo.ID != w.Repo.ID {
			return []codemap.Touched{}, err
		}
		evaluation, err := w.History.Card(b.Ctx, evaluationID)
		if err != nil {
			return nil, err
		}
		return w.CodeMap.TouchedBy(b.Ctx, evaluation.Card)
	})
}
