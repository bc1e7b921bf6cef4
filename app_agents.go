//go:build desktop || dev || bindings

package main

import (
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/lifecycle"
	"quorum/backend/render"
	"quorum/backend/service"
	"quorum/backend/store"
)

// tend runs a query on the lifecycle database, which belongs to no one repository.
func tend[T any](a *App, query func(*service.Tender) (T, error)) (T, error) {
	return with(a.ready().Tender, query)
}

// AgentsStatus says how the hook, the followed folders and the background work stand.
func (a *App) AgentsStatus() (service.AgentsStatus, error) {
	return tend(a, func(t *service.Tender) (service.AgentsStatus, error) { return t.Status(a.ctx) })
}

// Runs lists up to a number of runs, the latest first.
func (a *App) Runs(filter store.RunFilter, most int) ([]lifecycle.Run, error) {
	return tend(a, func(t *service.Tender) ([]lifecycle.Run, error) { return t.Runs(a.ctx, filter, most) })
}

// Run returns one run with its timeline and commits.
func (a *App) Run(id string) (service.RunPage, error) {
	return ask(a, func(w *service.Workspace) (service.RunPage, error) { return w.Run(a.ctx, id) })
}

// Failures clusters the errors of the last so many days, or of all time if that is 0.
func (a *App) Failures(days, fewest int, agentType string) ([]lifecycle.FailurePattern, error) {
	return tend(a, func(t *service.Tender) ([]lifecycle.FailurePattern, error) {
		return t.Failures(a.ctx, days, fewest, agentType)
	})
}

// Search looks through snippets and failure patterns.
func (a *App) Search(query service.Query) (service.Found, error) {
	return tend(a, func(t *service.Tender) (service.Found, error) { return t.Search(a.ctx, query) })
}

// Insights words the tools, calibration or stats.
func (a *App) Insights(searchType, agentType string) (render.Insights, error) {
	return tend(a, func(t *service.Tender) (render.Insights, error) { return t.Insights(a.ctx, searchType, agentType) })
}

// PickTranscript shows the native picker for a file, or for a folder. It returns "" if that is cancelled.
func (a *App) PickTranscript(folder bool) (string, error) {
	if a.ready(); folder {
		return a.pickFolder("A folder of transcripts")
	}
	return runtime.OpenFileDialog(a.window, runtime.OpenDialogOptions{Title: "Read a transcript", ShowHiddenFiles: true})
}

// Ingest reads a transcript, or a folder of them, once.
func (a *App) Ingest(path string, labels lifecycle.Labels) (service.Ingested, error) {
	return tend(a, func(t *service.Tender) (service.Ingested, error) { return t.Ingest(a.ctx, path, labels, nil) })
}

// Follow adds a folder to those that are read as they grow, or takes it away.
func (a *App) Follow(folder string, follow bool) error {
	_, err := tend(a, func(t *service.Tender) (bool, error) { return follow, t.Follow(folder, follow) })
	return err
}

// PauseTending stops or resumes the reading of folders and the making of vectors.
func (a *App) PauseTending(paused bool) error {
	_, err := tend(a, func(t *service.Tender) (bool, error) {
		t.Restart(paused)
		return paused, nil
	})
	return err
}

// Prune applies the rules of retention, or with dryRun only counts what they would take.
func (a *App) Prune(dryRun bool) (service.Pruned, error) {
	return tend(a, func(t *service.Tender) (service.Pruned, error) { return t.Prune(a.ctx, dryRun) })
}

// SaveTranscript asks where to write a run's archived transcript, and writes it.
func (a *App) SaveTranscript(id string) (string, error) {
	return tend(a, func(t *service.Tender) (string, error) {
		return t.SaveTranscript(a.ctx, id, a.dialogs("Save the transcript"))
	})
}
