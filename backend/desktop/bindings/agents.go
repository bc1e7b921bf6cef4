package bindings

import (
	"bytes"

	"quorum/backend/app"
	"quorum/backend/base/files"
	"quorum/backend/desktop"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/lifecycle/search"
	"quorum/backend/render"
	"quorum/backend/review/authorship"
)

// Agents serves the lifecycle database.
type Agents struct{ Shared }

// AgentsStatus says how the hook, the followed folders and the background work stand.
func (b *Agents) AgentsStatus() (ingest.Status, error) {
	return with(b.Session.Watcher, func(w *ingest.FolderWatcher) (ingest.Status, error) { return w.Status(b.Ctx) })
}

// RunScope narrows every list of the Agents screen.
type RunScope struct {
	AgentType    string `json:"agentType"`
	InRepository bool   `json:"inRepository"`
	// Days is 0 for all time.
	Days int `json:"days"`
}

func inScope[T any](b *Agents, scope RunScope, work func(*app.App, lifecycle.Filter) (T, error)) (T, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (none T, err error) {
		filter := lifecycle.Filter{AgentType: scope.AgentType}
		if scope.InRepository {
			filter.Folders = lifecycle.FoldersOf(w.Repo.Git)
		}
		filter.Period, err = w.Searcher.LastDays(scope.Days)
		if err != nil {
			return none, err
		}
		return work(w.App, filter)
	})
}

// Runs lists up to a number of runs, the latest first.
func (b *Agents) Runs(scope RunScope, onlyFailed bool, most int) ([]lifecycle.Run, error) {
	return inScope(b, scope, func(a *app.App, filter lifecycle.Filter) ([]lifecycle.Run, error) {
		return a.Lifecycle.Runs(b.Ctx, filter, onlyFailed, most)
	})
}

// Run returns one run with its timeline and commits.
func (b *Agents) Run(id string) (authorship.RunPage, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (authorship.RunPage, error) { return w.Run(b.Ctx, id) })
}

// Failures clusters the errors that happened so many times or more.
func (b *Agents) Failures(scope RunScope, fewest int) ([]lifecycle.FailurePattern, error) {
	return inScope(b, scope, func(a *app.App, filter lifecycle.Filter) ([]lifecycle.FailurePattern, error) {
		return a.Lifecycle.ClusterErrors(b.Ctx, filter, fewest)
	})
}

// FailureDigest lists the errors that recur, for AGENTS.md.
func (b *Agents) FailureDigest(scope RunScope) (string, error) {
	const fewest = 2
	return inScope(b, scope, func(a *app.App, filter lifecycle.Filter) (string, error) {
		return a.Searcher.Digest(b.Ctx, filter, fewest)
	})
}

// Search looks through snippets and failure patterns.
func (b *Agents) Search(scope RunScope, words string) (search.Results, error) {
	const most = 50
	return inScope(b, scope, func(a *app.App, filter lifecycle.Filter) (search.Results, error) {
		return a.Searcher.Search(b.Ctx, search.Query{Text: words, Filter: filter, Limit: most})
	})
}

// Insights words the tools, calibration or stats.
func (b *Agents) Insights(scope RunScope, searchType string) (render.Report, error) {
	return inScope(b, scope, func(a *app.App, filter lifecycle.Filter) (render.Report, error) {
		return a.Searcher.Insights(b.Ctx, searchType, filter)
	})
}

// PickTranscript shows the native picker for a file, or for a folder. It returns "" if that is cancelled.
func (b *Agents) PickTranscript(folder bool) (string, error) {
	if folder {
		return b.Session.Host().PickFolder(desktop.AnyFolder("A folder of transcripts"))
	}
	return b.Session.Host().PickFile(desktop.Picker{Title: "Read a transcript", ShowHidden: true})
}

// Ingest reads a transcript, or a folder of them, once.
func (b *Agents) Ingest(path string, labels lifecycle.Labels) (ingest.Result, error) {
	return with(b.Session.App, func(a *app.App) (ingest.Result, error) {
		return a.Ingester.Ingest(b.Ctx, path, labels, nil)
	})
}

// Follow adds a folder to those that are read as they grow, or takes it away.
func (b *Agents) Follow(folder string, follow bool) error {
	return do(b.Session.Watcher, func(w *ingest.FolderWatcher) error { return w.Follow(b.Ctx, folder, follow) })
}

// PauseWatcher stops or resumes the reading of folders and the making of vectors.
func (b *Agents) PauseWatcher(paused bool) error {
	return do(b.Session.Watcher, func(w *ingest.FolderWatcher) error {
		w.Restart(b.Ctx, paused)
		return nil
	})
}

// Prune applies the rules of retention, or with dryRun only counts what they would take.
func (b *Agents) Prune(dryRun bool) (lifecycle.Pruned, error) {
	return with(b.Session.App, func(a *app.App) (lifecycle.Pruned, error) { return a.Retention.Prune(b.Ctx, dryRun) })
}

// SaveTranscript asks where to write a run's archived transcript, and writes it.
func (b *Agents) SaveTranscript(id string) (string, error) {
	return with(b.Session.App, func(a *app.App) (string, error) {
		var lines bytes.Buffer
		if err := a.Lifecycle.WriteTranscript(b.Ctx, id, &lines); err != nil {
			return "", err
		}
		return desktop.SaveAs(b.Session.Host(), "Save the transcript", render.File{Name: files.Name(id) + ".jsonl", Data: lines.Bytes()})
	})
}
