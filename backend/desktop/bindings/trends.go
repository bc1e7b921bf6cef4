package bindings

import (
	"quorum/backend/app"
	"quorum/backend/desktop"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
)

// Trends serves the trends, the queue and the track record.
type Trends struct{ Shared }

// Trends adds up the commits in a scope.
func (b *Trends) Trends(filter history.Filter) (trends.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (trends.Page, error) { return w.Trends.Page(b.Ctx, filter) })
}

// Behind lists the commits behind a point or a row of the trends.
func (b *Trends) Behind(filter history.Filter, slice render.CommitSubset) (history.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (history.Page, error) { return w.Trends.CommitsBehind(b.Ctx, filter, slice) })
}

// Queue lists the commits that need work or discussion.
func (b *Trends) Queue(filter history.Filter) (trends.Queue, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (trends.Queue, error) { return w.Trends.Queue(b.Ctx, filter) })
}

// SetHandled takes a commit off the queue, or puts it back.
func (b *Trends) SetHandled(evaluationID int64, handled bool) error {
	return do(b.owner(evaluationID), func(p *app.Project) error { return p.Trends.SetHandled(b.Ctx, evaluationID, handled) })
}

// TrackRecord sets the scores against what happened next.
func (b *Trends) TrackRecord() (hindsight.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (hindsight.Page, error) { return w.Hindsight.Page(b.Ctx) })
}
