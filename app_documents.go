//go:build desktop || dev || bindings

package main

import (
	"quorum/backend/documents/quality"
	"quorum/backend/render"
	"quorum/backend/service"
)

// Documents assesses the repository's documents as they are on disk.
func (a *App) Documents() (service.Assessed, error) {
	return ask(a, func(w *service.Workspace) (service.Assessed, error) { return w.Documents(a.ctx) })
}

// Document renders one, with its checklist.
func (a *App) Document(how service.Trying) (service.DocumentPage, error) {
	return ask(a, func(w *service.Workspace) (service.DocumentPage, error) { return w.Document(how) })
}

// DocumentHistory charts its score by commit, or gives nil.
func (a *App) DocumentHistory(how service.Trying) (*render.Plot, error) {
	return ask(a, func(w *service.Workspace) (*render.Plot, error) { return w.DocumentHistory(a.ctx, how) })
}

// SavePattern keeps a pattern for every repository, and says where.
func (a *App) SavePattern(source string) (string, error) {
	return ask(a, func(w *service.Workspace) (string, error) { return w.SavePattern(source) })
}

// Usage words the tokens, feedback or cost of the last so many days, or of all time if that is 0.
func (a *App) Usage(tab string, days int) (render.Insights, error) {
	return ask(a, func(w *service.Workspace) (render.Insights, error) { return w.Usage(a.ctx, tab, days) })
}

// RecordFeedback keeps a round that the user has scored.
func (a *App) RecordFeedback(round quality.Feedback) (quality.Feedback, error) {
	return ask(a, func(w *service.Workspace) (quality.Feedback, error) { return w.RecordFeedback(a.ctx, round) })
}

// PickAIWG shows the native folder picker. It returns "" if that is cancelled.
func (a *App) PickAIWG() (string, error) { return a.pickFolder("Export into a folder") }

// ExportAIWG writes every record of tokens and feedback, and says where. A relative folder starts at the repository's top.
func (a *App) ExportAIWG(folder string) (string, error) {
	return ask(a, func(w *service.Workspace) (string, error) { return w.ExportRecords(a.ctx, folder) })
}

// CompareFeedback tests one strategy against another.
func (a *App) CompareFeedback(first, second string) (quality.Trial, error) {
	return ask(a, func(w *service.Workspace) (quality.Trial, error) {
		return w.CompareFeedback(a.ctx, first, second, quality.UsualAlpha, quality.UsualFewest)
	})
}
