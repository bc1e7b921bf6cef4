package desktop

import (
	"context"

	"quorum/backend/base/text"
	"quorum/backend/metrics/history"
)

// Commits returns up to limit rows of the filtered list, from offset on.
func (w *Workspace) Commits(ctx context.Context, filter history.Filter, offset, limit int) (history.Page, error) {
	return w.History.Page(ctx, w.loaded(), filter, offset, limit)
}

func (w *Workspace) loaded() history.Loaded {
	w.mu.Lock()
	defer w.mu.Unlock()
	return history.Loaded{Commits: w.shown.commits, Changes: w.shown.changes, New: w.shown.fresh}
}

// Authors lists the names of the branch's authors in alphabetical order.
func (w *Workspace) Authors() []string {

	names, mailmap := map[string]bool{}, w.Repo.Mailmap.Load()
	for _, commit := range w.loaded().Commits {
		names[mailmap.Apply(commit.Author).Name] = true
	}
	return text.Alphabetical(names)
}
